// The first stage: a path leaves the camera.
#include "geometry/scene.cl"
#include "path/state.cl"
#include "shading/camera.cl"

// Starts the sample that path->sampler names, in `lanes`, for the pixel in column x and row y.
INLINE void begin_path(const Scene* scene, PathState* path, Float x, Float y, Mask lanes) {
  const Ray ray = camera_ray(&scene->frame->camera, x, y, path->sampler);
  path->alive |= lanes;
  path->ray.origin = choose(lanes, ray.origin, path->ray.origin);
  path->ray.direction = choose(lanes, ray.direction, path->ray.direction);
  path->ray.leaves = lanes ? ray.leaves : path->ray.leaves;
  path->depth = lanes ? (Uint)0 : path->depth;
  path->throughput = choose(lanes, splat(1.0f), path->throughput);
  path->radiance = choose(lanes, splat(0.0f), path->radiance);
  path->scatter_pdf = lanes ? (Float)0.0f : path->scatter_pdf;
  path->eta = lanes ? (Float)1.0f : path->eta;
  path->covered |= lanes;
}
