#include "pack/volumes/volumes.h"

#include <map>
#include <set>

#include "core/error.h"
#include "pack/volumes/brick_tree.h"
#include "scene/subject.h"

namespace raykiln {
namespace {

// Optical depths within one cell and across a whole grid. Light tells no difference beyond the greater of them.
constexpr double densest_cell = 32, densest_grid = 4096;
// Likewise, how often a ray looks for emission where it is brightest, however thin the medium is.
constexpr double looks_in_cell = 0.25, looks_in_grid = 16;

// How much of the bricks the host keeps in memory. It is less under --device-memory, since memory is then likely to be
// short, and the device may be the host.
constexpr size_t few_kept_bytes = size_t(256) << 20, many_kept_bytes = size_t(2) << 30;

bool has_values(const PlacedGrid& placed) { return placed && placed.grid->high > 0; }

class VolumePacker {
 public:
  explicit VolumePacker(PackedWorld& packed)
      : packed_(packed),
        pages_(std::make_shared<BrickPages>(packed.device_memory ? few_kept_bytes : many_kept_bytes)) {}

  void add(Medium medium, uint32_t filling) {
    if (medium.glow && !has_values(medium.glow)) medium.emission = {};
    const Color extinction = medium.scattering + medium.absorption;
    const bool emits = max_component(medium.emission) > 0;
    if (!has_values(medium.density) || (max_component(extinction) == 0 && !emits)) return;
    if (packed_.volumes.size() == most_gridded_media)
      throw input_error("the scene has more than the limit of ", most_gridded_media, " media with grids");

    const double cell = std::cbrt(std::abs(medium.density.from_cells().determinant()));
    const double width = length(bounds(medium).size()), densest = medium.density.grid->high;
    const double least_rate = emits ? std::max(looks_in_cell / cell, looks_in_grid / width) / densest : 0;
    const double rate = std::max(max_component(extinction), least_rate);
    Color albedo;
    for (int channel = 0; channel < 3 && (!medium.tint || has_values(medium.tint)); channel++)
      albedo[channel] = extinction[channel] > 0 ? medium.scattering[channel] / extinction[channel] : 0;
    packed_.volumes.push_back(
        {.density = pack_grid(medium.density),
         .tint = pack_grid(medium.tint),
         .glow = pack_grid(emits ? medium.glow : PlacedGrid{}),
         .extinction = to_triple(extinction),
         .rate = float(rate),
         .albedo = to_triple(albedo),
         .anisotropy = float(medium.anisotropy),
         .emission = to_triple(medium.emission),
         .widest_range = float(std::min(std::max(densest_cell / cell, densest_grid / width) / rate, densest)),
         .filling = filling,
         .is_grey = min_component(extinction) == max_component(extinction),
         .emits = emits});
    const double reach = std::min(width * densest, 1 / std::max(min_component(extinction), 1e-30));
    const double peak = max_component(medium.emission) * reach * (medium.glow ? medium.glow.grid->high : 1);
    packed_.light_levels.peak = std::max(packed_.light_levels.peak, peak);
  }

  std::shared_ptr<const PageSource> pages() const { return pages_; }

 private:
  VolumeGridRecord pack_grid(const PlacedGrid& placed) {
    if (!has_values(placed)) return {};
    const auto [tree, is_new] = trees_.try_emplace(placed.grid.get());
    if (is_new) tree->second = build_brick_tree(*placed.grid, *pages_, packed_);
    VolumeGridRecord record = tree->second.record;
    write_rows(inverse(placed.from_cells() * translation(tree->second.origin.as<double>())), record.to_cells);
    return record;
  }

  PackedWorld& packed_;
  std::shared_ptr<BrickPages> pages_;
  std::map<const VolumeGrid*, BrickTree> trees_;
};

}  // namespace

void pack_volumes(const Scene& scene, PackedWorld& packed) {
  VolumePacker packer(packed);
  for (const uint32_t volume : scene.volumes) packer.add(scene.media[volume], 0);
  std::set<uint32_t> fillings;
  for (const MediumRecord& record : packed.media)
    if (record.filling != 0 && fillings.insert(record.filling).second)
      packer.add(scene.media[record.filling - 1], record.filling);
  packed.brick_pages = packer.pages();
  packed.frame.volume_count = uint32_t(packed.volumes.size());
  packed.features.gridded_media = packed.features.volumes && std::ranges::any_of(scene.media, [](const Medium& medium) {
                                    return bool(medium.density);
                                  });
  if (scene.fog_box)
    packed.frame.fog_lower = to_triple(scene.fog_box->lower), packed.frame.fog_upper = to_triple(scene.fog_box->upper);
}

Box bound_fog(Scene& scene, Vec3 camera) {
  if (!scene.fog && !scene.camera_medium) return {};
  // A cube about the subject, so that the camera stays in it on a turntable.
  const Box subject = subject_bounds(scene);
  const Vec3 center = subject.empty() ? Vec3{} : subject.center();
  const double radius = 1.1 * std::max(length(camera - center), subject.empty() ? 1 : length(subject.size()) / 2);
  Box box{center - Vec3::all(radius), center + Vec3::all(radius)};
  box.extend(loose_bounds(scene));
  for (const Light& light : scene.lights)
    if (light.type != LightType::directional) box.extend(light.position);
  if (!scene.fog_box) scene.fog_box = box;
  box.extend(*scene.fog_box);
  return box;
}

}  // namespace raykiln
