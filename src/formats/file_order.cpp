#include "formats/file_order.h"

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <tuple>

#include "core/text.h"
#include "formats/file_pattern.h"

namespace raykiln {
namespace {

// A number in a name, with the text before it. The last one of a name has only text.
struct NamePart {
  std::string_view text;
  bool has_dash = false;  // between the text and the digits
  std::string_view number, whole, fraction;

  bool has_exponent() const { return number.find_first_of("eE") != std::string_view::npos; }
};

// The length of `prefix` and the digits after it, at `at`. Zero unless both are there.
size_t digits_after(std::string_view name, size_t at, std::string_view prefix) {
  if (!name.substr(at).starts_with(prefix)) return 0;
  const size_t end = std::min(name.find_first_not_of("0123456789", at + prefix.size()), name.size());
  return end > at + prefix.size() ? end - at : 0;
}

NamePart take_part(std::string_view& name) {
  const size_t start = std::min(name.find_first_of("0123456789"), name.size());
  NamePart part{.text = name.substr(0, start), .whole = name.substr(start, digits_after(name, start, ""))};
  size_t end = start + part.whole.size();
  // Of three numbers with points between them, as in run.2.0.05, the last two may be a time.
  if (const size_t size = digits_after(name, end, "."); size > 0 && digits_after(name, end + size, ".") == 0) {
    part.fraction = name.substr(end + 1, size - 1);
    end += size;
  }
  size_t exponent = 0;
  for (const char* mark : {"e", "e-", "e+", "E", "E-", "E+"}) exponent += digits_after(name, end, mark);
  part.number = name.substr(start, end + exponent - start);
  part.has_dash = !part.number.empty() && part.text.ends_with('-');
  if (part.has_dash || part.text.ends_with('+')) part.text.remove_suffix(1);
  name.remove_prefix(end + exponent);
  return part;
}

// What the first numbers of all names have in common, or the second ones, and so on.
class NumberStyle {
 public:
  void add(const NamePart& part) {
    if (part.number.empty()) return;
    if (!part.has_dash) texts_without_dash_.insert(part.text);
    is_surely_decimal_ |= part.has_exponent() || (part.fraction.size() > 1 && part.fraction.starts_with('0'));
    has_final_zero_ |= part.fraction.size() > 1 && part.fraction.ends_with('0');
    looks_like_time_ |= !part.text.ends_with('.') || part.whole == "0";
  }

  // Decimals of one length sort rightly either way. Those of any length never end in 0, as the counter 10 does.
  bool is_decimal() const { return is_surely_decimal_ || (looks_like_time_ && !has_final_zero_); }

  // The dash of frame-2 only separates, unless frame2 is there too.
  bool is_negative(const NamePart& part) const {
    const bool follows_separator =
        !part.text.empty() && std::string_view("_-=. /").find(part.text.back()) != std::string_view::npos;
    return part.has_dash && (follows_separator || texts_without_dash_.contains(part.text));
  }

 private:
  std::set<std::string_view> texts_without_dash_;
  bool is_surely_decimal_ = false, has_final_zero_ = false, looks_like_time_ = false;
};

using OrderKey = std::vector<std::tuple<std::string_view, double, double>>;

OrderKey order_key(const std::vector<NamePart>& parts, const std::vector<NumberStyle>& styles) {
  OrderKey key;
  for (size_t i = 0; i < parts.size(); i++) {
    const NamePart& part = parts[i];
    const auto value = [sign = styles[i].is_negative(part) ? -1 : 1](std::string_view digits) {
      return sign * parse_number(digits).value_or(0);
    };
    if (styles[i].is_decimal())
      key.emplace_back(part.text, value(part.number), 0);
    else
      key.emplace_back(part.text, value(part.whole), value(part.fraction));
  }
  return key;
}

}  // namespace

void sort_by_numbers(std::vector<std::filesystem::path>& files) {
  std::ranges::sort(files, in_numeric_order, [](const std::filesystem::path& file) { return file.string(); });
  std::vector<std::string> names(files.size());
  std::vector<std::vector<NamePart>> parts(files.size());
  std::vector<NumberStyle> styles;
  for (size_t file = 0; file < files.size(); file++) {
    names[file] = files[file].generic_string();
    for (std::string_view rest = names[file]; !rest.empty();) {
      parts[file].push_back(take_part(rest));
      styles.resize(std::max(styles.size(), parts[file].size()));
      styles[parts[file].size() - 1].add(parts[file].back());
    }
  }
  std::vector<std::pair<OrderKey, std::filesystem::path>> keyed;
  keyed.reserve(files.size());
  for (size_t file = 0; file < files.size(); file++)
    keyed.emplace_back(order_key(parts[file], styles), std::move(files[file]));
  std::stable_sort(keyed.begin(), keyed.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  for (size_t file = 0; file < files.size(); file++) files[file] = std::move(keyed[file].second);
}

}  // namespace raykiln
