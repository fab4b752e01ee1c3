#include "formats/gltf/extensions.h"

#include <climits>

#include "core/built_with.h"

namespace raykiln::gltf {

std::string_view missing_library(std::string_view extension_name) {
  if (!built_with::draco && extension_name == "KHR_draco_mesh_compression") return "Draco";
  if (!built_with::meshopt && extension_name == "EXT_meshopt_compression") return "meshoptimizer";
  if (!built_with::webp && extension_name == "EXT_texture_webp") return "libwebp";
  return {};
}

bool is_supported(std::string_view extension_name) {
  constexpr std::string_view supported[] = {"EXT_mesh_gpu_instancing",
                                            "EXT_meshopt_compression",
                                            "EXT_texture_webp",
                                            "KHR_draco_mesh_compression",
                                            "KHR_lights_punctual",
                                            "KHR_materials_anisotropy",
                                            "KHR_materials_clearcoat",
                                            "KHR_materials_diffuse_transmission",
                                            "KHR_materials_emissive_strength",
                                            "KHR_materials_ior",
                                            "KHR_materials_iridescence",
                                            "KHR_materials_pbrSpecularGlossiness",
                                            "KHR_materials_sheen",
                                            "KHR_materials_specular",
                                            "KHR_materials_transmission",
                                            "KHR_materials_unlit",
                                            "KHR_materials_variants",
                                            "KHR_materials_volume",
                                            "KHR_mesh_quantization",
                                            "KHR_node_visibility",
                                            "KHR_texture_transform"};
  return std::ranges::count(supported, extension_name) > 0 && missing_library(extension_name).empty();
}

const tinygltf::Value& Properties::member(const std::string& key) const {
  static const tinygltf::Value absent;
  return value_ != nullptr ? value_->Get(key) : absent;
}

std::vector<Properties> Properties::objects(const std::string& key) const {
  std::vector<Properties> items;
  for (size_t i = 0; i < member(key).ArrayLen(); i++) items.emplace_back(member(key).Get(int(i)));
  return items;
}

bool Properties::lists(const std::string& key, double number) const {
  for (int i = 0; size_t(i) < member(key).ArrayLen(); i++)
    if (number_at(key, i, NAN) == number) return true;
  return false;
}

double Properties::number(const std::string& key, double fallback) const {
  return member(key).IsNumber() ? member(key).GetNumberAsDouble() : fallback;
}

double Properties::number_at(const std::string& key, int place, double fallback) const {
  const tinygltf::Value& values = member(key);
  return size_t(place) < values.ArrayLen() && values.Get(place).IsNumber() ? values.Get(place).GetNumberAsDouble()
                                                                           : fallback;
}

bool Properties::flag(const std::string& key, bool fallback) const {
  return member(key).IsBool() ? member(key).Get<bool>() : fallback;
}

int Properties::index(const std::string& key, int fallback) const {
  return int(std::clamp<double>(number(key, fallback), INT_MIN, INT_MAX));
}

// tinygltf wraps sizes from 2 to 4 GiB round to negative numbers.
size_t Properties::size(const std::string& key) const { return uint32_t(index(key, 0)); }

std::string Properties::text(const std::string& key) const {
  return member(key).IsString() ? member(key).Get<std::string>() : "";
}

Vec3 Properties::vector(const std::string& key, Vec3 fallback) const {
  for (int i = 0; i < 3; i++) fallback[i] = number_at(key, i, fallback[i]);
  return fallback;
}

std::map<std::string, int> Properties::indices(const std::string& key) const {
  std::map<std::string, int> result;
  for (const std::string& name : member(key).Keys()) result[name] = object(key).index(name);
  return result;
}

}  // namespace raykiln::gltf
