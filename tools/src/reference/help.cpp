#include "help.h"

#include <iostream>
#include <sstream>
#include <stdexcept>

#include "cli/arguments.h"
#include "core/text.h"

namespace raykiln {
namespace {

using Text = std::string_view;

std::string help_text(std::vector<const char*> arguments) {
  arguments.insert(arguments.begin(), "raykiln");
  arguments.push_back("--help");
  std::ostringstream text;
  std::streambuf* standard_output = std::cout.rdbuf(text.rdbuf());
  parse_arguments(int(arguments.size()), arguments.data());
  std::cout.rdbuf(standard_output);
  return text.str();
}

size_t position_of(Text heading, Text help) {
  const size_t position = help.find(heading);
  if (position == Text::npos) throw std::runtime_error(concat("the help has no \"", heading, "\""));
  return position;
}

// From a term such as "-o,--output FILE ... REQUIRED" or "--backdrop COLOR Excludes: --transparent".
HelpEntry entry_from(Text group, Text term) {
  HelpEntry entry{.group = std::string(group)};
  for (const Text word : split(term, ' ')) {
    if (word.ends_with(':')) break;
    if (word == "REQUIRED") {
      entry.required = true;
    } else if (word == "...") {
      entry.repeatable = true;
    } else if (word.starts_with('-') || (entry.names.empty() && !word.empty())) {
      for (const Text name : split(word, ','))
        if (!name.empty()) entry.names.emplace_back(name);
    } else if (entry.value_form.empty()) {
      entry.value_form = word;
    }
  }
  return entry;
}

// CLI11 starts all descriptions in one column, and on the next line where the term reaches that far, as one
// with "Needs: --other" does. Its newer versions wrap them.
std::vector<HelpEntry> entries_of(Text help) {
  const size_t sample = position_of("Print this help", help);
  const size_t column = sample - help.rfind('\n', sample) - 1;

  std::vector<HelpEntry> entries;
  Text group;
  for (const Text line : split(help, '\n')) {
    if (trim(line).empty()) continue;
    if (!line.starts_with(' ')) {
      group = line.ends_with(':') ? line.substr(0, line.size() - 1) : "";
    } else if (!group.empty()) {
      const bool has_description = line.size() > column && line[column - 1] == ' ' &&
                                   (line[column - 2] == ' ' || line.find(": --") == Text::npos);
      if (line.find_first_not_of(' ') < column)
        entries.push_back(entry_from(group, has_description ? line.substr(0, column) : line));
      std::string& text = entries.back().text;
      if (has_description) text += concat(text.empty() ? "" : " ", trim(line.substr(column)));
    }
  }
  for (HelpEntry& entry : entries) entry.repeatable |= entry.text.find("repeatable") != std::string::npos;
  return entries;
}

}  // namespace

ProgramHelp read_help() {
  constexpr Text examples_heading = "Examples:", codes_heading = "Exit codes:";
  const std::string help = help_text({});
  const size_t examples = position_of(examples_heading, help), codes = position_of(codes_heading, help);

  ProgramHelp program{.summary = std::string(trim(split(help, '\n')[0])),
                      .exit_codes = std::string(trim(Text(help).substr(codes + codes_heading.size())))};
  for (const Text line : split(Text(help).substr(examples, codes - examples), '\n'))
    if (!trim(line).empty() && trim(line) != examples_heading) program.examples.emplace_back(trim(line));
  for (const HelpEntry& entry : entries_of(Text(help).substr(0, examples))) {
    if (entry.is_option()) {
      program.options.push_back(entry);
      continue;
    }
    const std::string own = help_text({entry.names[0].c_str()});
    program.commands.push_back({entry.names[0], entry.text, entries_of(own.substr(0, own.find(examples_heading)))});
  }
  return program;
}

}  // namespace raykiln
