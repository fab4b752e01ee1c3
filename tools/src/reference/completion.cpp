#include <algorithm>
#include <string_view>

#include "core/text.h"
#include "writers.h"

namespace raykiln {
namespace {

using Text = std::string_view;

// What may follow an option. In a value form, capitals stand for something, and the other alternatives are literal.
struct Values {
  std::string words;
  bool files = false;
};

Values values_of(const HelpEntry& option) {
  const std::string form = replace_all(option.value_form, ",", "|");
  Values values;
  std::vector<Text> words;
  for (const Text word : split(form, '|')) {
    values.files |= word == "FILE";
    if (!word.empty() && word == lower_case(word)) words.push_back(word);
  }
  values.words = join(words, " ");
  return values;
}

std::string joined(const std::vector<std::string>& names, Text separator) {
  return join({names.begin(), names.end()}, separator);
}

bool takes_files(const std::vector<HelpEntry>& entries) { return !std::ranges::all_of(entries, &HelpEntry::is_option); }

// All three shells read this alike.
std::string in_quotes(const std::string& text) { return concat('\'', replace_all(text, "'", "'\\''"), '\''); }

std::string bash_option_names(const std::vector<HelpEntry>& entries) {
  std::vector<std::string> names;
  for (const HelpEntry& entry : entries)
    if (entry.is_option()) names.insert(names.end(), entry.names.begin(), entry.names.end());
  return joined(names, " ");
}

std::string bash_case(const CommandHelp& command) {
  std::string text = concat("    ", command.name, ")\n      case $previous in\n");
  for (const HelpEntry& entry : command.entries) {
    if (entry.value_form.empty()) continue;
    const Values values = values_of(entry);
    text += concat("        ", joined(entry.names, " | "), ") words=", in_quotes(values.words), " files=", values.files,
                   " ;;\n");
  }
  const std::string names = in_quotes(bash_option_names(command.entries));
  return takes_files(command.entries)
             ? concat(text, "        *) if [[ $current == -* ]]; then words=", names, "; else files=1; fi ;;\n")
             : concat(text, "        *) words=", names, " ;;\n");
}

std::string zsh_arguments(const std::vector<HelpEntry>& entries) {
  std::string text = "_arguments";
  const auto add = [&](const std::string& specification) { text += " \\\n      " + in_quotes(specification); };
  for (const HelpEntry& entry : entries) {
    const Text repeat = entry.repeatable ? "*" : "";
    if (!entry.is_option()) {
      add(concat(repeat, ':', entry.names[0], ":_files"));
      continue;
    }
    const Values values = values_of(entry);
    std::string action = values.words.empty() ? " " : concat('(', values.words, ')');
    if (values.files) action = values.words.empty() ? "_files" : concat("{compadd ", values.words, "; _files}");
    const std::string help = concat('[', replace_all(entry.text, "]", "\\]"), ']');
    for (const std::string& name : entry.names)
      add(entry.value_form.empty() ? concat(repeat, name, help)
                                   : concat(repeat, name, name.starts_with("--") ? '=' : '+', help, ':',
                                            replace_all(entry.value_form, ":", "\\:"), ':', action));
  }
  return text;
}

std::string fish_lines(const std::string& condition, const std::vector<HelpEntry>& entries) {
  const std::string start = "complete -c raykiln -n " + in_quotes(condition);
  std::string text = takes_files(entries) ? "" : start + " -f\n";
  for (const HelpEntry& entry : entries) {
    if (!entry.is_option()) continue;
    text += start;
    for (const std::string& name : entry.names)
      text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    const Values values = values_of(entry);
    if (!entry.value_form.empty()) text += values.files ? " -r" : " -x";
    if (!values.words.empty()) text += " -a " + in_quotes(values.words);
    text += concat(" -d ", in_quotes(entry.text), '\n');
  }
  return text;
}

}  // namespace

std::string bash_completion(const ProgramHelp& program) {
  std::string first_words = bash_option_names(program.options), cases;
  for (const CommandHelp& command : program.commands) {
    first_words += " " + command.name;
    cases += bash_case(command) + "      esac\n      ;;\n";
  }
  return concat(R"(# shellcheck shell=bash
_raykiln() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words='' files=0
  # Bash makes three words of --option=value.
  if [[ $current == = ]]; then current=''; elif [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi
  if ((COMP_CWORD == 1)); then words=)",
                in_quotes(first_words), "; else case ${COMP_WORDS[1]} in\n", cases, R"sh(  esac fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
  if ((files)); then compopt -o default; fi
}
complete -F _raykiln raykiln
)sh");
}

std::string zsh_completion(const ProgramHelp& program) {
  std::string first_words, cases;
  for (const HelpEntry& option : program.options)
    first_words += "\n    " + in_quotes(option.names.back() + ":" + option.text);
  for (const CommandHelp& command : program.commands) {
    first_words += "\n    " + in_quotes(command.name + ":" + command.summary);
    cases += concat("  ", command.name, ")\n    ", zsh_arguments(command.entries), " ;;\n");
  }
  return concat("#compdef raykiln\nif ((CURRENT == 2)); then\n  local -a first_words=(", first_words,
                ")\n  _describe command first_words\n  return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in\n",
                cases, "esac\n");
}

std::string fish_completion(const ProgramHelp& program) {
  std::string text = fish_lines("__fish_use_subcommand", program.options);
  for (const CommandHelp& command : program.commands)
    text += concat("complete -c raykiln -n __fish_use_subcommand -a ", command.name, " -d ", in_quotes(command.summary),
                   '\n', fish_lines("__fish_seen_subcommand_from " + command.name, command.entries));
  return text;
}

}  // namespace raykiln
