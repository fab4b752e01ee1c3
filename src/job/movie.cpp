#include "job/movie.h"

#include <system_error>

#include "core/error.h"
#include "core/os/files.h"
#include "job/outputs.h"

namespace raykiln {
namespace {

// Players want 4:2:0, which needs even sides, and assume the colours of HD video.
std::vector<std::string> ffmpeg_arguments(const std::filesystem::path& file, double fps) {
  const std::string line = concat("-v error -y -f image2pipe -c:v ppm -framerate ", fps,
                                  " -i - -vf scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709,format=yuv420p"
                                  " -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -crf ",
                                  extension_of(file) == ".webm" ? "24 -b:v 0" : "17");
  const std::vector<std::string_view> words = split(line, ' ');
  std::vector<std::string> arguments(words.begin(), words.end());
  arguments.push_back("file:" + file.string());
  return arguments;
}

}  // namespace

Movie::Movie(std::filesystem::path path, double fps) : path_(std::move(path)) {
  try {
    ffmpeg_.emplace("ffmpeg", ffmpeg_arguments(partial_path(path_), fps));
  } catch (const std::system_error&) {
    throw usage_error("-o ", path_.string(),
                      ": a movie needs ffmpeg; install it, or write numbered pictures with -o NAME_####.png");
  }
}

void Movie::add_frame(std::string_view ppm) {
  if (!ffmpeg_->write(std::as_bytes(std::span(ppm))))
    throw output_error("cannot write ", path_.string(), ": ffmpeg has stopped");
  has_frames_ = true;
}

void Movie::close(bool is_whole) {
  if (!has_frames_) return;
  if (!ffmpeg_->finish()) throw output_error("cannot write ", path_.string(), ": ffmpeg has failed");
  std::error_code failure;
  if (is_whole) std::filesystem::rename(partial_path(path_), destination_of(path_), failure);
  if (failure)
    throw output_error("cannot write ", path_.string(), ": ", failure.message(), "; the movie is ",
                       partial_path(path_).string());
}

}  // namespace raykiln
