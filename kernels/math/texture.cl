// Texture lookups, for one lane.
#include "math/functions.cl"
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

typedef struct {
  TexelPair x, y;
} TexelSquare;

// `uvs` holds both sets.
INLINE TexelSquare texel_square(const __global TextureRecord* texture, float4 uvs) {
  const float2 uv = texture->flags & TEXTURE_SECOND_UV ? uvs.zw : uvs.xy;
  const bool nearest = texture->flags & TEXTURE_NEAREST;
  const Triple u = texture->u_row, v = texture->v_row;
  return (TexelSquare){texel_pair(u.x * uv.x + u.y * uv.y + u.z, texture->width, texture->wrap_u, nearest),
                       texel_pair(v.x * uv.x + v.y * uv.y + v.z, texture->height, texture->wrap_v, nearest)};
}

// Linear, whatever is stored.
INLINE float4 corner_texel(Textures textures, const __global TextureRecord* texture, TexelSquare around, bool right,
                           bool below) {
  const uint index =
      (below ? around.y.second : around.y.first) * texture->width + (right ? around.x.second : around.x.first);
  const __global uint* texels = textures.texels + texture->first_texel;
  if (HAS_RICH_TEXTURES && texture->flags & TEXTURE_PRECISE)
    return (float4)(as_float(texels[3 * index]), as_float(texels[3 * index + 1]), as_float(texels[3 * index + 2]),
                    1.0f);
  const uint4 bytes = ((uint4)texels[index] >> (uint4)(0, 8, 16, 24)) & 255u;
  const __global float* table = textures.srgb_table;
  const float4 linear = convert_float4(as_int4(bytes)) * (1.0f / 255);
  return texture->flags & TEXTURE_SRGB ? (float4)(table[bytes.x], table[bytes.y], table[bytes.z], linear.w) : linear;
}

// 0 for a base that is negative.
INLINE float scalar_power(float x, float power) {
  if (!(x > 0.0f)) return 0.0f;
  return power == 1.0f ? x : power == 0.5f ? sqrt(x) : float_at(to_the_power((Float)x, (Float)power), 0);
}

// What a use makes of a texel. One channel stands for all four; otherwise alpha stays as it is.
OUT_OF_LINE float4 adjusted_texel(const __global TextureRecord* texture, float4 texel) {
  const bool one_channel = texture->flags & TEXTURE_ONE_CHANNEL;
  const float4 parts = texel * texture->channel_weights;
  if (one_channel) texel = parts.x + parts.y + parts.z + parts.w;
  if (!(texture->flags & TEXTURE_REMAPPED)) return texel;
  const Triple low = texture->low, range = texture->range;
  float rgb[3] = {low.x + range.x * texel.x, low.y + range.y * texel.y, low.z + range.z * texel.z};
  for (uint i = 0; i < 3; i++) rgb[i] = scalar_power(rgb[i], texture->power);
  return (float4)(rgb[0], rgb[1], rgb[2], one_channel ? rgb[0] : texel.w);
}

// Texels are made linear before they are blended.
OUT_OF_LINE float4 look_up_texture(Textures textures, uint index, float4 uvs, float4 vertex_color) {
  const __global TextureRecord* texture = textures.records + index;
  if (HAS_RICH_TEXTURES && texture->flags & TEXTURE_VERTEX_COLORS) return adjusted_texel(texture, vertex_color);
  const TexelSquare around = texel_square(texture, uvs);
  float4 sum = 0.0f;
  for (uint corner = 0; corner < 4; corner++) {
    const bool right = corner & 1, below = corner & 2;
    const float weight =
        (right ? around.x.blend : 1.0f - around.x.blend) * (below ? around.y.blend : 1.0f - around.y.blend);
    sum += corner_texel(textures, texture, around, right, below) * weight;
  }
  const bool is_adjusted = HAS_RICH_TEXTURES && texture->flags & (TEXTURE_ONE_CHANNEL | TEXTURE_REMAPPED);
  return is_adjusted ? adjusted_texel(texture, sum) : sum;
}

// -1 where the texture is mirrored.
INLINE float texture_direction(float coordinate, uint wrap) {
  return wrap == WRAP_MIRROR && coordinate - 2.0f * floor(0.5f * coordinate) > 1.0f ? -1.0f : 1.0f;
}

// How fast the red of the filtered texture changes with the surface's u and v.
OUT_OF_LINE float2 texture_slopes(Textures textures, uint index, float4 uvs) {
  const __global TextureRecord* texture = textures.records + index;
  if (texture->flags & (TEXTURE_NEAREST | TEXTURE_VERTEX_COLORS)) return 0.0f;
  const TexelSquare around = texel_square(texture, uvs);
  float2 slopes = 0.0f;
  for (uint corner = 0; corner < 4; corner++) {
    const bool right = corner & 1, below = corner & 2;
    const float height = adjusted_texel(texture, corner_texel(textures, texture, around, right, below)).x;
    slopes.x += (right ? height : -height) * (below ? around.y.blend : 1.0f - around.y.blend);
    slopes.y += (below ? height : -height) * (right ? around.x.blend : 1.0f - around.x.blend);
  }
  const Triple u = texture->u_row, v = texture->v_row;
  const float2 uv = texture->flags & TEXTURE_SECOND_UV ? uvs.zw : uvs.xy;
  slopes.x *= (float)texture->width * texture_direction(u.x * uv.x + u.y * uv.y + u.z, texture->wrap_u);
  slopes.y *= (float)texture->height * texture_direction(v.x * uv.x + v.y * uv.y + v.z, texture->wrap_v);
  return (float2)(slopes.x * u.x + slopes.y * v.x, slopes.x * u.y + slopes.y * v.y);
}
