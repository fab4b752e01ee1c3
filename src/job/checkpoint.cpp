#include "job/checkpoint.h"

#include "core/os/files.h"
#include "film/film_file.h"

namespace raykiln {

namespace fs = std::filesystem;

namespace {

Error refusal(const fs::path& path, const std::string& difference) {
  return input_error(path.string(), " is a checkpoint of another render, and was left as it is: ", difference,
                     ". Remove it to start over, or name another --checkpoint");
}

}  // namespace

std::string goal_of(const Settings& settings) {
  std::string goal = settings.spp < most_samples ? concat(" --spp ", settings.spp) : "";
  if (settings.time_limit) goal += concat(" --time-limit ", *settings.time_limit, "s");
  if (settings.noise) goal += concat(" --noise ", *settings.noise);
  return std::string(trim(goal));
}

std::optional<RenderState> read_checkpoint(const fs::path& path) {
  if (path.empty()) return std::nullopt;
  // One that merely cannot be looked at just now must not be started afresh and replaced.
  std::error_code unknown;
  const fs::file_type type = fs::status(destination_of(path), unknown).type();
  if (type != fs::file_type::regular && type != fs::file_type::none) return std::nullopt;
  return decode_film_file(read_file(destination_of(path)), path.string());
}

size_t place_of_saved_frame(const RenderState& saved, const FramePlan& plan) {
  if (const auto place = plan.place_of(saved.frame)) return *place;
  throw refusal(plan.frame(0).checkpoint,
                concat("it is at frame ", saved.frame, ", which this command does not render"));
}

void check_same_picture(const RenderState& saved, const fs::path& path, const RenderState& blank) {
  std::string difference = describe_difference(saved.identity, blank.identity);
  if (!difference.empty() && saved.frame != blank.frame)
    difference = concat("it is of frame ", saved.frame, ", not ", blank.frame, "; ", difference);
  if (difference.empty() && saved.shard != blank.shard)
    difference = concat("--shard is ", saved.shard.index, "/", saved.shard.count, " there and ", blank.shard.index, "/",
                        blank.shard.count, " here");
  if (difference.empty() && !saved.film.has_shape_of(blank.film)) difference = "its film has another shape";
  if (!difference.empty()) throw refusal(path, difference);
}

void resume_picture(RenderState saved, RenderState& state) {
  state.render_seconds = saved.render_seconds;
  state.film = std::move(saved.film);
  state.noise = std::move(saved.noise);
  state.layers = std::move(saved.layers);
}

}  // namespace raykiln
