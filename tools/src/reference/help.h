// What "raykiln --help" and each command's --help say, as values.
#pragma once

#include <string>
#include <vector>

namespace raykiln {

// An option, a positional argument or a command.
struct HelpEntry {
  std::string group;
  std::vector<std::string> names;  // with their dashes
  std::string value_form;          // as in FILE or box|gaussian; empty where there is no value
  std::string text;
  bool required = false, repeatable = false;

  bool is_option() const { return names[0].starts_with('-'); }
};

struct CommandHelp {
  std::string name, summary;
  std::vector<HelpEntry> entries;
};

struct ProgramHelp {
  std::string summary;
  std::vector<HelpEntry> options;
  std::vector<CommandHelp> commands;
  std::vector<std::string> examples;
  std::string exit_codes;
};

ProgramHelp read_help();

}  // namespace raykiln
