#include "formats/assimp/converter/three_mf.h"

#include <Model/COM/NMR_DLLInterfaces.h>
#include <map>
#include <optional>

#include "formats/assimp/converter/material_converter.h"

namespace raykiln {
namespace {

using nlohmann::json;
using namespace NMR;

// lib3mf's objects are never released, since the program ends after one file.
using Handle = PLib3MFBase*;

template <class Value, class Function, class... Arguments>
Value ask(Function function, Handle object, Arguments... arguments) {
  Value value{};
  if (function(object, arguments..., &value) != LIB3MF_OK) throw std::runtime_error("lib3mf finds it damaged");
  return value;
}

template <class Function, class... Arguments>
std::string ask_text(Function function, Handle object, Arguments... arguments) {
  char letters[1024] = "";
  ULONG length = 0;
  return function(object, arguments..., letters, sizeof letters - 1, &length) == LIB3MF_OK ? letters : "";
}

// The triangles of one material. Those with colours or a texture have corners of their own.
struct Patch {
  std::vector<uint32_t> indices;
  std::vector<float> positions, colors, uvs;
};

// A kind of property, and the ids that choose among its materials or textures.
using PatchKey = std::tuple<eModelPropertyType, DWORD, DWORD>;

class ThreeMfConverter {
 public:
  explicit ThreeMfConverter(Handle model) : model_(model) {
    constexpr float metres[] = {1e-6F, 1e-3F, 1e-2F, 0.0254F, 0.3048F, 1};
    const float unit = metres[std::min<size_t>(ask<DWORD>(lib3mf_model_getunit, model), std::size(metres) - 1)];
    json root{{"scale", {unit, unit, unit}}};
    for (auto* items = ask<Handle>(lib3mf_model_getbuilditems, model);
         ask<BOOL>(lib3mf_builditemiterator_movenext, items);) {
      auto* item = ask<Handle>(lib3mf_builditemiterator_getcurrent, items);
      root["children"].push_back(add_node(ask<Handle>(lib3mf_builditem_getobjectresource, item),
                                          ask<MODELTRANSFORM>(lib3mf_builditem_getobjecttransform, item)));
    }
    const size_t node = glb_.add("nodes", root);
    glb_.root["scenes"] = json::array({{{"nodes", {node}}}});
  }

  std::string file() { return glb_.file(); }

 private:
  size_t add_node(Handle object, const MODELTRANSFORM& transform) {
    json node{{"name", ask_text(lib3mf_object_getnameutf8, object)}};
    for (int column = 0; column < 4; column++)
      for (int row = 0; row < 4; row++)
        node["matrix"].push_back(row < 3 ? transform.m_fFields[row][column] : float(column == 3));
    if (ask<BOOL>(lib3mf_object_ismeshobject, object)) {
      const auto [entry, is_new] = meshes_.try_emplace(ask<DWORD>(lib3mf_resource_getresourceid, object));
      if (is_new) entry->second = add_mesh(object);
      if (entry->second) node["mesh"] = *entry->second;
      return glb_.add("nodes", node);
    }
    for (DWORD i = 0; i < ask<DWORD>(lib3mf_componentsobject_getcomponentcount, object); i++) {
      auto* part = ask<Handle>(lib3mf_componentsobject_getcomponent, object, i);
      node["children"].push_back(add_node(ask<Handle>(lib3mf_component_getobjectresource, part),
                                          ask<MODELTRANSFORM>(lib3mf_component_gettransform, part)));
    }
    return glb_.add("nodes", node);
  }

  // A triangle without a property has its object's.
  void add_triangle(Handle object, Handle properties, Handle defaults, DWORD index,
                    std::map<PatchKey, Patch>& patches) {
    const auto own = ask<eModelPropertyType>(lib3mf_propertyhandler_getpropertytype, properties, index);
    const bool has_own = own != MODELPROPERTYTYPE_NONE;
    const auto kind = has_own ? own : ask<eModelPropertyType>(lib3mf_defaultpropertyhandler_getpropertytype, defaults);
    DWORD group = 0, number = 0;
    MODELMESH_TRIANGLECOLOR_SRGB colors{};
    MODELMESHTEXTURE2D texture{};
    if (kind == MODELPROPERTYTYPE_BASEMATERIALS)
      number = has_own ? ask<DWORD>(lib3mf_propertyhandler_getbasematerial, properties, index, &group)
                       : ask<DWORD>(lib3mf_defaultpropertyhandler_getbasematerial, defaults, &group);
    if (kind == MODELPROPERTYTYPE_COLOR && has_own)
      colors = ask<MODELMESH_TRIANGLECOLOR_SRGB>(lib3mf_propertyhandler_getcolor, properties, index);
    if (kind == MODELPROPERTYTYPE_COLOR && !has_own)
      std::ranges::fill(colors.m_Colors,
                        ask<MODELMESHCOLOR_SRGB>(lib3mf_defaultpropertyhandler_getcolor, defaults, DWORD(0)));
    if (kind == MODELPROPERTYTYPE_TEXCOORD2D && has_own)
      texture = ask<MODELMESHTEXTURE2D>(lib3mf_propertyhandler_gettexture, properties, index);

    Patch& patch = patches[{kind, kind == MODELPROPERTYTYPE_TEXCOORD2D ? texture.m_nTextureID : group, number}];
    const auto triangle = ask<MODELMESHTRIANGLE>(lib3mf_meshobject_gettriangle, object, index);
    for (int corner = 0; corner < 3; corner++) {
      if (kind != MODELPROPERTYTYPE_COLOR && kind != MODELPROPERTYTYPE_TEXCOORD2D) {
        patch.indices.push_back(triangle.m_nIndices[corner]);
        continue;
      }
      const auto [red, green, blue, alpha] = colors.m_Colors[corner];
      std::ranges::copy(
          ask<MODELMESHVERTEX>(lib3mf_meshobject_getvertex, object, triangle.m_nIndices[corner]).m_fPosition,
          std::back_inserter(patch.positions));
      if (kind == MODELPROPERTYTYPE_COLOR)
        patch.colors.insert(patch.colors.end(), {channel(red), channel(green), channel(blue)});
      if (kind == MODELPROPERTYTYPE_TEXCOORD2D)
        patch.uvs.insert(patch.uvs.end(), {texture.m_fU[corner], 1 - texture.m_fV[corner]});
    }
  }

