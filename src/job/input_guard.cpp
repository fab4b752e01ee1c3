#include "job/input_guard.h"

#include "film/png.h"
#include "staging/sequence.h"

namespace raykiln {

namespace fs = std::filesystem;

InputGuard::InputGuard(const JobOptions& options) : options_(options) {
  add({options.inputs.begin(), options.inputs.end()});
  Settings given;
  apply_flags(options.load.flags, given);
  add({given.environment.file, given.sequence.views_file});
}

void InputGuard::add(const Files& files) {
  for (const fs::path& file : files)
    if (const auto id = file_id(file)) files_.insert(*id);
}

void InputGuard::add_photographs(const Files& files) {
  for (const fs::path& file : files)
    if (const auto id = file_id(file)) photographs_.insert(*id);
}

void InputGuard::check_known(const fs::path& output) const {
  const std::optional<FileId> id = output == stream_name ? std::nullopt : file_id(output);
  if (!id) return;
  if (files_.contains(*id) || (photographs_.contains(*id) && !is_our_png(read_file(output))))
    throw usage_error(output.string(), " is an input, or a file that one links to, and would be overwritten; ",
                      "choose another name for the output");
}

void InputGuard::check(const fs::path& output, const std::string& open_input, const std::function<Files()>& all_files) {
  if (output == stream_name || !file_id(output)) return;
  check_known(output);
  if (!known_inputs_.contains(open_input)) add(all_files());
  known_inputs_.insert(open_input);
  if (!std::exchange(has_opened_all_, true))
    for (const std::string& input : options_.inputs)
      if (!known_inputs_.contains(input)) add_files_of(input);
  check_known(output);
}

// Whatever is wrong with the input is reported in its turn.
void InputGuard::add_files_of(const std::string& input) {
  // A pipe can be read only once.
  if (std::error_code absent; fs::is_other(input, absent)) return;
  LoadOptions silent = options_.load;
  silent.warn = [](const std::string&) {};
  try {
    Sequence sequence(input, silent);
    add(sequence.files());
    add(sequence.all_files());
  } catch (const Error&) {
    return;
  }
  known_inputs_.insert(input);
}

}  // namespace raykiln
