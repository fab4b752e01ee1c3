// Every parameter and texture slot of a material. The host's Material, the JSON keys, the checkpoint's hash, the
// device's record and the kernels' accessors all come from these lists. docs/architecture.md shows how to add one.
#pragma once

// Add new ones at the end, which keeps the hashes of checkpoints, and the first two rows of the record as they are.
//
// A colour or a number is multiplied by the texture in its slot; a number by that channel of it. A switch reaches the
// kernels as a flag. The initial value, the types of material that take it as a JSON key (scene/material_parameters.h),
// and its range there are for the host alone.
// clang-format off
#define MATERIAL_PARAMETERS(COLOR, NUMBER, SWITCH)                                                                     \
  /*     name                        initial  types                     range      slot and channel */                 \
  COLOR( color,                      0.8,     all & ~mix,               0, 1,      color)                              \
  COLOR( emission,                   0,       all,                      0, 1e30,   emission)                           \
  NUMBER(ior,                        1.5,     glossy & ~conductor,      0.05, 20,  ior, 0)                             \
  /* Perceptual: the microfacets' alpha is its square. */                                                              \
  NUMBER(roughness,                  0,       glossy,                   0, 1,      roughness, 1)                       \
  NUMBER(metallic,                   0,       pbr | principled,         0, 1,      metallic, 2)                        \
  NUMBER(transmission,               0,       pbr | principled,         0, 1,      transmission, 0)                    \
  NUMBER(clearcoat,                  0,       pbr | principled,         0, 1,      clearcoat, 0)                       \
  NUMBER(clearcoat_roughness,        0,       pbr | principled,         0, 1,      clearcoat_roughness, 1)             \
  NUMBER(specular,                   1,       pbr,                      0, 1,      specular, 3)                        \
  /* Multiplies what glass and plastic reflect, and the head-on reflectance of pbr. */                                 \
  COLOR( specular_color,             1,       pbr | glass | plastic,    0, 1e30,   specular_color)                     \
  /* Transmitted light is not bent, and there is no inside. */                                                         \
  SWITCH(thin_walled,                false,   pbr | glass | principled)                                                \
  /* Inside a solid, per unit of length. */                                                                            \
  COLOR( absorption,                 0,       pbr | glass | principled, 0, 1e30,   none)                               \
  /* In the record, a negative cutoff stands for blending. */                                                          \
  SWITCH(alpha_mode,                 AlphaMode::opaque, all)                                                           \
  NUMBER(alpha,                      1,       all,                      0, 1,      alpha, 3)                           \
  NUMBER(alpha_cutoff,               0.5,     all,                      0, 1,      none, 0)                            \
  NUMBER(normal_scale,               1,       all & ~mix,               -100, 100, none, 0)                            \
  NUMBER(clearcoat_normal_scale,     1,       pbr,                      -100, 100, none, 0)                            \
  /* Otherwise the camera sees through a mesh's back, and only its front emits. */                                     \
  SWITCH(double_sided,               true,    nothing)                                                                 \
  /* The other side is black. Neither hides the surface. */                                                            \
  SWITCH(scattering_side,            Side::both, all & ~mix)                                                           \
  SWITCH(emitting_side,              Side::both, all)                                                                  \
  /* Along v, where `roughness` then holds along u. Negative: the same in both. */                                     \
  NUMBER(roughness_v,                -1,      glass | conductor | plastic, 0, 1,   roughness_v, 1)                     \
  SWITCH(microfacets,                Microfacets::ggx, glass | conductor | plastic)                                    \
  /* Gives back the light that microfacets and mapped normals lose. Mitsuba and pbrt do not. */                        \
  SWITCH(keeps_energy,               true,    all & ~mix)                                                              \
  /* A conductor's complex index of refraction. These make a perfect mirror. */                                        \
  COLOR( eta,                        0,       conductor,                0, 1e30,   eta)                                \
  COLOR( k,                          1,       conductor,                0, 1e30,   k)                                  \
  /* Each bounce inside a plastic's coat tints the light again. */                                                     \
  SWITCH(nonlinear,                  false,   plastic)                                                                 \
  COLOR( sheen_color,                0,       pbr | principled,         0, 1,      sheen_color)                        \
  NUMBER(sheen_roughness,            0,       pbr,                      0, 1,      sheen_roughness, 3)                 \
  NUMBER(sheen_tint,                 0,       principled,               0, 1,      sheen_tint, 0)                      \
  NUMBER(specular_tint,              0,       principled,               0, 1,      specular_tint, 0)                   \
  NUMBER(flatness,                   0,       principled,               0, 1,      flatness, 0)                        \
  NUMBER(anisotropy,                 0,       pbr | principled,         0, 1,      anisotropy, 2)                      \
  /* In degrees from the tangent, and from the texture in the slot anisotropy_direction. */                            \
  NUMBER(anisotropy_rotation,        0,       pbr,                      -1e6, 1e6, anisotropy_rotation, 0)             \
  NUMBER(iridescence,                0,       pbr,                      0, 1,      iridescence, 0)                     \
  NUMBER(iridescence_ior,            1.3,     pbr,                      1, 20,     iridescence_ior, 0)                 \
  /* In nanometres. */                                                                                                 \
  NUMBER(iridescence_thickness,      400,     pbr,                      0, 1e5,    iridescence_thickness, 1)           \
  /* The share of the diffuse light that leaves on the far side. */                                                    \
  NUMBER(diffuse_transmission,       0,       pbr | principled,         0, 1,      diffuse_transmission, 3)            \
  COLOR( diffuse_transmission_color, 1,       pbr,                      0, 1,      diffuse_transmission_color)         \
  /* The height, in the scene's units, of white in the slot `bump`. */                                                 \
  NUMBER(bump_scale,                 1,       all & ~mix,               -1e30, 1e30, none, 0)                          \
  /* The share of the second of a mix's parts. Mixed by side, that is the one that is seen from behind. */             \
  NUMBER(amount,                     0.5,     mix,                      0, 1,      amount, 0)                          \
  SWITCH(by_side,                    false,   mix)                                                                     \
  /* Otherwise `ior` is relative to whatever lies outside, and media are stated, as Mitsuba and pbrt have it. */       \
  SWITCH(nests,                      true,    all)                                                              \
  /* What the camera makes of it. Light meets it as it does any other. */                                              \
  SWITCH(visibility,                 Visibility::seen, all)

