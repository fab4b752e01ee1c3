#include "formats/assimp/converter/material_converter.h"

#include <assimp/commonMetaData.h>

#include <algorithm>
#include <cmath>
#include <optional>

namespace raykiln {
namespace {

using nlohmann::json;

// A height of 0 marks a whole image file. Bare pixels become a TGA file, which has them in the same order.
size_t add_embedded_image(GlbBuilder& glb, const aiTexture& texture) {
  if (texture.mHeight == 0) return glb.add_view(texture.pcData, texture.mWidth);
  constexpr char true_color = 2, bits = 32, from_the_top = 0x28;
  constexpr size_t size_offset = 12;
  std::string file(size_offset, '\0');
  file[2] = true_color;
  for (const unsigned side : {texture.mWidth, texture.mHeight}) file += std::string{char(side), char(side >> 8)};
  file += std::string{bits, from_the_top};
  file.append(reinterpret_cast<const char*>(texture.pcData),
              size_t(texture.mWidth) * texture.mHeight * sizeof(aiTexel));
  return glb.add_view(file.data(), file.size());
}

size_t image_named(GlbBuilder& glb, const aiScene& scene, const std::string& name) {
  const json& images = glb.root["images"];
  const auto known =
      std::find_if(images.begin(), images.end(), [&](const json& image) { return image["name"] == name; });
  if (known != images.end()) return size_t(known - images.begin());
  if (const aiTexture* embedded = scene.GetEmbeddedTexture(name.c_str()))
    return glb.add("images", {{"name", name}, {"bufferView", add_embedded_image(glb, *embedded)}});
  return glb.add("images", {{"name", name}, {"uri", name.starts_with("file://") ? name.substr(7) : name}});
}

class MaterialSource {
 public:
  MaterialSource(GlbBuilder& glb, const aiScene& scene, const aiMaterial& material)
      : glb_(glb), scene_(scene), material_(material) {}

  std::optional<float> number(const char* key, unsigned type, unsigned index) const {
    float value = 0;
    return material_.Get(key, type, index, value) == AI_SUCCESS && std::isfinite(value) ? std::optional(value)
                                                                                        : std::nullopt;
  }
  std::optional<aiColor4D> color(const char* key, unsigned type, unsigned index) const {
    aiColor4D value;
    return material_.Get(key, type, index, value) == AI_SUCCESS && std::isfinite(value.r + value.g + value.b + value.a)
               ? std::optional(value)
               : std::nullopt;
  }

  // The first of these that it has, or null.
  json texture(std::initializer_list<aiTextureType> types) const {
    for (const aiTextureType type : types) {
      aiString name;
      unsigned uv_set = 0;
      aiTextureMapMode wraps[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
      if (material_.GetTexture(type, 0, &name, nullptr, &uv_set, nullptr, nullptr, wraps) != AI_SUCCESS ||
          name.length == 0)
        continue;
      const auto code = [](aiTextureMapMode mode) {
        return mode == aiTextureMapMode_Clamp ? gl_clamp : mode == aiTextureMapMode_Mirror ? gl_mirror : gl_repeat;
      };
      return {{"index", glb_.add_texture(image_named(glb_, scene_, name.C_Str()), code(wraps[0]), code(wraps[1]))},
              {"texCoord", uv_set < 2 ? uv_set : 0}};
    }
    return {};
  }

 private:
  GlbBuilder& glb_;
  const aiScene& scene_;
  const aiMaterial& material_;
};

float roughness_of(const MaterialSource& source) {
  const float shininess = source.number(AI_MATKEY_SHININESS).value_or(0);
  return std::clamp(
      source.number(AI_MATKEY_ROUGHNESS_FACTOR).value_or(shininess > 0 ? std::pow(2 / (shininess + 2), 0.25F) : 0.5F),
      0.0F, 1.0F);
}

bool is_blenders_fbx(const aiScene& scene) {
  aiString writer;
  return scene.mMetaData != nullptr && scene.mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, writer) &&
         std::string_view(writer.C_Str()).starts_with("Blender (stable FBX IO)");
}

// FBX has no metals, so Blender writes them as a share of reflection.
float metallic_of(const MaterialSource& source, const aiScene& scene) {
  const float otherwise = is_blenders_fbx(scene) ? source.number(AI_MATKEY_REFLECTIVITY).value_or(0) : 0;
  return std::clamp(source.number(AI_MATKEY_METALLIC_FACTOR).value_or(otherwise), 0.0F, 1.0F);
}

// Other writers put an opacity of 0 for none.
float opacity_of(const MaterialSource& source, const aiScene& scene) {
  const float stated = source.number(AI_MATKEY_OPACITY).value_or(1);
  return stated > 0 || is_blenders_fbx(scene) ? std::clamp(stated, 0.0F, 1.0F) : 1;
}

}  // namespace

float linear_channel(float srgb) { return srgb <= 0.04045F ? srgb / 12.92F : std::pow((srgb + 0.055F) / 1.055F, 2.4F); }

size_t add_converted_material(GlbBuilder& glb, const aiScene& scene, const aiMaterial& material, bool whitened) {
  const MaterialSource source(glb, scene, material);
  const auto channels = [&](aiColor4D color) {
    const auto channel = [&](float value) { return std::clamp(value, 0.0F, 1.0F); };
    return json{channel(color.r), channel(color.g), channel(color.b)};
  };
  const json picture = source.texture({aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}),
             glow = source.texture({aiTextureType_EMISSIVE});
  // In these formats a texture takes the place of its colour.
  const aiColor4D white(1),
      own = source.color(AI_MATKEY_BASE_COLOR)
                .value_or(source.color(AI_MATKEY_COLOR_DIFFUSE).value_or(aiColor4D(0.7F, 0.7F, 0.7F, 1)));
  const aiColor4D emission = glow.is_null() ? source.color(AI_MATKEY_COLOR_EMISSIVE).value_or(aiColor4D()) : white;
  const float opacity = opacity_of(source, scene), strength = std::max({emission.r, emission.g, emission.b, 1.0F});
  json color = channels(whitened || !picture.is_null() ? white : own);
  color.push_back(opacity);
  json surface{{"baseColorFactor", color},
               {"roughnessFactor", roughness_of(source)},
               {"metallicFactor", metallic_of(source, scene)}};
  if (!picture.is_null()) surface["baseColorTexture"] = picture;
  json converted{{"name", material.GetName().C_Str()},
                 {"doubleSided", true},
                 {"pbrMetallicRoughness", surface},
                 {"emissiveFactor", channels(emission / strength)}};
  if (strength > 1) converted["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] = strength;
  if (!glow.is_null()) converted["emissiveTexture"] = glow;
  if (const json normals = source.texture({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA}); !normals.is_null())
    converted["normalTexture"] = normals;
  if (opacity < 1 || (!picture.is_null() && material.GetTextureCount(aiTextureType_OPACITY) > 0))
    converted["alphaMode"] = "BLEND";
  return glb.add("materials", converted);
}

}  // namespace raykiln
