#pragma once

#include "shared/material_parameters.h"
#include "shared/record.h"

BEGIN_RECORDS

#define DECLARE_SLOT(name, is_srgb) SLOT_##name,
enum MaterialSlot { TEXTURE_SLOTS(DECLARE_SLOT) SLOT_COUNT, SLOT_none = SLOT_COUNT };

enum TextureFlag {
  TEXTURE_SRGB = 1,
  TEXTURE_NEAREST = 2,
  TEXTURE_SECOND_UV = 4,
  // These need HAS_RICH_TEXTURES.
  TEXTURE_PRECISE = 8,  // a texel is three floats
  TEXTURE_VERTEX_COLORS = 16,
  TEXTURE_ONE_CHANNEL = 32,
  TEXTURE_REMAPPED = 64,
};
enum TextureWrap { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR };

// One use of an image. Its texels are RGBA bytes or floats in a plain buffer, so that no device needs image support.
RECORD(TextureRecord) {
  Triple u_row;  // applied to (u, v, 1)
  uint wrap_u;
  Triple v_row;
  uint wrap_v;
  uint width, height, first_texel, flags;
  float4 channel_weights;
  Triple low;  // remapped, a texel gives (low + range texel) ^ power
  float power;
  Triple range;
  uint unused;
};
RECORD_SIZE(TextureRecord, 96);

END_RECORDS
