// Attributes and textures at a point of a triangle, for one lane. A triangle's primitive is its index.
#include "math/texture.cl"
#include "shapes/scene.cl"

typedef struct {
  const __global MaterialRecord* material;
  float4 uvs, color;
} MeshPoint;

INLINE float4 vertex_color(const __global VertexAttributeRecord* vertex) {
  const uint4 packed =
      (uint4)(vertex->red_green, vertex->red_green >> 16, vertex->blue_alpha, vertex->blue_alpha >> 16);
  return convert_float4(as_int4(packed & 0xffffu)) * (1.0f / 65535);
}

INLINE const __global PartRecord* part_of(const Scene* scene, uint primitive, uint instance) {
  return scene->parts + (instance != NO_INDEX ? instance : scene->triangles[primitive].part);
}

// u and v are the weights of the second and third vertex.
INLINE MeshPoint mesh_point(const Scene* scene, uint primitive, uint instance, float u, float v) {
  const __global PartRecord* part = part_of(scene, primitive, instance);
  MeshPoint point = {scene->materials + part->material, 0.0f, 1.0f};
  if (!(part->flags & PART_HAS_ATTRIBUTES)) return point;
  const TriangleRecord triangle = scene->triangles[primitive];
  const __global VertexAttributeRecord* a = scene->vertex_attributes + (triangle.vertices[0] + part->attribute_offset);
  const __global VertexAttributeRecord* b = scene->vertex_attributes + (triangle.vertices[1] + part->attribute_offset);
  const __global VertexAttributeRecord* c = scene->vertex_attributes + (triangle.vertices[2] + part->attribute_offset);
  const float w = 1.0f - u - v;
  point.uvs = a->uvs * w + b->uvs * u + c->uvs * v;
  if (part->flags & PART_HAS_COLORS) point.color = vertex_color(a) * w + vertex_color(b) * u + vertex_color(c) * v;
  return point;
}

INLINE Textures textures_of(const Scene* scene) {
  return (Textures){scene->textures, scene->texels, scene->srgb_table};
}

// A material's textures are stored in the order of the slots that it fills.
INLINE uint texture_in_slot(const __global MaterialRecord* material, uint slot) {
  return material->first_texture + popcount(material->slots & (SLOT_BIT(slot) - 1u));
}

// White where the slot is empty.
INLINE float4 slot_value(const Scene* scene, MeshPoint point, uint slot) {
  if (!(point.material->slots & SLOT_BIT(slot))) return 1.0f;
  return look_up_texture(textures_of(scene), texture_in_slot(point.material, slot), point.uvs, point.color);
}

// The chance that a ray stops here.
INLINE float opacity_at(const Scene* scene, MeshPoint point) {
  const __global MaterialRecord* material = point.material;
  if (!(material->flags & MATERIAL_CUTOUT)) return 1.0f;
  const uint slot = HAS_RICH_TEXTURES && material->slots & SLOT_BIT(SLOT_alpha) ? SLOT_alpha : SLOT_color;
  const float of_vertices = material->flags & MATERIAL_NO_VERTEX_COLORS ? 1.0f : point.color.w;
  const float alpha = material->alpha * of_vertices * slot_value(scene, point, slot).w;
  return material->alpha_cutoff < 0.0f ? alpha : alpha >= material->alpha_cutoff ? 1.0f : 0.0f;
}
