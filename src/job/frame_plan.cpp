#include "job/frame_plan.h"

#include <algorithm>

#include "formats/file_pattern.h"

namespace raykiln {

namespace fs = std::filesystem;

namespace {

PlannedFrame plan_frame(const JobOptions& options, const Placeholders& values) {
  PlannedFrame frame{.number = values.frame, .checkpoint = fill_placeholders(options.checkpoint, values)};
  const std::vector<std::string> default_name{values.in_sequence ? "{stem}_####.png" : "{stem}.png"};
  for (const std::string& pattern : options.outputs.empty() ? default_name : options.outputs)
    frame.outputs.push_back(output_named(fill_placeholders(pattern, values)));
  return frame;
}

// With --shard auto, every process has been given the same command.
void check_own_name(const std::string& pattern, bool splits_by_frame) {
  const auto name = [&](uint32_t shard) {
    const uint32_t frame = splits_by_frame ? shard : 0;
    return fill_placeholders(pattern, {.frame = frame, .index = frame, .shard = shard, .in_sequence = splits_by_frame});
  };
  if (!pattern.empty() && pattern != stream_name && name(0) == name(1))
    throw usage_error("every shard would write ", pattern, "; put {shard} in its name");
}

void check_shard_names(const JobOptions& options, bool splits_by_frame, const PlannedFrame& frame) {
  if (!splits_by_frame && has_image(frame.outputs))
    throw usage_error(
        "a shard of one picture is not an image; write it with -o 'part{shard}.rkfilm', and join the parts with "
        "\"raykiln merge\"");
  if (!options.placement.is_automatic) return;
  check_own_name(options.stats, false);
  check_own_name(options.checkpoint, splits_by_frame);
  if (!splits_by_frame)
    for (const std::string& pattern : options.outputs) check_own_name(pattern, false);
}

}  // namespace

bool PlannedFrame::outputs_exist() const {
  std::error_code absent;
  return std::all_of(outputs.begin(), outputs.end(), [&](const Output& output) {
    return output.path != stream_name && fs::is_regular_file(output.path, absent);
  });
}

void PlannedFrame::check_destinations() const {
  for (const Output& output : outputs) check_destination(output.path);
  if (!checkpoint.empty()) check_destination(checkpoint);
}

NameRegister check_names(const JobOptions& options) {
  if (options.stats == stream_name && std::count(options.outputs.begin(), options.outputs.end(), stream_name) > 0)
    throw usage_error("-o - and --stats - cannot share standard output");
  NameRegister names;
  for (const std::string& scene : options.inputs) names.add_input(scene);
  Settings flagged;
  apply_flags(options.load.flags, flagged);
  if (!flagged.environment.file.empty()) names.add_input(flagged.environment.file);
  if (!options.stats.empty()) names.add_output(stats_path(options));

  NameRegister trial = names;
  for (const std::string& scene : options.inputs) {
    const PlannedFrame frame = plan_frame(options, {.stem = stem_of(scene), .shard = options.placement.shard.index});
    for (const Output& output : frame.outputs) trial.add_output(output.path);
    if (!frame.checkpoint.empty()) trial.add_output(frame.checkpoint);
  }
  return names;
}

fs::path stats_path(const JobOptions& options) {
  return replace_all(options.stats, "{shard}", concat(options.placement.shard.index));
}

FramePlan plan_frames(const Sequence& sequence, const JobOptions& options, NameRegister& names) {
  for (const fs::path& file : sequence.files()) names.add_input(file);
  const Shard shard = options.placement.shard;

  Placeholders values{.stem = sequence.stem(), .shard = shard.index, .in_sequence = sequence.is_sequence()};
  const PlannedFrame example = plan_frame(options, values);
  const bool splits_by_frame = sequence.is_sequence() && (sequence.frames().size() > 1 || has_image(example.outputs));
  FramePlan plan{.picture_shard = splits_by_frame ? Shard{} : shard};
  plan.colorbar = fill_placeholders(options.colorbar, values);
  if (!plan.colorbar.empty()) names.add_output(plan.colorbar);
  if (shard.count > 1) check_shard_names(options, splits_by_frame, example);

  // The other shards' names are taken too, so that a clash with them shows.
  for (const uint32_t number : sequence.frames()) {
    values.frame = number;
    const bool is_ours = !splits_by_frame || shard.owns(values.index);
    if (splits_by_frame) values.shard = values.index % shard.count;
    PlannedFrame frame = plan_frame(options, values);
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
