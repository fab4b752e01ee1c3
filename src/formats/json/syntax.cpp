#include "formats/json/syntax.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <vector>

#include "core/error.h"
#include "formats/file_limits.h"
#include "formats/text/text_encoding.h"

namespace raykiln {

using nlohmann::json;

namespace {

// The habit from other notations that most likely led to an error in `token`, which ends `before`.
std::string_view advice(std::string_view before, std::string_view token, std::string_view cause) {
  const auto mentions = [&](std::string_view part) { return cause.find(part) != std::string_view::npos; };
  if (mentions("UTF-8 byte")) return "save the file as UTF-8";
  if (mentions("backslash") || mentions("'\\u'")) return "write a path with / or with \\\\";
  if (mentions("invalid string") || token.empty() || mentions("end of input")) return "";
  const char last = token.back();
  if (last == '\'' || last == '\xE2') return "strings need straight double quotation marks";
  if (last == '\xC2') return "this may be a no-break space";
  if ((last == ']' || last == '}') && trim(before).ends_with(',')) return "remove the comma after the last item";
  if (mentions("unexpected number literal; expected string")) return "write decimals with a point, not a comma";
  if (last == '+' || last == '.' || mentions("invalid number")) return "write numbers as in 0.5, -2 or 1e-3";
  if (last == 'T' || last == 'F') return "true and false are in lower case";
  return "";
}

// A first pass that finds what the tree-building parser lets through, or reports without a place.
class SyntaxCheck : public json::json_sax_t {
 public:
  SyntaxCheck(std::string_view text, const std::string& file_name, RepeatedKeys repeated_keys)
      : text_(text), file_name_(file_name), repeated_keys_(repeated_keys) {}

  bool null() override { return count_item(); }
  bool boolean(bool) override { return count_item(); }
  bool number_integer(number_integer_t) override { return count_item(); }
  bool number_unsigned(number_unsigned_t) override { return count_item(); }
  bool number_float(number_float_t, const string_t&) override { return count_item(); }
  bool string(string_t&) override { return count_item(); }
  bool binary(binary_t&) override { return count_item(); }
  bool start_object(size_t) override { return open(); }
  bool start_array(size_t) override { return open(); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    if (repeated_keys_ == RepeatedKeys::refused && !open_.back().keys.insert(name).second)
      throw input_error(file_name_, ": the key \"", name, "\" is given twice in one object; remove one");
    return true;
  }

  bool parse_error(size_t position, const std::string& token, const json::exception& error) override {
    const std::string_view before = text_.substr(0, position > 0 ? position - 1 : 0);
    const size_t line = std::count(before.begin(), before.end(), '\n') + 1;
    const size_t column = before.size() - (before.rfind('\n') + 1) + 1;
    std::string_view cause = error.what();
    for (const std::string_view preamble_end : {"] ", " - "})
      if (const size_t at = cause.find(preamble_end); at != std::string_view::npos)
        cause.remove_prefix(at + preamble_end.size());
    const std::string_view hint = advice(before, token, cause);
    throw input_error(file_name_, ": line ", line, ", column ", column,
                      ": not valid JSON: ", printable_utf8(cause.substr(0, 200)), hint.empty() ? "" : "; ", hint);
  }

 private:
  struct Container {
    uint64_t items = 0;
    std::set<std::string> keys;
  };

  bool count_item() {
    if (!open_.empty() && ++open_.back().items > file_limits::json_items)
      throw input_error(file_name_, ": a list has more items than the limit of ", file_limits::json_items);
    return true;
  }
  bool open() {
    if (open_.size() == file_limits::json_depth)
      throw input_error(file_name_, ": nested more than ", file_limits::json_depth, " deep");
    count_item();
    open_.emplace_back();
    return true;
  }
  bool close() {
    open_.pop_back();
    return true;
  }

  std::string_view text_;
  const std::string& file_name_;
  RepeatedKeys repeated_keys_;
  std::vector<Container> open_;
};

}  // namespace

json parse_json_text(std::string text, const std::string& file_name, RepeatedKeys repeated_keys) {
  TextDecoder().decode(text, 0);
  if (text.ends_with('\x1A')) text.pop_back();  // the end of a DOS program's file
  refuse_unmarked_wide_text(file_name, text);
  if (repeated_keys == RepeatedKeys::last_counts) text = valid_utf8(text);
  SyntaxCheck check(text, file_name, repeated_keys);
  json::sax_parse(text, &check, json::input_format_t::json, true, true);
  return json::parse(text, nullptr, true, true);
}

}  // namespace raykiln
