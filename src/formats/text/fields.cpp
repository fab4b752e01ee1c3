#include "formats/text/fields.h"

namespace raykiln {
namespace {

// The closing mark of the quotation that opens at `at`, in which two marks stand for one. Else `end`.
const char* closing_quote(const char* at, const char* end) {
  for (at++; at < end; at++) {
    if (*at != '"') continue;
    if (at + 1 == end || at[1] != '"') return at;
    at++;
  }
  return end;
}

}  // namespace

void split_fields(std::string_view line, char separator, Fields& fields) {
  fields.clear();
  const char *at = line.data(), *end = at + line.size();
  for (;; at++) {
    while (at < end && is_blank_byte(*at) && (separator == ' ' || *at != separator)) at++;
    if (at == end && separator == ' ') return;
    const char* first = at;
    const char* quote = at < end && *at == '"' ? closing_quote(at, end) : end;
    if (quote != end) at = quote;
    if (separator == ' ')
      while (at < end && !is_blank_byte(*at)) at++;
    else
      while (at < end && *at != separator) at++;
    fields.push_back(quote != end ? std::string_view(first + 1, quote) : without_blanks({first, at}));
    if (at == end) return;
  }
}

Fields fields_of(std::string_view line, char separator) {
  Fields fields;
  split_fields(line, separator, fields);
  return fields;
}

}  // namespace raykiln
