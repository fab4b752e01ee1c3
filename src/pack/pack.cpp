#include "pack/pack.h"

#include "pack/lights/lights.h"
#include "pack/materials/casters.h"
#include "pack/materials/fillings.h"
#include "pack/materials/materials.h"
#include "pack/materials/media.h"
#include "pack/recenter.h"
#include "pack/shapes/analytic.h"
#include "pack/shapes/id_table.h"
#include "pack/shapes/meshes.h"
#include "pack/shapes/particles.h"
#include "pack/shapes/structure.h"
#include "pack/shapes/structure_choice.h"
#include "pack/shapes/voxels.h"
#include "pack/volumes/volumes.h"
#include "scene/camera_rays.h"
#include "scene/subject.h"

namespace raykiln {
namespace {

// Returns their lights.
VoxelLights add_voxels(const Scene& scene, PackedWorld& packed) {
  PackedVoxels voxels = pack_voxels(scene.voxel_models, scene.voxel_instances, scene.materials);
  packed.features.voxels = !scene.voxel_instances.empty();
  packed.frame.voxel_object_count = uint32_t(voxels.objects.size());
  packed.voxel_objects = std::move(voxels.objects);
  packed.voxel_pool = std::move(voxels.pool);
  packed.voxel_paints = std::move(voxels.paints);
  packed.voxel_spans = std::move(voxels.spans);
  return std::move(voxels.lights);
}

}  // namespace

PackedWorld pack_world(World world, PackTarget target, KeptTree* kept) {
  auto [scene, settings, anchor] = std::move(world);
  if (settings.ground) add_ground(scene, settings.has_catchers);
  recenter(scene, anchor);
  PackedWorld packed{.anchor = anchor, .bounds = loose_bounds(scene)};
  packed.bounds.extend(bound_fog(scene, anchor.to_device(anchor.camera.position)));
  packed.device_memory = settings.device_memory;
  packed.film_bytes = sizeof(uint64_t) * settings.width * settings.height *
                      FILM_CHANNELS_WITH(true, settings.has_catchers, settings.splats());
  packed.frame.scene_unit = float(1 / anchor.scale());
  const CameraRays rays = camera_rays(anchor.to_device(anchor.camera), settings, packed.bounds);

  // A point of a medium is shaded with the first material, though nothing of it counts.
  if (scene.materials.empty() && !scene.media.empty()) scene.materials.emplace_back();
  open_filled_solids(scene.materials);
  packed.casters = caster_bounds(scene);
  const std::vector<uint32_t> media = pack_media(scene, packed);
  const bool use_structure = wants_structure(scene, settings.accel, target);
  pack_geometry(scene, anchor.view_radius * anchor.scale(), use_structure, packed);
  const bool names_ids = std::ranges::count(settings.output.aovs, Aov::id) > 0;
  if (names_ids) packed.id_names = names_of_shapes(scene);
  pack_particles(scene, packed);
  const std::vector<MeshGroup> groups =
      group_meshes(scene, keeps_instances(scene, use_structure, settings.accel), packed);
  if (names_ids) add_names_of_models(scene, groups, packed.id_names);
  pack_structure(scene, groups, use_structure, settings, target, kept, packed);
  const VoxelLights voxel_lights = add_voxels(scene, packed);
  pack_materials(scene, media, packed);
  pack_meshes(groups, scene.materials, packed);
  packed.light_levels = pack_lights(scene, groups, voxel_lights, rays, settings.light_sampling, packed);
  packed.light_levels.peak = std::max(packed.light_levels.peak, packed.glow_of_media);
  unseal_lit_media(packed);
  pack_volumes(scene, packed);
  return packed;
}

}  // namespace raykiln
