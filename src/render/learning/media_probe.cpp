#include "render/learning/media_probe.h"

#include <algorithm>

#include "render/learning/paced_kernel.h"
#include "scene/subject.h"
#include "scene/up_axis.h"

namespace raykiln {
namespace {

// The first go upward, so that the surface of a pool counts. Most of them must agree, so that a hole in a body or a
// stray sheet does not. The others look for the pool's walls.
constexpr size_t voters = 5;
constexpr std::array<Vec3, 9> probe_directions{{{0.013, 1, 0.007},
                                                {0.71, 1, 0.23},
                                                {-0.23, 1, 0.71},
                                                {-0.71, 1, -0.23},
                                                {0.23, 1, -0.71},
                                                {1, 0, 0.03},
                                                {-0.03, 0, 1},
                                                {-1, 0, -0.03},
                                                {0.03, 0, -1}}};
// In units of about the view's size. What is so wide is a sea, and needs no walls.
constexpr double widest_pool = 8;

bool holds(const Box& box, Vec3 point, double margin = 0) {
  return min_component(min(point - box.lower, box.upper - point)) > -margin;
}

// A pool needs walls round the point, or it may be a mere sheet above it, such as the top of a table.
bool is_enclosed(const SolidRegion& region, Vec3 point, const std::vector<Vec3>& sideways) {
  if (!holds(region.box, point)) return false;
  const double width = min_component(region.box.size());
  return !region.is_pool || width > widest_pool || std::ranges::all_of(sideways, [&](Vec3 wall) {
    return is_finite(wall) && holds(region.box, wall, 0.05 * width);
  });
}

bool is_stated(const MediaList& answer) { return answer[0] >> 8 == MEDIA_ARE_STATED >> 8; }

// Where surfaces state their media, any of them that a ray meets tells. Otherwise the point is in the camera's.
MediaList stated_medium(std::span<const MediaList> answers, const FrameRecord& frame) {
  MediaList best{frame.camera.media[0], 0};
  ptrdiff_t most_votes = 0;
  for (const MediaList& answer : answers)
    if (const ptrdiff_t votes = std::ranges::count(answers, answer); is_stated(answer) && votes > most_votes)
      best = {answer[0] - MEDIA_ARE_STATED, 0}, most_votes = votes;
  return best;
}

std::vector<MediaList> media_round(Workbench& bench, const std::vector<Vec3>& points, bool asks_surfaces) {
  const std::vector<SolidRegion>& regions = bench.scene.solid_regions();
  const Transform to_scene = from_y_up(bench.scene.frame().z_is_up != 0 ? UpAxis::z : UpAxis::y);
  const auto direction = [&](size_t ray) { return to_scene.vector(normalize(probe_directions[ray])); };
  std::vector<size_t> probed;
  std::vector<float4> rows;
  for (size_t i = 0; i < points.size(); i++) {
    if (!asks_surfaces &&
        std::ranges::none_of(regions, [&](const SolidRegion& region) { return holds(region.box, points[i]); }))
      continue;
    probed.push_back(i);
    for (size_t ray = 0; ray < probe_directions.size(); ray++)
      for (const Vec3 row : {points[i], direction(ray)}) rows.push_back({float(row.x), float(row.y), float(row.z), 0});
  }
  std::vector<MediaList> media(points.size());
  if (probed.empty()) return media;

  const Device& device = bench.device;
  const auto count = uint32_t(rows.size() / 2);
  const cl::Buffer found = device.allocate(count * sizeof(MediaList), "the media"),
                   reached = device.allocate(count * sizeof(float), "the media");
  PacedKernel(bench, "schedule/media_probe.cl", "probe_media", PacedKernel::Kind::scene_in_one_lane)
      .run(count, device.upload(rows, "the rays"), found, reached);
  const std::vector<MediaList> answers = device.download<MediaList>(found, count);
  const std::vector<float> rooms = device.download<float>(reached, count);
  for (size_t i = 0; i < probed.size(); i++) {
    const size_t first = i * probe_directions.size();
    if (asks_surfaces)
      media[probed[i]] = stated_medium(std::span(answers).subspan(first, probe_directions.size()), bench.scene.frame());
    const Vec3 point = points[probed[i]];
    std::vector<Vec3> sideways;
    for (size_t ray = voters; ray < probe_directions.size(); ray++)
      sideways.push_back(point + direction(ray) * double(rooms[first + ray]));
    if (std::ranges::none_of(regions, [&](const SolidRegion& region) { return is_enclosed(region, point, sideways); }))
      continue;
    const auto votes = std::span(answers).subspan(first, voters);
    for (const MediaList& vote : votes)
      if (!is_stated(vote) && 2 * size_t(std::ranges::count(votes, vote)) > voters) media[probed[i]] = vote;
  }
  return media;
}

}  // namespace

MediaList media_round_camera(Workbench& bench) {
  const CameraRecord& camera = bench.scene.frame().camera;
  return camera.media[0] != 0 ? MediaList{camera.media[0], 0}
                              : media_round(bench, {to_vector(camera.origin)}, false)[0];
}

std::vector<MediaList> media_round_lamps(Workbench& bench) {
  return media_round(bench, bench.scene.lamp_places(), bench.scene.frame().has_stated_media != 0);
}

}  // namespace raykiln
