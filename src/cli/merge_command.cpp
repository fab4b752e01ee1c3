#include <algorithm>

#include "cli/commands.h"
#include "cli/picture_writer.h"
#include "core/os/files.h"
#include "film/film_file.h"
#include "film/merge.h"

namespace raykiln {
namespace {

// The render's own, changed by the flags.
OutputSettings output_settings(const RenderState& state, const Arguments& arguments,
                               const std::vector<Output>& outputs) {
  Settings settings{.output = state.output};
  if (std::none_of(outputs.begin(), outputs.end(), [](const Output& output) { return output.can_hold_layers(); }))
    settings.output.aovs.clear();
  apply_flags(arguments.load.flags, settings);
  const OutputSettings& output = settings.output;
  if (output.needs_alpha() != (state.film.channels == 4))
    throw usage_error(output.needs_alpha()
                          ? "--transparent and --backdrop need parts that were rendered with one of them"
                          : "these parts were rendered without their background, and need --transparent or --backdrop");
  if (state.is_finished && state.guides.empty() && (output.denoise || !output.aovs.empty()))
    throw input_error(
        "these parts hold no guides for --denoise or --aov; add the flag to their render command, and run it again");
  return output;
}

}  // namespace

ExitCode run_merge(const Arguments& arguments, Console& console) {
  NameRegister names;
  for (const std::string& part : arguments.scenes) names.add_input(part);
  std::vector<Output> outputs;
  for (const std::string& name : arguments.outputs) names.add_output(outputs.emplace_back(output_named(name)).path);

  Merger merger;
  for (const std::string& name : arguments.scenes) {
    RenderState part = decode_film_file(read_file(name), name);
    if (!part.is_finished) {
      for (const Output& output : outputs) {
        if (output.path == standard_output)
          throw input_error(name, " is not finished, so its picture can only go to a file");
        NameRegister(names).add_output(partial_path(output.path));
      }
      console.warning(
          concat(name, " is not finished, so the picture goes to ", partial_path(outputs[0].path).string()));
    }
    merger.add(std::move(part), name);
  }
  auto state = std::make_shared<RenderState>(std::move(merger).finish());
  state->output = output_settings(*state, arguments, outputs);
  const PictureWriter writer(outputs, state->output, console);
  return writer.write(std::move(state), outputs, {arguments.scenes.begin(), arguments.scenes.end()});
}

}  // namespace raykiln
