#include "job/frame_plan.h"

#include <algorithm>

#include "core/integers.h"
#include "core/os/files.h"

namespace raykiln {

namespace fs = std::filesystem;

namespace {

PlannedFrame plan_frame(const JobOptions& options, const Placeholders& values) {
  PlannedFrame frame{.number = values.frame, .checkpoint = fill_placeholders(options.checkpoint, values)};
  const bool names_cameras = std::ranges::any_of(options.load.flags, [](const SettingFlag& flag) {
    return flag.definition->name == "camera" && flag.text == "all";
  });
  const std::vector<std::string> default_name{names_cameras        ? "{stem}_{camera}.png"
                                              : values.in_sequence ? "{stem}_####.png"
                                                                   : "{stem}.png"};
  for (const std::string& pattern : options.outputs.empty() ? default_name : options.outputs)
    frame.outputs.emplace_back(output_named(fill_placeholders(pattern, values))).has_default_name =
        options.outputs.empty();
  if (!options.mask.empty())
    frame.outputs.push_back(
        {.path = fill_placeholders(options.mask, values), .format = ImageFormat::png, .is_mask = true});
  return frame;
}

void add_names(const PlannedFrame& frame, bool with_checkpoint, NameRegister& names, bool with_movies = true) {
  if (with_checkpoint && !frame.checkpoint.empty()) names.add(frame.checkpoint);
  for (const Output& output : frame.outputs) {
    if (output.is_stream() || (output.is_movie && !with_movies)) continue;
    names.add(output.path);
    // A render that failed goes on from the partial film that it left.
    const fs::path partial = partial_path(output.path);
    if (std::error_code absent;
        output.format || !(partial == frame.checkpoint || fs::equivalent(partial, frame.checkpoint, absent)))
      names.add(partial);
  }
}

// With --shard auto, every process has been given the same command.
void check_own_name(const std::string& pattern, bool splits_by_frame) {
  const auto name = [&](uint32_t shard) {
    const uint32_t frame = splits_by_frame ? shard : 0;
    return fill_placeholders(
        pattern,
        {.camera = concat(frame), .frame = frame, .index = frame, .shard = shard, .in_sequence = splits_by_frame});
  };
  if (!pattern.empty() && pattern != stream_name && name(0) == name(1))
    throw usage_error("every shard would write ", pattern, "; put {shard} in its name");
}

// ffmpeg cannot take up a movie where it was left.
void check_movies(const JobOptions& options, const PlannedFrame& frame) {
  if (std::ranges::none_of(frame.outputs, &Output::is_movie)) return;
  if (options.placement.shard.count > 1 || !options.checkpoint.empty() || options.skip_existing)
    throw usage_error(
        "a movie is made in one go, without --shard, --checkpoint or --skip-existing; with those, write numbered "
        "pictures and give them to ffmpeg");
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

std::vector<fs::path> PlannedFrame::picture_files() const {
  std::vector<fs::path> files;
  for (const Output& output : outputs)
    if (!output.is_stream()) files.insert(files.end(), {output.path, partial_path(output.path)});
  return files;
}

void PlannedFrame::check_destinations() const {
  for (const Output& output : outputs) check_destination(output.path);
  if (!checkpoint.empty()) check_destination(checkpoint);
}

NameRegister check_names(const JobOptions& options) {
  if (!options.mask.empty() && extension_of(options.mask) != ".png")
    throw usage_error("--mask ", options.mask, ": the name must end in .png");
  if (options.stats == stream_name && std::count(options.outputs.begin(), options.outputs.end(), stream_name) > 0)
    throw usage_error("-o - and --stats - cannot share standard output");
  NameRegister names;
  if (!options.stats.empty()) names.add(stats_path(options));
  NameRegister trial = names;
  for (const std::string& input : options.inputs) {
    Placeholders values = placeholders_of(input);
    values.shard = options.placement.shard.index, values.camera = values.stem + values.folder + values.extension;
    const PlannedFrame frame = plan_frame(options, values);
    check_movies(options, frame);
    add_names(frame, true, trial);
  }
  return names;
}

fs::path stats_path(const JobOptions& options) {
  return replace_all(options.stats, "{shard}", concat(options.placement.shard.index));
}

FramePlan::FramePlan(const Sequence& sequence, const JobOptions& options, NameRegister& names)
    : options_(options),
      sequence_(sequence),
      numbers_(sequence.frames()),
      names_(names),
      values_(placeholders_of(sequence.name())) {
  const Shard shard = options.placement.shard;
  values_.camera = sequence.camera_name(numbers_[0]), values_.shard = shard.index,
  values_.in_sequence = sequence.is_sequence();
  const PlannedFrame example = plan_frame(options, values_);
  const bool splits_by_frame = sequence.is_sequence() && (numbers_.size() > 1 || has_image(example.outputs));
  (splits_by_frame ? frame_shard_ : picture_shard) = shard;
  if (numbers_.size() > frame_shard_.index) size_ = divide_up(numbers_.size() - frame_shard_.index, frame_shard_.count);
  is_claimed_.resize(size_);

  colorbar = fill_placeholders(options.colorbar, values_);
  if (!colorbar.empty()) names.add(colorbar);
  // Every shard knows all the cameras, so the first speaks for them.
  if (shard.index == 0) cameras = fill_placeholders(options.cameras, values_);
  if (!cameras.empty()) names.add(cameras);
  if (shard.count > 1) check_shard_names(options, splits_by_frame, example);
  if (frame_shard_.count > 1) check_other_shards();
  for (size_t i = 0; size_ > 1 && i < example.outputs.size(); i++)
    if (example.outputs[i].is_movie && frame(0).outputs[i].path != frame(size_ - 1).outputs[i].path)
      throw usage_error("-o ", options.outputs[i], ": a movie is one file, so its name cannot change with the frame");
  shares_checkpoint = size_ > 1 && !options.checkpoint.empty() && frame(0).checkpoint == frame(1).checkpoint;
}

// Names that fail to tell frames apart fail for two shards' first frames, or for one shard's first two.
void FramePlan::check_other_shards() const {
  NameRegister trial;
  for (const size_t index : {0u, 1u, frame_shard_.count})
    if (index < numbers_.size()) add_names(frame_of_any_shard(index), false, trial);
}

PlannedFrame FramePlan::frame_of_any_shard(size_t index) const {
  Placeholders values = values_;
  values.frame = numbers_[index];
  values.index = uint32_t(index);
  values.camera = sequence_.camera_name(values.frame);
  if (frame_shard_.count > 1) values.shard = values.index % frame_shard_.count;
  return plan_frame(options_, values);
}

std::optional<size_t> FramePlan::place_of(uint32_t number) const {
  const size_t index = std::lower_bound(numbers_.begin(), numbers_.end(), number) - numbers_.begin();
  if (index == numbers_.size() || numbers_[index] != number || !frame_shard_.owns(index)) return std::nullopt;
  return index / frame_shard_.count;
}

void FramePlan::claim_names(size_t place) {
  if (is_claimed_[place]) return;
  add_names(frame(place), !shares_checkpoint || place == 0, names_, place == 0);
  is_claimed_[place] = true;
}

}  // namespace raykiln
