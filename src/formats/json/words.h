// The words of a JSON scene beyond those of its materials, which its reader and its writer share.
#pragma once

#include "formats/document.h"
#include "formats/json/material_words.h"
#include "formats/json/node.h"

namespace raykiln {

template <>
inline const Words<LightType> words_for<LightType> = {{"point", LightType::point},
                                                      {"spot", LightType::spot},
                                                      {"directional", LightType::directional},
                                                      {"projector", LightType::projector}};
template <>
inline const Words<Falloff> words_for<Falloff> = {{"quadratic", Falloff::quadratic},
                                                  {"linear", Falloff::linear},
                                                  {"smooth", Falloff::smooth},
                                                  {"quartic", Falloff::quartic}};
template <>
inline const Words<CylinderEnds> words_for<CylinderEnds> = {
    {"open", CylinderEnds::open}, {"capped", CylinderEnds::capped}, {"round", CylinderEnds::round}};
template <>
inline const Words<Shading> words_for<Shading> = {
    {"as_given", Shading::as_given}, {"smooth", Shading::smooth}, {"flat", Shading::flat}};
template <>
inline const Words<MapLayout> words_for<MapLayout> = {{"lat_long", MapLayout::lat_long},
                                                      {"pole_to_pole", MapLayout::pole_to_pole},
                                                      {"equal_area", MapLayout::equal_area}};
template <>
inline const Words<GridEdge> words_for<GridEdge> = {
    {"sharp", GridEdge::sharp}, {"fading", GridEdge::fading}, {"cut", GridEdge::cut}, {"clamped", GridEdge::clamped}};

template <class Enum>
Enum word_or(const Node& object, std::string_view key, Enum fallback) {
  const auto node = object.find(key);
  return node ? node->choice(words_for<Enum>) : fallback;
}

constexpr std::pair<std::string_view, bool MeshChanges::*> mesh_switches[] = {
    {"reverse_corners", &MeshChanges::reverses_corners},
    {"faces_follow_normals", &MeshChanges::faces_follow_normals},
    {"flip_faces", &MeshChanges::flips_faces},
    {"flip_v", &MeshChanges::flips_v},
    {"linear_colors", &MeshChanges::linear_colors}};

}  // namespace raykiln
