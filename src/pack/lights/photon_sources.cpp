#include "pack/lights/photon_sources.h"

namespace raykiln {
namespace {

// In units of about the view's size. A polished floor may reach to the horizon.
constexpr double farthest_caster = 32;
constexpr size_t most_suns = 8;
// Of the light in view.
constexpr double least_share = 1e-3;

PhotonSourceRecord facing(Vec3 axis, Vec3 center, double extent) {
  const Vec3 right = normalize(cross(axis, std::abs(axis.y) < 0.7 ? Vec3{0, 1, 0} : Vec3{1, 0, 0}));
  return {.axis = to_triple(axis),
          .extent = float(extent),
          .right = to_triple(right),
          .up = to_triple(cross(axis, right)),
          .center = to_triple(center)};
}

PhotonSource lamp_source(const LampCluster& lamps, const Box& casters) {
  const Vec3 offset = casters.center() - lamps.box.center();
  const double sine = (length(casters.size()) + length(lamps.box.size())) / (2 * length(offset));
  const double height = sine < 1 ? square(sine) / (1 + std::sqrt(1 - square(sine))) : 2;
  PhotonSourceRecord record =
      facing(length(offset) > 0 ? normalize(offset) : Vec3{0, -1, 0}, lamps.box.center(), height);
  record.root = lamps.root, record.first_light = lamps.first, record.end_light = lamps.end;
  return {record, 8 * height * lamps.area};
}

PhotonSource distant_source(uint32_t light, Vec3 toward, double solid_angle, const Box& casters) {
  const double radius = 0.51 * length(casters.size());
  PhotonSourceRecord record = facing(-toward, casters.center(), radius);
  record.first_light = light, record.end_light = light + 1;
  return {record, square(2 * radius) * solid_angle};
}

}  // namespace

std::vector<PhotonSource> photon_sources(Box casters, const std::vector<LampCluster>& lamps,
                                         const std::vector<SunRecord>& suns, const std::vector<MapSpot>& spots,
                                         double typical, double dimmest) {
  casters = {max(casters.lower, Vec3::all(-farthest_caster)), min(casters.upper, Vec3::all(farthest_caster))};
  std::vector<PhotonSource> sources;
  if (min_component(casters.size()) < 0) return sources;
  for (const LampCluster& cluster : lamps)
    if (cluster.intensity >= dimmest * typical * cluster.area) sources.push_back(lamp_source(cluster, casters));

  for (uint32_t i = 0; i < std::min(suns.size(), most_suns); i++) {
    const SunRecord& sun = suns[i];
    if (sun.cone_height == 0 || mean(to_vector(sun.emission)) >= dimmest * typical)
      sources.push_back(distant_source(FIRST_SUN_LIGHT + i, to_vector(sun.toward), 2 * pi * sun.cone_height, casters));
  }
  for (const MapSpot& spot : spots) {
    if (spot.radiance < dimmest * typical || spot.irradiance < least_share * pi * typical) continue;
    PhotonSourceRecord& record =
        sources.emplace_back(distant_source(MAP_LIGHT, spot.toward, spot.irradiance / spot.radiance, casters)).record;
    record.first_column = spot.first_column, record.end_column = spot.end_column;
    record.first_row = spot.first_row, record.end_row = spot.end_row;
  }
  return sources;
}

std::optional<std::array<double, 2>> aim_toward(const PhotonSource& source, Vec3 point) {
  const PhotonSourceRecord& record = source.record;
  Vec3 offset = point - to_vector(record.center);
  if (record.first_light < MAP_LIGHT) {
    offset = normalize(offset);
    offset = offset / std::sqrt(record.extent * (1 + dot(offset, to_vector(record.axis))));
  } else {
    offset = offset / double(record.extent);
  }
  const double x = dot(offset, to_vector(record.right)), y = dot(offset, to_vector(record.up));
  if (std::abs(x) < 1 && std::abs(y) < 1) return std::array{(x + 1) / 2, (y + 1) / 2};
  return std::nullopt;
}

}  // namespace raykiln
