// Alpha on spheres, particles, sticks, quads and general shapes. A ray that passes one side may still meet the other.
#include "math/sampler.cl"
#include "shapes/shape_texture.cl"

// For a ray that starts on the primitive. Not positive if it does not meet it again.
INLINE Float distance_to_far_side(const Scene* scene, Ray ray, Uint primitive, Mask lanes) {
  const Mask on_sphere = lanes & is_sphere(primitive), on_particle = lanes & is_particle(primitive);
  const Mask on_shape = lanes & is_general(primitive), on_stick = lanes & is_stick(primitive);
  Vec3 center = ray.origin;
  if (any_lane(on_sphere))
    center = choose(on_sphere, GATHER_ROW(scene->spheres, sphere_index(primitive, on_sphere), center).xyz, center);
  if (any_lane(on_particle)) center = choose(on_particle, particle_ball(scene, primitive, on_particle).xyz, center);
  Float across = 2.0f * dot3(sub(center, ray.origin), ray.direction);
  if (any_lane(on_stick)) {
    const Stick stick = gather_stick(scene, stick_index(primitive, on_stick));
    across = on_stick ? stick_distance(&stick, ray, ALL_LANES) : across;
  }
  if (!any_lane(on_shape)) return across;
  const Shape shape = gather_shape(scene->shapes, general_index(primitive, on_shape));
  return on_shape ? shape_distance(&shape, ray, ALL_LANES) : across;
}

// Where the ray stops on the primitive that it first meets at `distance`; negative if it passes right through.
OUT_OF_LINE Float distance_past_holes(const Scene* scene, Ray ray, uint primitive, Float distance, Uint random,
                                      Mask lanes) {
  if (!(scene->materials[uint_at(shape_material(scene, primitive, ALL_LANES), 0)].flags & MATERIAL_CUTOUT))
    return distance;
  for (uint side = 0; side < 2 && any_lane(lanes); side++) {
    const Ray onward = {add_scaled(ray.origin, ray.direction, distance), ray.direction, primitive, NO_INDEX};
    const ShapeTexturing texturing = shape_texturing(scene, primitive, onward.origin, lanes);
    Float opacity = 1.0f;
    FOR_EACH_LANE(lane, lanes) set_float(&opacity, lane, opacity_at(scene, textured_point(scene, &texturing, lane)));
    lanes &= opacity_draw(random, primitive | side << 31) >= opacity;

    const Float further = side == 0 ? distance_to_far_side(scene, onward, primitive, lanes) : (Float)0.0f;
    distance = lanes ? (further > 0.0f ? distance + further : (Float)(-1.0f)) : distance;
    lanes &= further > 0.0f;
  }
  return distance;
}
