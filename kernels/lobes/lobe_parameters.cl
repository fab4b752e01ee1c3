// What each kind of glossy material needs of its parameters at a point. `grain` is the tangent in the shading basis.
#include "lobes/faceted.cl"
#include "lobes/material.cl"
#include "lobes/pbr.cl"
#include "lobes/principled.cl"

#define LAYER_OF(field) as_Uint(material_word(scene, point->material, WORD_OF(field)))

INLINE PbrParameters pbr_parameters(const Scene* scene, const Surface* surface, const Material* material,
                                    Vec3 coat_normal, Vec2 grain) {
  const MaterialPoint* point = &material->point;
  return (PbrParameters){
      .color = material->color,
      .specular_color = specular_color_at(scene, point),
      .roughness = roughness_at(scene, point),
      .metallic = metallic_at(scene, point),
      .transmission = transmission_at(scene, point),
      .specular = specular_at(scene, point),
      .ior = material->ior,
      .clearcoat = clearcoat_at(scene, point),
      .clearcoat_roughness = clearcoat_roughness_at(scene, point),
      .clearcoat_normal = coat_normal,
      .anisotropy = HAS_ANISOTROPY ? anisotropy_at(scene, point) : (Float)0.0f,
      .grain = grain,
      .sheen_color = HAS_SHEEN ? sheen_color_at(scene, point) : splat(0.0f),
      .diffuse_transmission_color =
          HAS_DIFFUSE_TRANSMISSION ? diffuse_transmission_color_at(scene, point) : splat(0.0f),
      .sheen_roughness = HAS_SHEEN ? sheen_roughness_at(scene, point) : (Float)0.0f,
      .diffuse_transmission = HAS_DIFFUSE_TRANSMISSION ? diffuse_transmission_at(scene, point) : (Float)0.0f,
      .iridescence = HAS_IRIDESCENCE ? iridescence_at(scene, point) : (Float)0.0f,
      .iridescence_ior = HAS_IRIDESCENCE ? iridescence_ior_at(scene, point) : (Float)0.0f,
      .iridescence_thickness = HAS_IRIDESCENCE ? iridescence_thickness_at(scene, point) : (Float)0.0f,
      .thin_walled = has_flag(material->flags, MATERIAL_THIN_WALLED),
      .is_clear_wall = has_flag(material->flags, MATERIAL_CLEAR_WALL),
      .outside = surface->outside,
      .refraction_layer = has_flag(material->flags, MATERIAL_PBR) ? LAYER_OF(albedo_layer) : (Uint)NO_INDEX,
      .sheen_layer = LAYER_OF(sheen_layer)};
}

INLINE FacetedParameters faceted_parameters(const Scene* scene, const Surface* surface, const Material* material,
                                            Vec2 grain) {
  const MaterialPoint* point = &material->point;
  const Float roughness = roughness_at(scene, point);
  const Mask is_anisotropic = HAS_ANISOTROPY ? has_flag(material->flags, MATERIAL_ANISOTROPIC) : NO_LANES;
  return (FacetedParameters){.flags = material->flags,
                             .color = material->color,
                             .specular_color = specular_color_at(scene, point),
                             .eta = eta_at(scene, point),
                             .k = k_at(scene, point),
                             .ior = material->ior,
                             .roughness = roughness,
                             .roughness_across = is_anisotropic ? roughness_v_at(scene, point) : roughness,
                             .grain = grain,
                             .outside = surface->outside,
                             .albedo_layer = LAYER_OF(albedo_layer)};
}

INLINE PrincipledParameters principled_parameters(const Scene* scene, const Surface* surface, const Material* material,
                                                  Vec2 grain) {
  const MaterialPoint* point = &material->point;
  return (PrincipledParameters){.color = material->color,
                                .sheen_color = sheen_color_at(scene, point),
                                .roughness = roughness_at(scene, point),
                                .anisotropy = anisotropy_at(scene, point),
                                .metallic = metallic_at(scene, point),
                                .transmission = transmission_at(scene, point),
                                .ior = material->ior,
                                .specular_tint = specular_tint_at(scene, point),
                                .sheen_tint = sheen_tint_at(scene, point),
                                .flatness = flatness_at(scene, point),
                                .clearcoat = clearcoat_at(scene, point),
                                .clearcoat_roughness = clearcoat_roughness_at(scene, point),
                                .diffuse_transmission = diffuse_transmission_at(scene, point),
                                .grain = grain,
                                .thin_walled = has_flag(material->flags, MATERIAL_THIN_WALLED),
                                .inside = has_flag(material->flags, MATERIAL_SOLID) & !surface->outside};
}
