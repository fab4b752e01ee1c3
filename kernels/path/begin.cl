// The first stage: a path leaves the camera.
#include "path/camera.cl"
#include "path/trail.cl"

#define START_FIELD(Type, name, start, is_needed) \
  if (is_needed) path->name = CHOOSE_##Type(lanes, start, path->name);

// Starts the sample that path->sampler names, in `lanes`, for the pixel in column x and row y.
INLINE void begin_path(const Scene* scene, PathState* path, Float x, Float y, Mask lanes) {
  const Ray ray =
      camera_ray(&scene->frame->camera, x, y, path_offset(scene->frame, x, y, path->sampler), path->sampler);
  path->alive |= lanes;
  path->ray.origin = choose(lanes, ray.origin, path->ray.origin);
  path->ray.direction = choose(lanes, ray.direction, path->ray.direction);
  path->ray.leaves = lanes ? ray.leaves : path->ray.leaves;
  PATH_FIELDS(START_FIELD, KERNEL_HAS)
  path->radiance = choose(lanes, splat(0.0f), path->radiance);
  path->covered |= lanes;
  if (HAS_CATCHERS) path->caught &= !lanes;
}
