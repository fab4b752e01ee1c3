// What the kernels need for a scene. The rest is compiled out.
#pragma once

namespace raykiln {

// A field of Features, and the macro that is 0 or 1 in the kernels.
#define SCENE_FEATURES(FEATURE)                           \
  FEATURE(spheres, HAS_SPHERES)                           \
  FEATURE(many_spheres, HAS_MANY_SPHERES)                 \
  FEATURE(particles, HAS_PARTICLES)                       \
  FEATURE(sticks, HAS_STICKS)                             \
  FEATURE(quads, HAS_QUADS)                               \
  FEATURE(general_shapes, HAS_GENERAL_SHAPES)             \
  FEATURE(meshes, HAS_MESHES)                             \
  FEATURE(voxels, HAS_VOXELS)                             \
  FEATURE(bvh, HAS_BVH)                                   \
  FEATURE(wide_bvh, HAS_WIDE_BVH)                         \
  FEATURE(grid, HAS_GRID)                                 \
  FEATURE(grid_balls, HAS_GRID_BALLS)                     \
  FEATURE(grid_triangles, HAS_GRID_TRIANGLES)             \
  FEATURE(mirror, HAS_MIRROR)                             \
  FEATURE(glass, HAS_GLASS)                               \
  FEATURE(pbr, HAS_PBR)                                   \
  FEATURE(transmission, HAS_TRANSMISSION)                 \
  FEATURE(clearcoat, HAS_CLEARCOAT)                       \
  FEATURE(sheen, HAS_SHEEN)                               \
  FEATURE(iridescence, HAS_IRIDESCENCE)                   \
  FEATURE(diffuse_transmission, HAS_DIFFUSE_TRANSMISSION) \
  FEATURE(anisotropy, HAS_ANISOTROPY)                     \
  FEATURE(faceted, HAS_FACETED)                           \
  FEATURE(beckmann, HAS_BECKMANN)                         \
  FEATURE(principled, HAS_PRINCIPLED)                     \
  FEATURE(mixes, HAS_MIXES)                               \
  FEATURE(absorption, HAS_ABSORPTION)                     \
  FEATURE(media, HAS_MEDIA)                               \
  FEATURE(clear_walls, HAS_CLEAR_WALLS)                   \
  FEATURE(volumes, HAS_VOLUMES)                           \
  FEATURE(uniform_media, HAS_UNIFORM_MEDIA)               \
  FEATURE(gridded_media, HAS_GRIDDED_MEDIA)               \
  FEATURE(streams, STREAMS)                               \
  FEATURE(sides, HAS_SIDES)                               \
  FEATURE(bump, HAS_BUMP)                                 \
  FEATURE(rich_textures, HAS_RICH_TEXTURES)               \
  FEATURE(shape_textures, HAS_SHAPE_TEXTURES)             \
  FEATURE(shape_cutouts, HAS_SHAPE_CUTOUTS)               \
  FEATURE(sphere_lights, HAS_SPHERE_LIGHTS)               \
  FEATURE(quad_lights, HAS_QUAD_LIGHTS)                   \
  FEATURE(shape_lights, HAS_SHAPE_LIGHTS)                 \
  FEATURE(point_lights, HAS_POINT_LIGHTS)                 \
  FEATURE(beams, HAS_BEAMS)                               \
  FEATURE(light_tree, HAS_LIGHT_TREE)                     \
  FEATURE(light_groups, HAS_LIGHT_GROUPS)                 \
  FEATURE(suns, HAS_SUNS)                                 \
  FEATURE(environment_map, HAS_ENVIRONMENT_MAP)           \
  FEATURE(samples_environment, SAMPLES_ENVIRONMENT)       \
  FEATURE(caustics, HAS_CAUSTICS)                         \
  FEATURE(guiding, HAS_GUIDING)                           \
  FEATURE(see_through, HAS_SEE_THROUGH)                   \
  FEATURE(catchers, HAS_CATCHERS)                         \
  FEATURE(hidden_objects, HAS_HIDDEN_OBJECTS)             \
  FEATURE(panorama, HAS_PANORAMA)                         \
  FEATURE(splats, HAS_SPLATS)                             \
  FEATURE(sobol, SOBOL)                                   \
  FEATURE(roulette, HAS_ROULETTE)                         \
  FEATURE(clamp, HAS_CLAMP)                               \
  FEATURE(alpha, HAS_ALPHA)

struct Features {
#define DECLARE(field, MACRO) bool field = false;
  SCENE_FEATURES(DECLARE)
#undef DECLARE

  bool operator==(const Features&) const = default;
};

// Models differ in every way, and a compile for each would take longer than its thumbnail. So a scene with meshes or
// voxels gets its features in whole groups, which leaves a few programs for each structure. Others stay as they are.
Features coarsened(Features features);

}  // namespace raykiln