// With whether its texels are sRGB. Channels are those of glTF, and normals are in tangent space. Add new ones at the
// end. As in glTF, metallic_roughness serves for those two parameters, and the colour's alpha for `alpha`, where their
// own slots are empty.
#define TEXTURE_SLOTS(SLOT)                 \
  SLOT(color, true)                         \
  SLOT(emission, true)                      \
  SLOT(metallic_roughness, false)           \
  SLOT(normal, false)                       \
  SLOT(transmission, false)                 \
  SLOT(specular, false)                     \
  SLOT(specular_color, true)                \
  SLOT(clearcoat, false)                    \
  SLOT(clearcoat_roughness, false)          \
  SLOT(clearcoat_normal, false)             \
  SLOT(roughness, false)                    \
  SLOT(metallic, false)                     \
  SLOT(alpha, false)                        \
  SLOT(bump, false)                         \
  SLOT(amount, false)                       \
  SLOT(ior, false)                          \
  SLOT(roughness_v, false)                  \
  SLOT(eta, false)                          \
  SLOT(k, false)                            \
  SLOT(sheen_color, true)                   \
  SLOT(sheen_roughness, false)              \
  SLOT(sheen_tint, false)                   \
  SLOT(specular_tint, false)                \
  SLOT(flatness, false)                     \
  SLOT(anisotropy, false)                   \
  SLOT(anisotropy_direction, false)         \
  SLOT(anisotropy_rotation, false)          \
  SLOT(iridescence, false)                  \
  SLOT(iridescence_ior, false)              \
  SLOT(iridescence_thickness, false)        \
  SLOT(diffuse_transmission, false)         \
  SLOT(diffuse_transmission_color, true)
// clang-format on

// For a part of MATERIAL_PARAMETERS that a use has no need of. OpenCL C 1.2 has no variadic macros.
#define SKIP_COLOR(name, initial, types, lowest, highest, slot)
#define SKIP_SWITCH(name, initial, types)
