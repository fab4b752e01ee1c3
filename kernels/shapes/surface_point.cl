// What a shape says of a point on it.
#include "shapes/ray.cl"
#include "shapes/scene.cl"

#define NO_TINT 0xffffffu

typedef struct {
  Hit hit;
  Vec3 position;
  Float error;          // bounds the position's distance from the true surface
  Vec3 normal;          // on the side that the ray came from
  Vec3 smooth_normal;   // on the same side
  Vec3 lift;            // to the curved surface that a triangle stands in for
  Mask outside;         // whether that side is the outer one
  Mask has_attributes;  // it is on a triangle whose vertices have UVs or colours
  Uint material;
  Uint tint;  // of a particle, a stick or a voxel: 0xBBGGRR in sRGB
} Surface;

// A shape gives the outward normal, and as `magnitude` the largest length that went into the position, besides its own.
INLINE void set_point(Surface* surface, Vec3 position, Vec3 normal, Float magnitude, Uint material, Mask lanes) {
  surface->position = choose(lanes, position, surface->position);
  surface->normal = choose(lanes, normal, surface->normal);
  surface->error = lanes ? magnitude : surface->error;
  surface->material = lanes ? material : surface->material;
}

// Seen from outside, u runs to the right along the tangent, and v runs down.
typedef struct {
  Vec2 uv;
  Vec3 tangent;  // of unit length
} Mapping;

INLINE Mapping choose_mapping(Mask mask, Mapping a, Mapping b) {
  return (Mapping){{mask ? a.uv.x : b.uv.x, mask ? a.uv.y : b.uv.y}, choose(mask, a.tangent, b.tangent)};
}

// Wraps a texture once round an axis, with its middle where `across` is the tangent.
INLINE Mapping wrapped_mapping(Vec3 offset, Vec3 axis, Vec3 across, Float v) {
  const Float u = turns_of(-dot3(offset, cross3(across, axis)), -dot3(offset, across));
  return (Mapping){{u, v}, unit_or(cross3(axis, offset), across)};
}

// Lays a texture on the square round a circle.
INLINE Mapping flat_mapping(Vec3 offset, Vec3 normal, Vec3 across, Float radius) {
  const Float per_length = divide(0.5f, radius);
  return (Mapping){{0.5f + dot3(offset, across) * per_length, 0.5f - dot3(offset, cross3(normal, across)) * per_length},
                   across};
}
