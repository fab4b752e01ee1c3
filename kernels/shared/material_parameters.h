// Every parameter and texture slot of a material. The host's Material, the JSON keys, the checkpoint's hash, the
// device's record and the kernels' accessors all come from these lists. docs/architecture.md shows how to add one.
#pragma once

// Add new ones at the end, which keeps the hashes of checkpoints, and the first two rows of the record as they are.
//
// A colour or a number is multiplied by that channel of the texture in its slot. A switch reaches the kernels as a
// flag. The initial value, the types of JSON material that take it as a key, and its range there are for the host
// alone.
// clang-format off
#define MATERIAL_PARAMETERS(COLOR, NUMBER, SWITCH)                                                        \
  /*     name                    initial  JSON types      range      slot and channel */                 \
  COLOR( color,                  0.8,     any_type,       0, 1,      color)                              \
  COLOR( emission,               0,       any_type,       0, 1e30,   emission)                           \
  NUMBER(ior,                    1.5,     glass_and_pbr,  0.05, 20,  none, 0)                            \
  /* Perceptual: GGX's alpha is its square. */                                                           \
  NUMBER(roughness,              0,       glass_and_pbr,  0, 1,      metallic_roughness, 1)              \
  NUMBER(metallic,               0,       only_pbr,       0, 1,      metallic_roughness, 2)              \
  NUMBER(transmission,           0,       only_pbr,       0, 1,      transmission, 0)                    \
  NUMBER(clearcoat,              0,       only_pbr,       0, 1,      clearcoat, 0)                       \
  NUMBER(clearcoat_roughness,    0,       only_pbr,       0, 1,      clearcoat_roughness, 1)             \
  NUMBER(specular,               1,       only_pbr,       0, 1,      specular, 3)                        \
  COLOR( specular_color,         1,       no_type,        0, 1e30,   specular_color)                     \
  /* Transmitted light is not bent, and there is no inside. */                                           \
  SWITCH(thin_walled,            false,   only_pbr)                                                      \
  /* Inside a solid, per unit of length. */                                                              \
  COLOR( absorption,             0,       no_type,        0, 1e30,   none)                               \
  /* Alpha works only on meshes. In the record, a negative cutoff stands for blending. */                \
  SWITCH(alpha_mode,             AlphaMode::opaque, no_type)                                             \
  NUMBER(alpha,                  1,       no_type,        0, 1,      color, 3)                           \
  NUMBER(alpha_cutoff,           0.5,     no_type,        0, 1,      none, 0)                            \
  NUMBER(normal_scale,           1,       any_type,       -100, 100, none, 0)                            \
  NUMBER(clearcoat_normal_scale, 1,       no_type,        -100, 100, none, 0)                            \
  /* Otherwise the camera sees through a mesh's back, and only its front emits. */                       \
  SWITCH(double_sided,           true,    no_type)

// With whether its texels are sRGB. Channels are those of glTF, and normals are in tangent space. There is room for 15.
#define TEXTURE_SLOTS(SLOT)         \
  SLOT(color, true)                 \
  SLOT(emission, true)              \
  SLOT(metallic_roughness, false)   \
  SLOT(normal, false)               \
  SLOT(transmission, false)         \
  SLOT(specular, false)             \
  SLOT(specular_color, true)        \
  SLOT(clearcoat, false)            \
  SLOT(clearcoat_roughness, false)  \
  SLOT(clearcoat_normal, false)
// clang-format on

// For a part of MATERIAL_PARAMETERS that a use has no need of. OpenCL C 1.2 has no variadic macros.
#define SKIP_SWITCH(name, initial, types)
