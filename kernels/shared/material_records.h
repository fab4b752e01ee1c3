#pragma once

#include "shared/material_parameters.h"
#include "shared/record.h"

BEGIN_RECORDS

// A material without any of the kinds in MATERIAL_SCATTERS absorbs everything.
enum MaterialFlag {
  MATERIAL_DIFFUSE = 1 << 0,
  MATERIAL_MIRROR = 1 << 1,
  MATERIAL_GLASS = 1 << 2,  // smooth, solid, and with a white reflection
  MATERIAL_PBR = 1 << 3,    // its transmission lobe also serves for plain rough glass
  MATERIAL_CONDUCTOR = 1 << 4,
  MATERIAL_PLASTIC = 1 << 5,
  MATERIAL_DIELECTRIC = 1 << 6,  // any other glass
  MATERIAL_PRINCIPLED = 1 << 7,
  MATERIAL_FACETED = MATERIAL_CONDUCTOR | MATERIAL_PLASTIC | MATERIAL_DIELECTRIC,
  MATERIAL_SCATTERS = (1 << 8) - 1,

  MATERIAL_MIX = 1 << 8,
  MATERIAL_BY_SIDE = 1 << 9,
  MATERIAL_THIN_WALLED = 1 << 10,
  MATERIAL_SOLID = 1 << 11,  // light can enter it
  MATERIAL_ABSORBS = 1 << 12,
  MATERIAL_BECKMANN = 1 << 13,
  MATERIAL_NONLINEAR = 1 << 14,
  MATERIAL_ANISOTROPIC = 1 << 15,
  MATERIAL_BLACK_FRONT = 1 << 16,  // that side scatters nothing
  MATERIAL_BLACK_BACK = 1 << 17,

  MATERIAL_EMITS = 1 << 18,
  MATERIAL_UNLIT = 1 << 19,       // it emits its colour
  MATERIAL_DARK_FRONT = 1 << 20,  // that side emits nothing
  MATERIAL_DARK_BACK = 1 << 21,
  MATERIAL_EMISSION_TEXTURE = 1 << 22,

  MATERIAL_ONE_SIDED = 1 << 23,  // the camera sees through the back
  MATERIAL_CUTOUT = 1 << 24,     // it has alpha
  MATERIAL_NEEDS_UVS = 1 << 25,
  MATERIAL_NORMALS_ON_SECOND_UV = 1 << 26,
  MATERIAL_NO_VERTEX_COLORS = 1 << 27,
  MATERIAL_LOSSY_MAP = 1 << 28,  // light is lost that its normal or bump map sends astray

  MATERIAL_NESTS = 1 << 29,                                   // it has a medium
  MATERIAL_CLEAR_WALL = 1 << 30,                              // shadow rays may pass it
  MATERIAL_INVISIBLE = MATERIAL_GLASS | MATERIAL_CLEAR_WALL,  // both together
};

enum MaterialVisibility { VISIBILITY_SEEN, VISIBILITY_HIDDEN, VISIBILITY_CATCHER };

#define SLOT_BIT(slot) (1u << (slot))

#define RECORD_COLOR(name, initial, types, lowest, highest, slot) Triple name;
#define RECORD_NUMBER(name, initial, types, lowest, highest, slot, channel) float name;

// Its size follows from the list, and its alignment pads it to whole rows.
RECORD(MaterialRecord) {
  uint flags;
  MATERIAL_PARAMETERS(RECORD_COLOR, RECORD_NUMBER, SKIP_SWITCH)
  uint slots;  // the SLOT_BIT of each that holds a texture
  uint first_texture;
  uint albedo_layer;  // of the albedo table, as its kind has them; NO_INDEX where the lost light is not given back
  uint sheen_layer;
  uint medium;
  uint parts[2];
  uint visibility;
};

// The share of light that one scattering off microfacets returns, over (sqrt(cos), roughness). Each cell is one row
// that holds its four corners. A solid has two layers, for entering and for leaving. So has a plastic: for what its
// coat lets in, and for what the coat keeps in of diffuse light.
enum AlbedoTable {
  ALBEDO_CELLS = 31,         // along each axis
  ALBEDO_LAYER_MIRROR = 0,   // GGX, for a Fresnel factor of 1
  ALBEDO_LAYER_SCHLICK = 1,  // GGX, for a Fresnel factor of (1 - cos)^5
  ALBEDO_FIXED_LAYERS = 2,
};

// A glossy surface loses light only where sqrt(cos) is near its roughness, so this share of the columns crowds there.
#define ALBEDO_GRAZING_SHARE 0.375f

// Narrower lobes would outrun the precision of a direction, and look no different.
#define MIN_ALPHA 1e-3f
#define MIN_SHEEN_ROUGHNESS 0.07f

// A thin wall that is no rougher bends light by about a tenth of a degree, so light goes straight through it.
#define CLEAR_ROUGHNESS 0.05f

// Rougher surfaces cast no caustics: they spread light so widely that sampling lights from them is smooth enough.
#define ROUGHEST_COAT_THAT_CASTS 0.25f
#define ROUGHEST_METAL_THAT_CASTS 0.35f
#define ROUGHEST_GLASS_THAT_CASTS 0.6f

END_RECORDS
