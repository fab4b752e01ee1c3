// From the text of one pbrt file to its statements.
#pragma once

#include <optional>

#include "formats/pbrt/statement.h"

namespace raykiln::pbrt {

bool is_directive(std::string_view word);

// The text has lines that end in LF. It must outlive the parser, and the file's name must outlive the statements.
class Parser {
 public:
  Parser(std::string_view file, std::string_view text) : file_(file), text_(text) {}

  std::optional<Statement> next();

 private:
  // The first character of the next token, past blanks and comments; 0 at the end.
  char peek();
  bool accept(char bracket);
  std::string_view word();
  std::string string();
  double number_in(std::string_view token) const;
  void read_value(Parameter& parameter);
  Parameter parameter();

  template <class... Parts>
  Error error(const Parts&... parts) const {
    return input_error(file_, ":", line_, ": ", parts...);
  }

  std::string_view file_, text_;
  size_t at_ = 0;
  uint64_t line_ = 1;
};

}  // namespace raykiln::pbrt
