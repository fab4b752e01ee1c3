#pragma once

#include "shared/material_parameters.h"
#include "shared/record.h"

BEGIN_RECORDS

// A material without any of the four kinds absorbs everything.
enum MaterialFlag {
  MATERIAL_DIFFUSE = 1,
  MATERIAL_MIRROR = 2,
  MATERIAL_GLASS = 4,  // smooth; rough glass is the transmission lobe of MATERIAL_PBR alone
  MATERIAL_PBR = 8,
  MATERIAL_SCATTERS = 15,
  MATERIAL_EMITS = 16,
  MATERIAL_THIN_WALLED = 32,
  MATERIAL_ABSORBS = 64,
  MATERIAL_UNLIT = 128,      // it emits its colour
  MATERIAL_ONE_SIDED = 256,  // the camera sees through the back, and only the front emits
  MATERIAL_CUTOUT = 512,     // it has alpha
  MATERIAL_NORMALS_ON_SECOND_UV = 1024,
  MATERIAL_SOLID = 2048,  // light can enter it
};

// The flag that says that a MaterialSlot holds a texture.
#define MATERIAL_SLOT(slot) (0x10000u << (slot))
#define MATERIAL_ANY_SLOT 0xffff0000u

#define RECORD_COLOR(name, initial, types, lowest, highest, slot) Triple name;
#define RECORD_NUMBER(name, initial, types, lowest, highest, slot, channel) float name;

// Its size follows from the list, and its alignment pads it to whole rows.
RECORD(MaterialRecord) {
  uint flags;
  MATERIAL_PARAMETERS(RECORD_COLOR, RECORD_NUMBER, SKIP_SWITCH)
  uint first_texture;
  uint refraction_layer;  // of the albedo table, for entering; the next is for leaving. NO_INDEX: no compensation
};

// The share of light that one scattering off GGX microfacets returns, over (sqrt(cos), roughness). Each cell is one
// row that holds its four corners.
enum AlbedoTable {
  ALBEDO_CELLS = 31,            // along each axis
  ALBEDO_LAYER_MIRROR = 0,      // for a Fresnel factor of 1
  ALBEDO_LAYER_SCHLICK = 1,     // for a Fresnel factor of (1 - cos)^5
  ALBEDO_LAYER_REFRACTION = 2,  // the first of a pair for each index of refraction
};

// A glossy surface loses light only where sqrt(cos) is near its roughness, so this share of the columns crowds there.
#define ALBEDO_GRAZING_SHARE 0.375f

// Narrower lobes would outrun the precision of a direction, and look no different.
#define MIN_GGX_ALPHA 1e-3f

END_RECORDS
