// Lights without extent: points, spots and projectors.
#include "lights/light.cl"
#include "lights/light_sample.cl"
#include "shapes/mesh_point.cl"

// What multiplies the intensity of a light with a beam, along `direction`.
OUT_OF_LINE Vec3 beam_pattern(const Scene* scene, const Light* light, Vec3 direction, Mask lanes) {
  const Uint beam = index_where(lanes, light_detail(*light));
  const Row right = GATHER_ROW(scene->beams, beam, right), down = GATHER_ROW(scene->beams, beam, down);
  const Uint falloff = as_Uint(right.w), texture = as_Uint(down.w);
  const Float cosine = dot3(direction, light->first);
  const Vec2 uv = {0.5f + divide(dot3(direction, right.xyz), cosine), 0.5f + divide(dot3(direction, down.xyz), cosine)};

  const Float turns = turns_of(cosine, root(length_squared(cross3(direction, light->first))));
  const Float progress = saturate((falloff == (uint)FALLOFF_LINEAR ? turns : cosine) * light->size + light->spread);
  Float share = falloff == (uint)FALLOFF_LINEAR ? progress : square(progress);
  share *= falloff == (uint)FALLOFF_SMOOTH ? 3.0f - 2.0f * progress : (Float)1.0f;
  share *= falloff == (uint)FALLOFF_QUARTIC ? share : (Float)1.0f;
  const Mask in_frame = (cosine > 0.0f) & (absolute(uv.x - 0.5f) <= 0.5f) & (absolute(uv.y - 0.5f) <= 0.5f);
  const Float on_screen = in_frame ? divide(1.0f, cosine * square(cosine)) : (Float)0.0f;
  share = falloff == (uint)FALLOFF_PROJECTOR ? on_screen : share;

  Row image = {splat(1.0f), 1.0f};
  FOR_EACH_LANE(lane, lanes & (texture != NO_INDEX) & (share > 0.0f)) {
    const float4 uvs = (float2)(float_at(uv.x, lane), float_at(uv.y, lane)).xyxy;
    set_row(&image, lane, look_up_texture(textures_of(scene), uint_at(texture, lane), uvs, 1.0f));
  }
  return scale(image.xyz, share);
}

// The same for any point light.
INLINE Vec3 point_pattern(const Scene* scene, const Light* light, Vec3 direction, Mask lanes) {
  const Vec3 pattern = splat(square(saturate(light->spread + dot3(direction, light->first) * light->size)));
  lanes &= light_detail(*light) != NO_INDEX;
  return HAS_BEAMS && any_lane(lanes) ? choose(lanes, beam_pattern(scene, light, direction, lanes), pattern) : pattern;
}

INLINE LightSample sample_point_light(const Scene* scene, Light light, Mask lanes) {
  Target target = target_at(light.offset);
  target.pdf = 1.0f;
  const Vec3 pattern = point_pattern(scene, &light, negate(target.direction), lanes);
  return (LightSample){target, scale(mul(light.emission, pattern), divide(1.0f, square(target.distance))), ALL_LANES,
                       NO_INDEX};
}
