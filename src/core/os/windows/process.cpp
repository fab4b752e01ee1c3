#include <fcntl.h>
#include <io.h>
#include <windows.h>
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <span>

#include "core/os/folders.h"
#include "core/os/process.h"

namespace raykiln {

std::vector<std::string> expanded_arguments(int argc, const char* const* argv) {
  const std::string line = GetCommandLineA();
  std::vector<std::string> expanded;
  for (const std::string word : std::span(argv, argc)) {
    std::vector<std::filesystem::path> matches;
    if (word.find_first_of("*?") != std::string::npos && line.find('"' + word + '"') == std::string::npos)
      matches = paths_matching(word);
    std::ranges::sort(matches);
    for (const std::filesystem::path& match : matches) expanded.push_back(match.string());
    if (matches.empty()) expanded.push_back(word);
  }
  return expanded;
}

void prepare_standard_streams() {
  for (std::FILE* stream : {stdin, stdout}) _setmode(_fileno(stream), _O_BINARY);
  SetConsoleOutputCP(CP_UTF8);
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  if (DWORD mode = 0; GetConsoleMode(console, &mode))
    SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void set_default_variable(const char* name, const std::string& value) {
  if (std::getenv(name) == nullptr) _putenv_s(name, value.c_str());
}

bool standard_error_is_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

}  // namespace raykiln

// The C runtime would expand wildcards in quotes too.
extern "C" {
int _dowildcard = 0;
}
