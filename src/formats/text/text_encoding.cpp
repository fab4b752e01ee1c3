#include "formats/text/text_encoding.h"

#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "core/error.h"

namespace raykiln {
namespace {

std::shared_ptr<UConverter> converter_from(const char* encoding) {
  UErrorCode status = U_ZERO_ERROR;
  std::shared_ptr<UConverter> converter(ucnv_open(encoding, &status), ucnv_close);
  ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_ESCAPE, nullptr, nullptr, nullptr, &status);
  if (U_FAILURE(status) != 0) throw input_error("cannot decode ", encoding, ": ", u_errorName(status));
  return converter;
}

// Unless `is_last`, the converter keeps a character that is cut in two for the next call.
std::string to_utf8(UConverter* converter, std::string_view bytes, bool is_last) {
  // ICU counts in 32 bits, so a large file goes in parts. A byte takes four units at most, once it is spelt out.
  constexpr size_t part_size = 1 << 16, kept_size = 8;
  std::u16string units(4 * (std::min(bytes.size(), part_size) + kept_size), 0);
  std::string text;
  for (size_t start = 0; start < bytes.size(); start += part_size) {
    const std::string_view part = bytes.substr(start, part_size);
    const char* next = part.data();
    UChar* end = units.data();
    UErrorCode status = U_ZERO_ERROR;
    ucnv_toUnicode(converter, &end, end + units.size(), &next, next + part.size(), nullptr,
                   UBool(is_last && start + part.size() == bytes.size()), &status);
    icu::UnicodeString(units.data(), int32_t(end - units.data())).toUTF8String(text);
  }
  return text;
}

struct ByteOrderMark {
  explicit ByteOrderMark(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    encoding = ucnv_detectUnicodeSignature(text.data(), int32_t(std::min<size_t>(text.size(), 8)), &size, &status);
  }
  bool needs_converter() const { return encoding != nullptr && std::string_view(encoding) != "UTF-8"; }

  const char* encoding = nullptr;
  int32_t size = 0;
};

}  // namespace

void TextDecoder::decode(std::string& text, size_t from) {
  if (!std::exchange(started_, true)) {
    const ByteOrderMark mark(text);
    if (mark.needs_converter()) converter_ = converter_from(mark.encoding);
    text.erase(0, mark.size);
  }
  if (converter_)
    text.replace(from, std::string::npos, to_utf8(converter_.get(), std::string_view(text).substr(from), false));
  unify_line_ends(text, from);
}

void TextDecoder::unify_line_ends(std::string& text, size_t from) {
  if (!after_cr_ && text.find('\r', from) == std::string::npos) return;
  char* out = text.data() + from;
  bool after_cr = after_cr_;
  for (const char c : std::string_view(text).substr(from)) {
    if (c != '\n' || !after_cr) *out++ = c == '\r' ? '\n' : c;
    after_cr = c == '\r';
  }
  after_cr_ = after_cr;
  text.resize(out - text.data());
}

std::string narrowed(std::string file) {
  if (ByteOrderMark(file).needs_converter()) TextDecoder().decode(file, 0);
  return file;
}

void refuse_unmarked_wide_text(const std::string& path, std::string_view text) {
  const auto zeros = std::ranges::count(text.substr(0, 4), 0);
  if (text.size() >= 4 && (zeros == 2 || zeros == 3))
    throw input_error(path, ": it is binary, or UTF-16 or UTF-32 without a byte-order mark; save it as UTF-8");
}

std::string valid_utf8(std::string_view bytes) {
  if (std::ranges::all_of(bytes, [](char c) { return uint8_t(c) < 0x80; })) return std::string(bytes);
  return to_utf8(converter_from("UTF-8").get(), bytes, true);
}

std::string printable_utf8(std::string_view bytes) {
  icu::UnicodeString units = icu::UnicodeString::fromUTF8(valid_utf8(bytes));
  for (int32_t i = 0; i < units.length(); i++)
    if (u_isISOControl(units[i]) != 0 || units[i] >= 0xFFFE) units.setCharAt(i, u'?');
  std::string text;
  return units.toUTF8String(text);
}

}  // namespace raykiln
