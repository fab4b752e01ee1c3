// Goes through the list of shared/material_parameters.h, for code that treats all parameters alike.
#pragma once

#include <string_view>

#include "scene/material.h"

namespace raykiln {

struct MaterialParameter {
  enum Types { no_type, only_pbr, glass_and_pbr, any_type };

  std::string_view name;
  Types json_types = no_type;
  double lowest = 0, highest = 0;
  TextureSlot slot = TextureSlot::none;

  bool is_json_key_of(MaterialType type) const {
    return json_types >= (type == MaterialType::pbr     ? only_pbr
                          : type == MaterialType::glass ? glass_and_pbr
                                                        : any_type);
  }
};

// Calls visit(parameter, pointer to its member of Material) for each, in order.
template <class Visit>
void for_each_material_parameter(Visit&& visit) {
#define VISIT_COLOR(name, initial, types, lowest, highest, slot) \
  visit(MaterialParameter{#name, MaterialParameter::types, lowest, highest, TextureSlot::slot}, &Material::name);
#define VISIT_NUMBER(name, initial, types, lowest, highest, slot, channel) \
  VISIT_COLOR(name, initial, types, lowest, highest, slot)
#define VISIT_SWITCH(name, initial, types) visit(MaterialParameter{#name, MaterialParameter::types}, &Material::name);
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
