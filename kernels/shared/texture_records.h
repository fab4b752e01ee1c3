#pragma once

#include "shared/record.h"

BEGIN_RECORDS

// In the order of TextureSlot on the host.
enum MaterialSlot {
  SLOT_COLOR,
  SLOT_EMISSION,
  SLOT_METALLIC_ROUGHNESS,
  SLOT_NORMAL,
  SLOT_TRANSMISSION,
  SLOT_SPECULAR,
  SLOT_SPECULAR_COLOR,
  SLOT_CLEARCOAT,
  SLOT_CLEARCOAT_ROUGHNESS,
  SLOT_CLEARCOAT_NORMAL,
  SLOT_COUNT
};

enum TextureFlag { TEXTURE_SRGB = 1, TEXTURE_NEAREST = 2, TEXTURE_SECOND_UV = 4 };
enum TextureWrap { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR };

// One use of an image. Its texels are RGBA bytes in a plain buffer, so that no device needs image support.
RECORD(TextureRecord) {
  Triple u_row;  // applied to (u, v, 1)
  uint wrap_u;
  Triple v_row;
  uint wrap_v;
  uint width, height, first_texel, flags;
};
RECORD_SIZE(TextureRecord, 48);

END_RECORDS
