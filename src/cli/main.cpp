#include <algorithm>

#include "cli/commands.h"
#include "core/os/process.h"
#include "core/os/signals.h"
#include "core/threads.h"

using namespace raykiln;

int main(int argc, char** argv) {
  handle_signals();
  prepare_standard_streams();
  Console console;
  return int(reporting_failure(console, [&] {
    const std::vector<std::string> words = expanded_arguments(argc, argv);
    std::vector<const char*> pointers(words.size());
    std::ranges::transform(words, pointers.begin(), [](const std::string& word) { return word.c_str(); });
    std::optional<Arguments> arguments = parse_arguments(int(pointers.size()), pointers.data());
    if (!arguments) return ExitCode::done;
    console.configure(arguments->quiet, arguments->strict);
    arguments->load.warn = console.warnings();
    set_thread_count(arguments->threads);
    switch (arguments->command) {
      case Command::render: return run_render(*arguments, console);
      case Command::devices: return run_devices(*arguments, console);
      case Command::info: return run_info(*arguments);
      case Command::init: return run_init(*arguments);
      case Command::merge: return run_merge(*arguments, console);
      case Command::selftest: return run_selftest(*arguments, console);
    }
    return ExitCode::internal;
  }));
}
