#include "cli/frame_plan.h"

#include <algorithm>

#include "formats/file_pattern.h"

namespace raykiln {

namespace fs = std::filesystem;

namespace {

Shard shard_of(const Arguments& arguments) { return arguments.placement.value_or(Placement{}).shard; }

PlannedFrame plan_frame(const Arguments& arguments, const Placeholders& values) {
  PlannedFrame frame{.number = values.frame, .checkpoint = fill_placeholders(arguments.checkpoint, values)};
  const std::vector<std::string> default_name{values.in_sequence ? "{stem}_####.png" : "{stem}.png"};
  for (const std::string& pattern : arguments.outputs.empty() ? default_name : arguments.outputs)
    frame.outputs.push_back(output_named(fill_placeholders(pattern, values)));
  return frame;
}

// With --shard auto, every process has been given the same command.
void check_own_name(const std::string& pattern, bool splits_by_frame) {
  const auto name = [&](uint32_t shard) {
    const uint32_t frame = splits_by_frame ? shard : 0;
    return fill_placeholders(pattern, {.frame = frame, .index = frame, .shard = shard, .in_sequence = splits_by_frame});
  };
  if (!pattern.empty() && pattern != standard_output && name(0) == name(1))
    throw usage_error("every shard would write ", pattern, "; put {shard} in its name");
}

void check_shard_names(const Arguments& arguments, bool splits_by_frame, const PlannedFrame& frame) {
  if (!splits_by_frame && has_image(frame.outputs))
    throw usage_error(
        "a shard of one picture is not an image; write it with -o 'part{shard}.rkfilm', and join the parts with "
        "\"raykiln merge\"");
  if (!arguments.placement->is_automatic) return;
  check_own_name(arguments.stats, false);
  check_own_name(arguments.checkpoint, splits_by_frame);
  if (!splits_by_frame)
    for (const std::string& pattern : arguments.outputs) check_own_name(pattern, false);
}

}  // namespace

bool PlannedFrame::outputs_exist() const {
  std::error_code absent;
  return std::all_of(outputs.begin(), outputs.end(), [&](const Output& output) {
    return output.path != standard_output && fs::is_regular_file(output.path, absent);
  });
}

void PlannedFrame::check_destinations() const {
  for (const Output& output : outputs) check_destination(output.path);
  if (!checkpoint.empty()) check_destination(checkpoint);
}

NameRegister check_names(const Arguments& arguments) {
  if (arguments.stats == standard_output &&
      std::count(arguments.outputs.begin(), arguments.outputs.end(), standard_output) > 0)
    throw usage_error("-o - and --stats - cannot share standard output");
  NameRegister names;
  for (const std::string& scene : arguments.scenes) names.add_input(scene);
  Settings flagged;
  apply_flags(arguments.load.flags, flagged);
  if (!flagged.environment.file.empty()) names.add_input(flagged.environment.file);
  if (!arguments.stats.empty()) names.add_output(stats_path(arguments));

  NameRegister trial = names;
  for (const std::string& scene : arguments.scenes) {
    const PlannedFrame frame = plan_frame(arguments, {.stem = stem_of(scene), .shard = shard_of(arguments).index});
    for (const Output& output : frame.outputs) trial.add_output(output.path);
    if (!frame.checkpoint.empty()) trial.add_output(frame.checkpoint);
  }
  return names;
}

fs::path stats_path(const Arguments& arguments) {
  return replace_all(arguments.stats, "{shard}", concat(shard_of(arguments).index));
}

FramePlan plan_frames(const Sequence& sequence, const Arguments& arguments, NameRegister& names) {
  for (const fs::path& file : sequence.files()) names.add_input(file);
  const Shard shard = shard_of(arguments);

  Placeholders values{.stem = sequence.stem(), .shard = shard.index, .in_sequence = sequence.is_sequence()};
  const PlannedFrame example = plan_frame(arguments, values);
  const bool splits_by_frame = sequence.is_sequence() && (sequence.frames().size() > 1 || has_image(example.outputs));
  FramePlan plan{.picture_shard = splits_by_frame ? Shard{} : shard};
  plan.colorbar = fill_placeholders(arguments.colorbar, values);
  if (!plan.colorbar.empty()) names.add_output(plan.colorbar);
  if (shard.count > 1) check_shard_names(arguments, splits_by_frame, example);

  // The other shards' names are taken too, so that a clash with them shows.
  for (const uint32_t number : sequence.frames()) {
    values.frame = number;
    const bool is_ours = !splits_by_frame || shard.owns(values.index);
    if (splits_by_frame) values.shard = values.index % shard.count;
    PlannedFrame frame = plan_frame(arguments, values);
    values.index++;
    for (const Output& output : frame.outputs) names.add_output(output.path);
    if (!is_ours) continue;
    if (!plan.frames.empty() && frame.checkpoint == plan.frames[0].checkpoint)
      plan.shares_checkpoint = !frame.checkpoint.empty();
    else if (!frame.checkpoint.empty())
      names.add_output(frame.checkpoint);
    plan.frames.push_back(std::move(frame));
  }
  return plan;
}

}  // namespace raykiln
