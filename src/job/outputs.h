// Which files a job writes.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <vector>

#include "film/image_file.h"
#include "job/job_options.h"

namespace raykiln {

struct Output {
  std::filesystem::path path;
  std::optional<ImageFormat> format;  // none for an .rkfilm
  bool has_default_name = false;
  bool is_mask = false;
  bool is_movie = false;  // one file for all frames, which it gets as PPM

  bool is_stream() const { return path == stream_name; }
  bool is_file_of_frame() const { return !is_stream() && !is_movie; }
  bool is_for_screens() const { return format && !is_linear(*format) && !is_mask; }
  bool can_hold_layers() const { return !format || format == ImageFormat::exr; }
};

bool has_image(const std::vector<Output>& outputs);

// Throws a usage error for an unknown extension.
Output output_named(const std::filesystem::path& path);

// NAME.partial.EXT
std::filesystem::path partial_path(const std::filesystem::path& path);

struct Placeholders {
  std::string stem, folder, extension, camera;
  uint32_t frame = 0, index = 0, shard = 0;
  bool in_sequence = false;  // elsewhere a lone # is only a letter
};

// Those that an input's name gives.
Placeholders placeholders_of(const std::filesystem::path& input);

// {#} and {{} stand for the letters # and {.
std::filesystem::path fill_placeholders(std::string_view pattern, const Placeholders& values);

// Throws a usage error where two outputs would share a name.
class NameRegister {
 public:
  void add(const std::filesystem::path& path);

 private:
  std::set<std::string> names_;
};

// Throws a usage error where a name that nobody chose would replace a file that raykiln did not write.
void check_default_name(const Output& output);

// Both take the stream's name too.
void check_destination(const std::filesystem::path& path);
void write_destination(const std::filesystem::path& path, std::string_view bytes, const JobOptions& options);

}  // namespace raykiln