  std::optional<size_t> add_mesh(Handle object) {
    std::map<PatchKey, Patch> patches;
    auto *properties = ask<Handle>(lib3mf_meshobject_createpropertyhandler, object),
         *defaults = ask<Handle>(lib3mf_object_createdefaultpropertyhandler, object);
    for (DWORD i = 0, count = ask<DWORD>(lib3mf_meshobject_gettrianglecount, object); i < count; i++)
      add_triangle(object, properties, defaults, i, patches);
    if (patches.empty()) return std::nullopt;
    std::vector<float> positions;
    for (DWORD i = 0, count = ask<DWORD>(lib3mf_meshobject_getvertexcount, object); i < count; i++)
      std::ranges::copy(ask<MODELMESHVERTEX>(lib3mf_meshobject_getvertex, object, i).m_fPosition,
                        std::back_inserter(positions));
    const size_t shared = glb_.add_accessor(positions, 3);
    json primitives;
    for (const auto& [key, patch] : patches) {
      json primitive{
          {"attributes", {{"POSITION", patch.indices.empty() ? glb_.add_accessor(patch.positions, 3) : shared}}}};
      if (!patch.indices.empty()) primitive["indices"] = glb_.add_accessor(patch.indices, 1);
      if (!patch.colors.empty()) primitive["attributes"]["COLOR_0"] = glb_.add_accessor(patch.colors, 3);
      if (!patch.uvs.empty()) primitive["attributes"]["TEXCOORD_0"] = glb_.add_accessor(patch.uvs, 2);
      if (std::get<1>(key) != 0)
        primitive["material"] = materials_.contains(key) ? materials_[key] : materials_[key] = add_material(key);
      primitives.push_back(primitive);
    }
    return glb_.add("meshes", {{"primitives", primitives}});
  }

  size_t add_material(const PatchKey& key) {
    const auto [kind, id, number] = key;
    json material{{"doubleSided", true}}, surface{{"metallicFactor", 0}, {"roughnessFactor", 0.5}};
    if (kind == MODELPROPERTYTYPE_BASEMATERIALS) {
      auto* group = ask<Handle>(lib3mf_model_getbasematerialbyid, model_, id);
      BYTE red = 0, green = 0, blue = 0;
      const BYTE alpha = ask<BYTE>(lib3mf_basematerial_getdisplaycolor, group, number, &red, &green, &blue);
      surface["baseColorFactor"] = {channel(red), channel(green), channel(blue), alpha / 255.0};
      material.update({{"name", ask_text(lib3mf_basematerial_getnameutf8, group, number)},
                       {"alphaMode", alpha > 0 && alpha < 255 ? "BLEND" : "OPAQUE"}});
    } else {
      surface["baseColorTexture"] = {{"index", add_texture(ask<Handle>(lib3mf_model_gettexture2dbyid, model_, id))}};
      material["name"] = "texture " + std::to_string(id);
    }
    material["pbrMetallicRoughness"] = surface;
    return glb_.add("materials", material);
  }

  size_t add_texture(Handle texture) {
    auto* attachment = ask<Handle>(lib3mf_texture2d_getattachment, texture);
    std::vector<BYTE> file(ask<ULONG64>(lib3mf_attachment_getstreamsize, attachment));
    lib3mf_attachment_writetobuffer(attachment, file.data(), file.size());
    eModelTextureTileStyle across{};
    const auto down = ask<eModelTextureTileStyle>(lib3mf_texture2d_gettilestyleuv, texture, &across);
    const auto code = [](eModelTextureTileStyle style) {
      return style == MODELTEXTURETILESTYLE_WRAP     ? gl_repeat
             : style == MODELTEXTURETILESTYLE_MIRROR ? gl_mirror
                                                     : gl_clamp;
    };
    return glb_.add_texture(glb_.add("images", {{"bufferView", glb_.add_view(file.data(), file.size())}}), code(across),
                            code(down));
  }

  static float channel(BYTE srgb) { return linear_channel(float(srgb) / 255); }

  Handle model_;
  GlbBuilder glb_;
  std::map<DWORD, std::optional<size_t>> meshes_;
  std::map<PatchKey, size_t> materials_;
};

}  // namespace

std::string glb_of_3mf(std::string file) {
  Handle model = nullptr;
  lib3mf_createmodel(&model);
  auto* reader = ask<Handle>(lib3mf_model_queryreader, model, "3mf");
  if (lib3mf_reader_readfrombuffer(reader, reinterpret_cast<BYTE*>(file.data()), file.size()) != LIB3MF_OK) {
    DWORD code = 0;
    const char* cause = ask<LPCSTR>(lib3mf_getlasterror, reader, &code);
    throw std::runtime_error(std::string("lib3mf says: ") + (cause != nullptr ? cause : "it is damaged"));
  }
  return ThreeMfConverter(model).file();
}

}  // namespace raykiln
