#include <string_view>

#include "core/text.h"
#include "writers.h"

namespace raykiln {
namespace {

constexpr const char* closing_sections = R"(.SH ENVIRONMENT
.TP
.B RAYKILN_DEVICE
The default of \fB\-\-device\fR.
.TP
.B RAYKILN_CACHE_DIR
Where compiled kernels are kept, instead of \fIraykiln\fR under \fBXDG_CACHE_HOME\fR or \fI\(ti/.cache\fR.
.TP
.B RAYKILN_OIDN
Where \fB\-\-denoise\fR finds Open Image Denoise.
.SH FILES
These are under the prefix of the installation, such as \fI/usr\fR.
.TP
.I share/doc/raykiln/README.md
The start of the manual.
.TP
.I share/raykiln/scenes
Example scenes.
.TP
.I share/raykiln/scene.schema.json
A JSON Schema for scenes.
)";

// The leading \& keeps a line that starts with a dot from being a request.
std::string escaped(const std::string& text) {
  return "\\&" + replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

std::string bold(const std::string& text) { return concat("\\fB", escaped(text), "\\fR"); }
std::string italic(const std::string& text) { return concat("\\fI", escaped(text), "\\fR"); }

std::string term_of(const HelpEntry& entry) {
  if (!entry.is_option()) return italic(entry.names[0]) + (entry.repeatable ? "..." : "");
  std::string term;
  for (const std::string& name : entry.names) term += (term.empty() ? "" : ", ") + bold(name);
  return entry.value_form.empty() ? term : term + " " + italic(entry.value_form);
}

std::string synopsis_of(const CommandHelp& command) {
  std::string line = concat(bold("raykiln " + command.name), " [", italic("OPTION"), "]...");
  for (const HelpEntry& entry : command.entries)
    if (entry.required)
      line += " " + (entry.is_option() ? bold(entry.names[0]) + " " + italic(entry.value_form) : term_of(entry));
  return line + "\n.br\n";
}

std::string list_of(const std::vector<HelpEntry>& entries) {
  std::string list, group;
  for (const HelpEntry& entry : entries) {
    const bool is_general = !entry.is_option() || lower_case(entry.group) == "options";
    if (!is_general && entry.group != group) list += concat(".SS ", escaped(entry.group), '\n');
    group = entry.group;
    list += concat(".TP\n", term_of(entry), '\n', escaped(entry.text), '\n');
  }
  return list;
}

}  // namespace

std::string man_page(const ProgramHelp& program) {
  std::string page = concat(".TH RAYKILN 1 \"\" \"raykiln " RAYKILN_VERSION "\" \"User Commands\"\n.nh\n.ad l\n",
                            ".SH NAME\nraykiln \\- ", program.summary, "\n.SH SYNOPSIS\n");
  for (const CommandHelp& command : program.commands) page += synopsis_of(command);
  page += ".SH OPTIONS\n" + list_of(program.options);
  for (const CommandHelp& command : program.commands)
    page += concat(".SH raykiln ", command.name, '\n', escaped(command.summary), ".\n", list_of(command.entries));
  page += ".SH EXAMPLES\n.nf\n";
  for (const std::string& example : program.examples) page += escaped(example) + '\n';
  return concat(page, ".fi\n.SH EXIT STATUS\n", escaped(program.exit_codes), '\n', closing_sections);
}

}  // namespace raykiln
