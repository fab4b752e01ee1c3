#pragma once

#include <string>
#include <string_view>

#include "cli/exit_code.h"

namespace raykiln::test {

// The message of the Error with this code that `action` throws, or a text that says what happened instead.
template <class Action>
std::string error_message(ExitCode code, Action&& action) {
  try {
    action();
  } catch (const Error& error) {
    const ExitCode found = exit_code_of(error.kind());
    return found == code ? error.what() : concat("(an error with exit code ", int(found), ")");
  }
  return "(no error)";
}

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

}  // namespace raykiln::test
