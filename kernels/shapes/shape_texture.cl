// Lets the textures and alpha of any primitive but a triangle be looked up as a triangle's are, before it is shaded.
#include "shapes/surface.cl"

typedef struct {
  Uint material;
  Vec2 uv;
} ShapeTexturing;

INLINE Uint shape_material(const Scene* scene, Uint primitive, Mask lanes) {
  return material_of(scene, (Hit){.primitive = primitive, .instance = NO_INDEX}, lanes);
}

INLINE ShapeTexturing shape_texturing(const Scene* scene, Uint primitive, Vec3 position, Mask lanes) {
  ShapeTexturing texturing = {shape_material(scene, primitive, lanes), {0.0f, 0.0f}};
  if (HAS_SHAPE_TEXTURES) texturing.uv = mapping_at(scene, primitive, position, lanes).uv;
  return texturing;
}

INLINE MeshPoint textured_point(const Scene* scene, const ShapeTexturing* texturing, uint lane) {
  return (MeshPoint){scene->materials + uint_at(texturing->material, lane),
                     (float2)(float_at(texturing->uv.x, lane), float_at(texturing->uv.y, lane)).xyxy, 1.0f};
}
