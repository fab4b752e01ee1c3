// Goes through the list of shared/material_parameters.h, for code that treats all parameters alike.
#pragma once

#include <string_view>

#include "scene/material.h"

namespace raykiln {

// Sets of the types of material, by the names that the list uses.
namespace material_types {

constexpr uint32_t bit_of(MaterialType type) { return 1u << uint32_t(type); }

constexpr uint32_t nothing = 0, all = ~nothing, glass = bit_of(MaterialType::glass), pbr = bit_of(MaterialType::pbr),
                   conductor = bit_of(MaterialType::conductor), plastic = bit_of(MaterialType::plastic),
                   principled = bit_of(MaterialType::principled), mix = bit_of(MaterialType::mix),
                   glossy = glass | pbr | conductor | plastic | principled;

}  // namespace material_types

struct MaterialParameter {
  std::string_view name;
  uint32_t json_types = material_types::nothing;
  double lowest = 0, highest = 0;
  TextureSlot slot = TextureSlot::none;

  bool is_json_key_of(MaterialType type) const { return (json_types & material_types::bit_of(type)) != 0; }
};

// Calls visit(parameter, pointer to its member of Material) for each, in order.
template <class Visit>
void for_each_material_parameter(Visit&& visit) {
  using namespace material_types;
#define VISIT_COLOR(name, initial, types, lowest, highest, slot) \
  visit(MaterialParameter{#name, types, lowest, highest, TextureSlot::slot}, &Material::name);
#define VISIT_NUMBER(name, initial, types, lowest, highest, slot, channel) \
  VISIT_COLOR(name, initial, types, lowest, highest, slot)
#define VISIT_SWITCH(name, initial, types) visit(MaterialParameter{#name, types}, &Material::name);
  MATERIAL_PARAMETERS(VISIT_COLOR, VISIT_NUMBER, VISIT_SWITCH)
#undef VISIT_COLOR
#undef VISIT_NUMBER
#undef VISIT_SWITCH
}

struct TextureSlotInfo {
  std::string_view name;
  bool is_srgb;
};

// In the order of TextureSlot.
constexpr TextureSlotInfo texture_slots[] = {
#define DESCRIBE(name, is_srgb) {#name, is_srgb},
    TEXTURE_SLOTS(DESCRIBE)
#undef DESCRIBE
};

}  // namespace raykiln
