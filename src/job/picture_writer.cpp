#include "job/picture_writer.h"

#include <algorithm>

#include "film/denoised_film.h"
#include "film/film_file.h"

namespace raykiln {

namespace fs = std::filesystem;

PictureWriter::PictureWriter(const std::vector<Output>& outputs, const OutputSettings& settings,
                             const JobOptions& options, Reporter& reporter, double fps)
    : options_(options), reporter_(reporter) {
  bool has_layers = false, has_film = false;
  for (const Output& output : outputs) {
    has_layers |= output.can_hold_layers();
    has_film |= !output.format;
    needs_layers_ |= output.is_mask;
    if (output.is_movie) movies_[output.path] = std::make_unique<Movie>(output.path, fps);
    if (settings.transparent && output.format && !holds_alpha(*output.format))
      reporter.warning(output.path.string() +
                       " cannot hold alpha, so its background is black; use .png, .webp or .exr");
  }
  if (!settings.aovs.empty() && !has_layers) throw usage_error("--aov makes layers of an EXR; add -o NAME.exr");
  if (settings.denoise && has_image(outputs)) denoiser_.emplace();
  const auto is_guide = [](Aov aov) { return aov == Aov::albedo || aov == Aov::normal; };
  needs_guides_ = settings.denoise || has_film || std::ranges::any_of(settings.aovs, is_guide);
  needs_layers_ |= needs_guides_ || !settings.aovs.empty();
}

Failure PictureWriter::close_movies(bool are_whole) {
  Failure failure;
  for (auto& entry : movies_) keep_first(failure, attempt(reporter_, [&] { entry.second->close(are_whole); }));
  movies_.clear();
  return failure;
}

Failure PictureWriter::write(const RenderState& state, const std::vector<Output>& outputs,
                             const std::vector<fs::path>& kept) const {
  bool is_finished = state.is_finished;
  Failure result;
  const auto reporting = [&](const auto& action) {
    const Failure failure = attempt(reporter_, action);
    keep_first(result, failure);
    return !failure;
  };
  const auto write_one = [&](const Output& output, const auto& encode) {
    const fs::path partial = partial_path(output.path);
    if ((!output.is_file_of_frame() || output.is_mask) && !is_finished) return;
    if (output.is_movie) return void(reporting([&] { movies_.at(output.path)->add_frame(encode()); }));
    const bool is_written = reporting([&] {
      check_default_name(output);  // a file may have come there during the render
      write_destination(is_finished ? output.path : partial, encode(), options_);
    });
    std::error_code absent;
    const auto is_partial = [&](const fs::path& path) { return fs::equivalent(partial, path, absent); };
    if (is_written && is_finished && !output.is_stream() && fs::exists(partial, absent) &&
        std::none_of(kept.begin(), kept.end(), is_partial))
      fs::remove(partial, absent);
  };

  for (const Output& output : outputs)
    if (!output.format) write_one(output, [&] { return encode_film_file(state); });
  if (!has_image(outputs)) return result;

  Image image = develop(state.film);
  if (denoiser_ && is_finished)
    is_finished = reporting([&] { image = develop_denoised(state.film, state.layers, *denoiser_); });
  for (const Output& output : outputs)
    if (output.format)
      write_one(output, [&] {
        return output.is_mask
                   ? encode_mask(state.layers, image.width, image.height)
                   : encode_image(image, *output.format, state.output, {&state.layers, &state.overlay, state.pose});
      });
  return result;
}

}  // namespace raykiln
