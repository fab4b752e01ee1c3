// From a render's state to its files.
#pragma once

#include "film/denoiser.h"
#include "film/render_state.h"
#include "job/failure.h"
#include "job/movie.h"
#include "job/outputs.h"

namespace raykiln {

class PictureWriter {
 public:
  // Finds out before any rendering whether these outputs can have what the settings ask for.
  PictureWriter(const std::vector<Output>& outputs, const OutputSettings& settings, const JobOptions& options,
                Reporter& reporter, double fps = 24);

  // Whether it will use layers, or pass them on in an .rkfilm.
  bool needs_layers() const { return needs_layers_; }
  // Those of albedo and normals, which take far longer than the others.
  bool needs_guides() const { return needs_guides_; }

  // An unfinished picture goes to NAME.partial.EXT and is not denoised, and a finished one removes that file, unless
  // it is among the `kept`. The render is paid for, so one output's failure is reported and does not cost the others.
  Failure write(const RenderState& state, const std::vector<Output>& outputs,
                const std::vector<std::filesystem::path>& kept) const;

  Failure close_movies(bool are_whole);

 private:
  const JobOptions& options_;
  Reporter& reporter_;
  std::optional<Denoiser> denoiser_;
  bool needs_layers_ = false, needs_guides_ = false;
  std::map<std::filesystem::path, std::unique_ptr<Movie>> movies_;
};

}  // namespace raykiln
