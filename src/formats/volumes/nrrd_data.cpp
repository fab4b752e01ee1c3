#include "formats/volumes/nrrd_data.h"

#include <charconv>

#include "formats/linked_file.h"
#include "formats/text/fields.h"
#include "formats/text/word_reader.h"

namespace raykiln {
namespace {

SampleType nrrd_sample_type(const NrrdHeader& header) {
  using enum SampleType;
  constexpr std::pair<SampleType, std::string_view> spellings[] = {
      {int8, "signed char,int8,int8_t"},
      {uint8, "uchar,unsigned char,uint8,uint8_t"},
      {int16, "short,short int,signed short,signed short int,int16,int16_t"},
      {uint16, "ushort,unsigned short,unsigned short int,uint16,uint16_t"},
      {int32, "int,signed int,int32,int32_t"},
      {uint32, "uint,unsigned int,uint32,uint32_t"},
      {int64, "longlong,long long,long long int,signed long long,signed long long int,int64,int64_t"},
      {uint64, "ulonglong,unsigned long long,unsigned long long int,uint64,uint64_t"},
      {float32, "float"},
      {float64, "double"}};
  const std::string name = header.required("type");
  for (const auto& [type, names] : spellings)
    if (std::ranges::count(split(names, ','), name) > 0) return type;
  throw header.bad_field("type", "a type of number, such as uchar, short or float");
}

std::endian nrrd_byte_order(const NrrdHeader& header) {
  const std::string order = header.required("endian");
  if (order != "little" && order != "big") throw header.bad_field("endian", "little or big");
  return order == "big" ? std::endian::big : std::endian::little;
}

std::filesystem::path detached_file(const NrrdHeader& header, const std::filesystem::path& path,
                                    const ReadContext& context) {
  const std::string_view name = header.text("data file");
  if (name == "LIST" || name.starts_with("LIST ") || (name.find('%') != name.npos && fields_of(name).size() >= 4))
    throw header.error("its samples are in several files; join them first, as with: unu save -f nrrd");
  const Link link = LinkFinder(path, context).find(path, name);
  if (!link.file) throw header.error("its data file ", quoted_word(name), " ", link.fault);
  return *link.file;
}

StoredBytes past_lines(const NrrdHeader& header, StoredBytes bytes) {
  for (int64_t left = header.integer("line skip"); left > 0;) {
    const std::string_view ahead = bytes.read(0, 1 << 16);
    if (ahead.empty()) throw header.error("it is cut off within the lines that are to be skipped");
    const size_t end = ahead.find('\n');
    if (end != std::string_view::npos) left--;
    bytes = bytes.from(std::min(end, ahead.size() - 1) + 1);
  }
  return bytes;
}

StoredBytes floats_from_text(const std::filesystem::path& path, const StoredBytes& text, uint64_t count) {
  require_bytes(path.string(), text, 2 * count - 1);
  check_held_bytes(path.string(), count * sizeof(float));
  WordReader words(path, text.read(0, text.size()));
  std::vector<float> values;
  values.reserve(count);
  while (values.size() < count) {
    std::string_view word = words.word_on_any_line();
    if (word.empty())
      throw input_error(path.string(), ": it is cut off after ", values.size(), " of ", count, " values");
    if (word.ends_with(',')) word.remove_suffix(1);
    if (!word.empty()) values.push_back(float(words.to_number(word)));
  }
  return StoredBytes::holding(std::move(values));
}

StoredBytes bytes_from_hex(const std::string& name, const StoredBytes& text, uint64_t count) {
  require_bytes(name, text, 2 * count);
  check_held_bytes(name, count);
  std::vector<uint8_t> bytes(count);
  uint64_t digits = 0;
  for (const char& letter : text.read(0, text.size())) {
    if (is_blank_byte(letter)) continue;
    uint8_t digit = 0;
    if (std::from_chars(&letter, &letter + 1, digit, 16).ec != std::errc())
      throw input_error(name, ": expected a hexadecimal digit, but found ", quoted_word({&letter, 1}));
    bytes[digits / 2] = uint8_t(bytes[digits / 2] << 4 | digit);
    if (++digits == 2 * count) return StoredBytes::holding(std::move(bytes));
  }
  throw input_error(name, ": it is cut off after ", digits / 2, " of ", count, " bytes");
}

}  // namespace

void read_nrrd_data(const NrrdHeader& header, const ReadContext& context, uint64_t numbers, DenseSeries& series) {
  const std::string encoding = header.required("encoding");
  const bool is_text = encoding == "ascii" || encoding == "text" || encoding == "txt";
  const bool is_deflated = encoding == "gzip" || encoding == "gz";
  if (!is_text && !is_deflated && encoding != "raw" && encoding != "hex")
    throw header.bad_field("encoding", "raw, gzip, ascii or hex, to which unu save can convert it");
  series.layout.type = nrrd_sample_type(header);
  if (!is_text && size_of(series.layout.type) > 1) series.layout.order = nrrd_byte_order(header);
  const uint64_t count = series_bytes(series, numbers);

  // With a skip of -1, the samples are the last bytes of the file.
  const int64_t skip = header.integer("byte skip");
  if (skip < (encoding == "raw" ? -1 : 0) || skip > int64_t(1) << 50)
    throw header.bad_field("byte skip", "a count of bytes, or -1 for raw samples");

  const bool is_attached = header.text("data file").empty();
  const std::filesystem::path file = is_attached ? series.grid.file : detached_file(header, series.grid.file, context);
  const uint64_t start = is_attached ? header.size() : 0;
  const bool has_known_end = encoding == "raw" && skip >= 0 && header.integer("line skip") == 0;
  const StoredBytes whole = has_known_end                 ? file_bytes(file, start + skip + count)
                            : is_deflated && !is_attached ? StoredBytes(file)
                                                          : whole_file_bytes(file);
  const StoredBytes data = past_lines(header, whole.from(start));
  if (is_deflated) {
    series.bytes = inflated_bytes(file.string(), data, skip + count).from(skip);
  } else if (is_text) {
    series.bytes = floats_from_text(file, data.from(skip), numbers * series.frames);
    series.layout.type = SampleType::float32;
  } else if (encoding == "hex") {
    series.bytes = bytes_from_hex(file.string(), data.from(skip), count);
  } else {
    require_bytes(file.string(), data, std::max<int64_t>(skip, 0) + count);
    series.bytes = data.from(skip < 0 ? data.size() - count : skip);
  }
}

}  // namespace raykiln
