// Texture lookups, for one lane.
#include "math/lanes.cl"
#include "shared/texture_records.h"

typedef struct {
  const __global TextureRecord* records;
  const __global uint* texels;
  const __global float* srgb_table;
} Textures;

// The two texels round a coordinate, and how far it is from the first to the second.
typedef struct {
  uint first, second;
  float blend;
} TexelPair;

INLINE TexelPair texel_pair(float coordinate, uint size, uint wrap, bool nearest) {
  if (wrap == WRAP_REPEAT) coordinate -= floor(coordinate);
  if (wrap == WRAP_MIRROR) coordinate = 1.0f - fabs(coordinate - 2.0f * floor(0.5f * coordinate) - 1.0f);
  coordinate = coordinate > 0.0f ? (coordinate < 1.0f ? coordinate : 1.0f) : 0.0f;  // NaN too
  const float position = coordinate * (float)size + (nearest ? 0.0f : 0.5f);
  const uint after = (uint)position, last = size - 1;
  return (TexelPair){after > 0             ? after - 1
                     : wrap == WRAP_REPEAT ? last
                                           : 0,
                     after <= last         ? after
                     : wrap == WRAP_REPEAT ? 0
                                           : last,
                     nearest ? 1.0f : position - (float)after};
}

INLINE float4 decode_texel(Textures textures, uint texel, bool srgb) {
  const uint4 bytes = ((uint4)texel >> (uint4)(0, 8, 16, 24)) & 255u;
  const __global float* table = textures.srgb_table;
  const float4 linear = convert_float4(as_int4(bytes)) * (1.0f / 255);
  return srgb ? (float4)(table[bytes.x], table[bytes.y], table[bytes.z], linear.w) : linear;
}

// `uvs` holds both sets. Texels are made linear before they are blended.
OUT_OF_LINE float4 look_up_texture(Textures textures, uint index, float4 uvs) {
  const TextureRecord texture = textures.records[index];
  const float2 uv = texture.flags & TEXTURE_SECOND_UV ? uvs.zw : uvs.xy;
  const bool nearest = texture.flags & TEXTURE_NEAREST, srgb = texture.flags & TEXTURE_SRGB;
  const Triple u = texture.u_row, v = texture.v_row;
  const TexelPair x = texel_pair(u.x * uv.x + u.y * uv.y + u.z, texture.width, texture.wrap_u, nearest);
  const TexelPair y = texel_pair(v.x * uv.x + v.y * uv.y + v.z, texture.height, texture.wrap_v, nearest);
  float4 sum = 0.0f;
  for (uint corner = 0; corner < 4; corner++) {
    const bool right = corner & 1, below = corner & 2;
    const uint texel =
        texture.first_texel + (below ? y.second : y.first) * texture.width + (right ? x.second : x.first);
    const float weight = (right ? x.blend : 1.0f - x.blend) * (below ? y.blend : 1.0f - y.blend);
    sum += decode_texel(textures, textures.texels[texel], srgb) * weight;
  }
  return sum;
}
