// Every shared record and the fields whose offsets the host and a device compare. A shift anywhere in a record moves
// one of these.
#pragma once

#include "shared/bvh_records.h"
#include "shared/frame_records.h"
#include "shared/geometry_records.h"
#include "shared/grid_records.h"
#include "shared/guide_records.h"
#include "shared/material_records.h"
#include "shared/medium_records.h"
#include "shared/mesh_records.h"
#include "shared/octree_records.h"
#include "shared/page_records.h"
#include "shared/texture_records.h"
#include "shared/volume_records.h"

// clang-format off
#define RECORD_FIELDS(FIELD) \
  FIELD(SphereRecord, radius) FIELD(SphereRecord, material) FIELD(SphereRecord, light) \
  FIELD(HugeSphereRecord, power) FIELD(ParticleSetRecord, first_light) \
  FIELD(QuadRecord, height) FIELD(QuadRecord, u_axis) FIELD(QuadRecord, v_offset) FIELD(QuadRecord, light) \
  FIELD(StickRecord, taper) FIELD(ShapeRecord, extent) FIELD(ShapeRecord, area) \
  FIELD(MaterialRecord, flags) FIELD(MaterialRecord, emission) FIELD(MaterialRecord, ior) \
  FIELD(MaterialRecord, roughness) FIELD(MaterialRecord, specular) FIELD(MaterialRecord, clearcoat_roughness) \
  FIELD(MaterialRecord, first_texture) FIELD(MaterialRecord, alpha_cutoff) \
  FIELD(TriangleRecord, part) FIELD(VertexRecord, normal) FIELD(VertexAttributeRecord, bitangent_sign) \
  FIELD(PartRecord, light_offset) FIELD(PartRecord, to_world) FIELD(TextureRecord, v_row) FIELD(TextureRecord, flags) \
  FIELD(BvhWideNode, links) FIELD(BvhWideTriangles, tags) FIELD(BvhWideSpheres, tags) FIELD(BvhCompactNode, links) \
  FIELD(BvhTriangleRow, tag) FIELD(BvhCompactSphere, tag) FIELD(BvhPlacement, instance) \
  FIELD(GridLevel, first_cell) FIELD(GridLevel, first_index) \
  FIELD(VoxelObjectRecord, root_shift) FIELD(VoxelObjectRecord, span_count) FIELD(VoxelSpanRecord, light) \
  FIELD(LightRecord, kind) FIELD(LightRecord, first) FIELD(LightRecord, spread) FIELD(LightRecord, primitive) \
  FIELD(LightNodeRecord, right_center) FIELD(LightNodeRecord, left_share) FIELD(LightNodeRecord, right) \
  FIELD(FacingRecord, depth) FIELD(BeamRecord, texture) FIELD(GlowNodeRecord, children) \
  FIELD(LightGroupRecord, light) FIELD(EmitterRecord, material) \
  FIELD(SunRecord, cone_height) FIELD(SunRecord, probability) \
  FIELD(EnvironmentRecord, probability) FIELD(EnvironmentRecord, z_axis) FIELD(EnvironmentRecord, rows) \
  FIELD(CameraRecord, aperture) FIELD(CameraRecord, filter) FIELD(CameraRecord, up) \
  FIELD(FrameRecord, environment) FIELD(FrameRecord, width) FIELD(FrameRecord, light_probability) \
  FIELD(FrameRecord, voxel_object_count) FIELD(FrameRecord, keeps_trails) \
  FIELD(MediumRecord, substance) FIELD(ViewScale, least) FIELD(CausticsRecord, only_epoch) \
  FIELD(PhotonSourceRecord, root) FIELD(PhotonSourceRecord, end_row) FIELD(PhotonRecord, odds) \
  FIELD(GuideCellRecord, light_cdf) FIELD(TrailRecord, traits) FIELD(FrameRecord, counts_scatterings) \
  FIELD(BrickRecord, page) FIELD(VolumeGridRecord, root_layer) FIELD(VolumeRecord, emits) FIELD(PagingRecord, mark_count)
// clang-format on
