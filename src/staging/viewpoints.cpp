#include "staging/viewpoints.h"

#include <set>

#include "formats/json/camera_file.h"
#include "formats/text/text_encoding.h"
#include "staging/camera_choice.h"

namespace raykiln {
namespace {

std::vector<std::string> names_for_files(const std::vector<Camera>& cameras) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const Camera& camera : cameras) {
    std::string name = file_name_for(camera.name.empty() ? concat(names.size()) : camera.name);
    while (!taken.insert(lower_case(name)).second) name += concat('-', names.size());
    names.push_back(name);
  }
  return names;
}

}  // namespace

bool has_many_views(const Settings& settings) {
  const SequenceSettings& sequence = settings.sequence;
  return sequence.turntable > 0 || sequence.views > 0 || !sequence.views_file.empty() || settings.view.camera == "all";
}

std::string file_name_for(std::string name) {
  constexpr size_t longest = 100;
  name = printable_utf8(name.substr(0, longest));
  std::ranges::replace_if(
      name, [](char letter) { return std::string_view("/\\:*?\"<>|").find(letter) != std::string_view::npos; }, '_');
  return name.find_first_not_of('.') == std::string::npos ? "_" : name;
}

Viewpoints find_viewpoints(Input& input, Settings& settings) {
  const SequenceSettings& sequence = settings.sequence;
  const bool wants_all = settings.view.camera == "all";
  if (int(sequence.turntable > 0) + int(sequence.views > 0 || !sequence.views_file.empty()) + int(wants_all) > 1)
    throw usage_error(input.name().string(), ": give only one of --turntable, --views and --camera all");
  if (wants_all) {
    input.require_frame(sequence.fit_frame, "--fit-frame");
    const std::vector<Camera> cameras = input.build(sequence.fit_frame).cameras;
    if (cameras.empty())
      throw input_error(input.name().string(), ": --camera all: it has no camera; --views N makes some");
    if (sequence.frames && !sequence.frames->is_one_frame && input.has_frame(1))
      throw usage_error(input.name().string(),
                        ": --camera all shows one frame; choose it with --frames N, or name one camera");
    return {uint32_t(cameras.size()), {}, names_for_files(cameras), true};
  }
  if (sequence.views_file.empty()) return {std::max(sequence.turntable, sequence.views)};
  CameraFile file = read_camera_file(
      sequence.views_file, settings.has_size ? double(settings.width) / settings.height : 1, {input.options().warn});
  // The pictures of NeRF's own data sets, whose files give no size.
  constexpr std::array<uint32_t, 2> usual_size{800, 800};
  if (!settings.has_size) std::tie(settings.width, settings.height) = std::tuple_cat(file.size.value_or(usual_size));
  return {uint32_t(file.cameras.size()), file.cameras, names_for_files(file.cameras), false, file.photographs};
}

// A Fibonacci lattice, from the top down.
std::array<double, 2> spread_view(uint32_t index, uint32_t count, bool is_above_ground) {
  const double share = (index + 0.5) / count, golden_turn = 360 * (2 - std::numbers::phi);
  return {std::fmod(three_quarter_view[0] + index * golden_turn, 360),
          std::asin(1 - share * (is_above_ground ? 0.95 : 2)) / radians(1)};
}

}  // namespace raykiln
