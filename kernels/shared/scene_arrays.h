// Every array of a packed scene. The host's fields, its uploads and the kernels' parameters all come from this list.
#pragma once

#define SCENE_ARRAYS(ARRAY) WORLD_ARRAYS(ARRAY) PAGED_ARRAYS(ARRAY) ENVIRONMENT_ARRAYS(ARRAY) LEARNED_ARRAYS(ARRAY)

#define WORLD_ARRAYS(ARRAY)                       \
  ARRAY(SphereRecord, spheres)                    \
  ARRAY(HugeSphereRecord, huge_spheres)           \
  ARRAY(Ball, balls)                              \
  ARRAY(uint, particle_colors)                    \
  ARRAY(uint, particle_lights)                    \
  ARRAY(ParticleSetRecord, particle_sets)         \
  ARRAY(StickRecord, sticks)                      \
  ARRAY(QuadRecord, quads)                        \
  ARRAY(ShapeRecord, shapes)                      \
  ARRAY(float4, bvh)                              \
  ARRAY(float4, grid_triangles)                   \
  ARRAY(GridLevel, grid_levels)                   \
  ARRAY(uint, grid_cells)                         \
  ARRAY(uint, grid_items)                         \
  ARRAY(float4, grid_balls)                       \
  ARRAY(uchar, grid_clearances)                   \
  ARRAY(TriangleRecord, triangles)                \
  ARRAY(VertexRecord, vertices)                   \
  ARRAY(VertexAttributeRecord, vertex_attributes) \
  ARRAY(PartRecord, parts)                        \
  ARRAY(VoxelObjectRecord, voxel_objects)         \
  ARRAY(uint, voxel_paints)                       \
  ARRAY(VoxelSpanRecord, voxel_spans)             \
  ARRAY(TextureRecord, textures)                  \
  ARRAY(uint, texels)                             \
  ARRAY(float, srgb_table)                        \
  ARRAY(uint, triangle_lights)                    \
  ARRAY(MaterialRecord, materials)                \
  ARRAY(MediumRecord, media)                      \
  ARRAY(VolumeRecord, volumes)                    \
  ARRAY(uint, volume_nodes)                       \
  ARRAY(BrickRecord, volume_bricks)               \
  ARRAY(float4, albedo_table)                     \
  ARRAY(LightRecord, lights)                      \
  ARRAY(LightNodeRecord, light_nodes)             \
  ARRAY(FacingRecord, light_facings)              \
  ARRAY(BeamRecord, beams)                        \
  ARRAY(GlowNodeRecord, glow_nodes)               \
  ARRAY(LightGroupRecord, light_groups)           \
  ARRAY(LightNodeRecord, emitter_nodes)           \
  ARRAY(EmitterRecord, emitters)                  \
  ARRAY(SunRecord, suns)

// Where these do not fit the device, both are the pool of shared/page_records.h.
#define PAGED_ARRAYS(ARRAY) \
  ARRAY(uint, voxel_pool)   \
  ARRAY(uint, volume_pages)

#define ENVIRONMENT_ARRAYS(ARRAY)   \
  ARRAY(float4, environment_texels) \
  ARRAY(float, environment_cdf)

// Made on the device while a picture is rendered.
#define LEARNED_ARRAYS(ARRAY)               \
  ARRAY(PhotonSourceRecord, photon_sources) \
  ARRAY(GlowNodeRecord, photon_aims)        \
  ARRAY(uint, lamp_media)                   \
  ARRAY(PhotonRecord, photons)              \
  ARRAY(uint, photon_slots)                 \
  ARRAY(uint, photon_marks)                 \
  ARRAY(uint, guide_keys)                   \
  ARRAY(GuideCellRecord, guide_cells)       \
  ARRAY(float, guide_worths)
