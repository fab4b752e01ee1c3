#include "formats/text/word_reader.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "formats/text/text_encoding.h"

namespace raykiln {
namespace {

// 0x1A ends the files of DOS programs, and some writers leave zeros.
bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\f' || c == '\v' || c == '\x1A' || c == 0; }
bool is_line_end(char c) { return c == '\n' || c == '\r'; }

template <class Predicate>
size_t leading_count(std::string_view text, Predicate holds) {
  return std::ranges::find_if_not(text, holds) - text.begin();
}

}  // namespace

std::string quoted_word(std::string_view word) {
  constexpr size_t longest = 40;
  std::string shown(word.substr(0, longest));
  std::ranges::replace_if(
      shown, [](char c) { return c < ' ' || c > '~'; }, '?');
  return concat('"', shown, word.size() > longest ? "..." : "", '"');
}

WordReader::WordReader(const std::filesystem::path& path, std::string_view text) : path_(path.string()), text_(text) {
  refuse_unmarked_wide_text(path_, text);
  skip_byte_order_mark();
}

void WordReader::skip_byte_order_mark() {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text_.starts_with(byte_order_mark)) take(byte_order_mark.size());
}

std::string_view WordReader::take(size_t count) {
  const std::string_view taken = text_.substr(0, count);
  text_.remove_prefix(taken.size());
  return taken;
}

std::string_view WordReader::word() {
  take(leading_count(text_, [](char c) { return is_blank(c); }));
  return take(leading_count(text_, [](char c) { return !is_blank(c) && !is_line_end(c); }));
}

std::string WordReader::keyword() {
  skip_byte_order_mark();
  return lower_case(word());
}

std::string_view WordReader::word_on_any_line() {
  for (;; next_line())
    if (const std::string_view found = word(); !found.empty() || at_end()) return found;
}

std::string_view WordReader::rest_of_line() {
  return trim(take(leading_count(text_, [](char c) { return !is_line_end(c); })));
}

void WordReader::next_line(bool lf_may_follow_cr) {
  rest_of_line();
  take(lf_may_follow_cr && text_.starts_with("\r\n") ? 2 : 1);
  if (!at_end()) line_++;
}

double WordReader::to_number(std::string_view word) const {
  if (const auto value = field_number(word)) return *value;
  throw unexpected(word, "a number");
}

float WordReader::to_finite(std::string_view word) const {
  const auto value = float(to_number(word));
  if (!std::isfinite(value)) throw error("the number ", quoted_word(word), " is not finite");
  return value;
}

Error WordReader::unexpected(std::string_view word, std::string_view expected) const {
  if (at_end()) return error("the file is cut off: expected ", expected);
  return error("expected ", expected, " but found ", word.empty() ? "the end of the line" : quoted_word(word));
}

}  // namespace raykiln
