#include "formats/volumes/nrrd_header.h"

#include <cmath>

#include "formats/text/fields.h"
#include "formats/text/word_reader.h"
#include "formats/volumes/grid_limits.h"
#include "formats/volumes/stored_bytes.h"

namespace raykiln {
namespace {

// The blanks in names may be left out.
std::string nrrd_key(std::string_view field) { return replace_all(lower_case(field), " ", ""); }

}  // namespace

NrrdHeader::NrrdHeader(const std::filesystem::path& path) : name_(path.string()) {
  const std::string bytes = header_bytes(path, grid_limits::header_bytes);
  if (bytes.find("NRRD00") > 3) throw error("it does not begin as an NRRD file does");
  for (const std::string_view whole_line : split(bytes, '\n')) {
    const bool is_first = size_ == 0;
    size_ += whole_line.size() + 1;
    if (size_ > grid_limits::header_bytes)
      throw error("its header is longer than the limit of ", format_bytes(grid_limits::header_bytes));
    const std::string_view line = without_blanks(whole_line);
    if (line.empty()) break;
    const size_t colon = line.find(':');
    if (is_first || line.starts_with('#') || line.find(":=") < line.find(": ")) continue;
    // The names of files may follow this one.
    if (colon == std::string_view::npos && text("data file").starts_with("LIST")) break;
    if (colon == std::string_view::npos) throw error("expected a field of the header, but found ", quoted_word(line));
    fields_[nrrd_key(line.substr(0, colon))] = without_blanks(line.substr(colon + 1));
  }
}

std::string_view NrrdHeader::text(std::string_view field) const {
  const auto found = fields_.find(nrrd_key(field));
  return found == fields_.end() ? std::string_view() : found->second;
}

std::string NrrdHeader::required(std::string_view field) const {
  if (text(field).empty()) throw error("its header lacks the field \"", field, "\"");
  return lower_case(text(field));
}

int64_t NrrdHeader::integer(std::string_view field) const {
  const std::optional<int64_t> value = text(field).empty() ? 0 : parse_integer(text(field));
  if (!value) throw bad_field(field, "a whole number");
  return *value;
}

std::vector<std::string> NrrdHeader::items(std::string_view field, size_t count) const {
  std::vector<std::string> found = nrrd_items(text(field));
  if (!found.empty() && found.size() != count) throw bad_field(field, concat(count, count == 1 ? " item" : " items"));
  found.resize(count);
  return found;
}

std::vector<double> NrrdHeader::numbers(std::string_view field, size_t count) const {
  std::vector<double> found;
  for (const std::string& item : items(field, count)) {
    const std::optional<double> number = item.empty() ? NAN : field_number(item);
    if (!number) throw bad_field(field, "numbers");
    found.push_back(*number);
  }
  return found;
}

std::vector<double> NrrdHeader::parts(std::string_view field, std::string_view item) const {
  std::vector<double> found;
  for (const std::string_view part : fields_of(item, ',')) {
    const std::optional<double> number = field_number(part);
    if (!number) throw bad_field(field, "vectors such as (1,0,0)");
    found.push_back(*number);
  }
  return found;
}

Error NrrdHeader::bad_field(std::string_view field, std::string_view expected) const {
  return error("its field \"", field, "\" is ", quoted_word(text(field)), "; expected ", expected);
}

std::vector<std::string> nrrd_items(std::string_view text) {
  std::vector<std::string> items;
  while (!(text = without_blanks(text)).empty()) {
    const char* closers = text[0] == '(' ? ")" : text[0] == '"' ? "\"" : " \t";
    if (closers[0] != ' ') text.remove_prefix(1);
    const size_t end = std::min(text.find_first_of(closers), text.size());
    items.push_back(lower_case(text.substr(0, end)));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return items;
}

}  // namespace raykiln
