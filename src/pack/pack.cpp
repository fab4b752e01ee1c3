#include "pack/pack.h"

#include "pack/camera_rays.h"
#include "pack/lights/environment.h"
#include "pack/lights/lights.h"
#include "pack/materials/materials.h"
#include "pack/recenter.h"
#include "pack/shapes/analytic.h"
#include "pack/shapes/meshes.h"
#include "pack/shapes/particles.h"
#include "pack/shapes/structure.h"
#include "pack/shapes/structure_choice.h"
#include "pack/shapes/voxels.h"
#include "scene/subject.h"
#include "scene/view.h"

namespace raykiln {
namespace {

// The power of two that puts the film's fixed-point range where this scene's radiances are: a sample may be 32 times
// the brightest emitter, and rounding is 2^-28 of the typical level unless that limit forbids it.
float film_scale(LightLevels levels) {
  const double unit = std::max(std::ldexp(levels.peak, 5 - FILM_SAMPLE_BITS), levels.typical / 16);
  return unit > 0 ? std::ldexp(1.0f, std::clamp(-std::ilogb(unit) - 1, -100, 100)) : 1;
}

void pack_settings(const Settings& settings, PackedScene& packed) {
  FrameRecord& frame = packed.frame;
  frame.width = settings.width;
  frame.height = settings.height;
  frame.seed = settings.seed;
  frame.max_depth = settings.max_depth;
  frame.clamp = float(settings.clamp.value_or(0));
  packed.features.sobol = settings.sampler == SamplerKind::sobol;
  packed.features.roulette = settings.roulette;
  packed.features.clamp = settings.clamp.has_value();
  packed.features.alpha = settings.output.needs_alpha();
}

// Returns their lights.
VoxelLights add_voxels(const Scene& scene, PackedScene& packed) {
  PackedVoxels voxels = pack_voxels(scene.voxel_models, scene.voxel_instances, scene.materials);
  packed.features.voxels = !scene.voxel_instances.empty();
  packed.frame.voxel_object_count = uint32_t(voxels.objects.size());
  packed.voxel_objects = std::move(voxels.objects);
  packed.voxel_pool = std::move(voxels.pool);
  packed.voxel_spans = std::move(voxels.spans);
  return std::move(voxels.lights);
}

}  // namespace

PackedScene pack_scene(Scene scene, const Settings& settings, PackTarget target) {
  Camera camera = resolve_camera(scene, settings);
  if (settings.ground) add_ground(scene);
  const double true_focus_distance = camera.focus_distance;
  const double view_radius = recenter(scene, camera, settings);
  const CameraRays rays = camera_rays(camera, settings, loose_bounds(scene));

  PackedScene packed;
  pack_settings(settings, packed);
  packed.frame.camera = pack_camera(rays, settings);
  packed.frame.scene_unit = float(true_focus_distance / camera.focus_distance);
  const bool use_structure = wants_structure(scene, settings.accel, target);
  pack_geometry(scene, view_radius, use_structure, packed);
  pack_particles(scene, packed);
  const std::vector<MeshGroup> groups =
      group_meshes(scene, keeps_instances(scene, use_structure, settings.accel), packed);
  pack_structure(groups, use_structure, settings, target, packed);
  pack_meshes(groups, scene.materials, packed);
  const VoxelLights voxel_lights = add_voxels(scene, packed);
  pack_materials(scene, packed);
  const LightLevels background = pack_environment(scene, settings, packed);
  packed.frame.film_scale =
      film_scale(pack_lights(scene, groups, voxel_lights, rays, background, settings.light_sampling, packed));
  packed.features = coarsened(packed.features);
  return packed;
}

}  // namespace raykiln
