#include "job/merge_job.h"

#include <algorithm>

#include "core/os/files.h"
#include "film/film_file.h"
#include "film/merge.h"
#include "job/blank_watch.h"
#include "job/input_guard.h"
#include "job/picture_writer.h"
#include "staging/metering.h"

namespace raykiln {
namespace {

// The render's own, changed by the flags.
OutputSettings output_settings(const RenderState& state, const JobOptions& options,
                               const std::vector<Output>& outputs) {
  Settings settings{.output = state.output};
  if (std::none_of(outputs.begin(), outputs.end(), [](const Output& output) { return output.can_hold_layers(); }))
    settings.output.aovs.clear();
  apply_flags(options.load.flags, settings);
  if (settings.metering == Metering::always) settings.output.exposure = metered_exposure(develop(state.film));
  const OutputSettings& output = settings.output;
  if (output.needs_alpha() != state.film.has_alpha())
    throw usage_error(output.needs_alpha()
                          ? "--transparent and --backdrop need parts that were rendered with one of them"
                          : "these parts were rendered without their background, and need --transparent or --backdrop");
  if (state.is_finished && state.layers.empty() && (output.denoise || !output.aovs.empty()))
    throw input_error(
        "these parts hold no layers for --denoise or --aov; add the flag to their render command, and run it again");
  if (!state.pose &&
      std::ranges::any_of(output.aovs, [](Aov aov) { return aov == Aov::planar_depth || aov == Aov::position; }))
    throw input_error(
        "these parts do not record their camera, which planar-depth and position need; run their render command again");
  return output;
}

}  // namespace

Failure merge_films(const JobOptions& options, Reporter& reporter) {
  const InputGuard inputs(options);
  NameRegister names;
  std::vector<Output> outputs;
  for (const std::string& name : options.outputs) {
    const Output& output = outputs.emplace_back(output_named(name));
    if (output.is_movie) throw usage_error("-o ", name, ": parts make one picture, and no movie");
    if (output.is_stream()) continue;
    inputs.check_known(output.path);
    names.add(output.path);
    names.add(partial_path(output.path));
  }

  Merger merger;
  for (const std::string& name : options.inputs) {
    RenderState part = decode_film_file(read_file(name), name);
    if (!part.is_finished) {
      for (const Output& output : outputs) {
        if (output.is_stream()) throw input_error(name, " is not finished, so its picture can only go to a file");
        inputs.check_known(partial_path(output.path));
      }
      reporter.warning(
          concat(name, " is not finished, so the picture goes to ", partial_path(outputs[0].path).string()));
    }
    merger.add(std::move(part), name);
  }
  RenderState state = std::move(merger).finish();
  state.output = output_settings(state, options, outputs);
  const PictureWriter writer(outputs, state.output, options, reporter);
  Failure failure = writer.write(state, outputs, {options.inputs.begin(), options.inputs.end()});
  if (const std::string warning = black_picture_warning(state, outputs); state.is_finished && !warning.empty())
    keep_first(failure, attempt(reporter, [&] { reporter.warning(warning); }));
  return failure;
}

}  // namespace raykiln
