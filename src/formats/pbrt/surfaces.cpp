#include "formats/pbrt/surfaces.h"

#include "formats/file_limits.h"
#include "formats/pbrt/colors.h"
#include "formats/pbrt/lights.h"
#include "formats/text/word_reader.h"

namespace raykiln::pbrt {
namespace {

bool is_interface(const Statement& material) {
  const std::string type = material.type();
  return type == "interface" || type == "none" || (type.empty() && material.keyword == "Material");
}

}  // namespace

const Statement& Surfaces::material_named(const std::string& name, const Statement& user) const {
  if (const Statement* material = reading_.materials.find(name, user)) return *material;
  throw Undefined(user, "material", name);
}

// In pbrt 3, the parameters that a shape has no use for replace those of its material.
const Statement& Surfaces::material_for(const Statement& shape, const Dressing& dressing) {
  const Statement* material = dressing.material != nullptr ? dressing.material : &default_material_;
  if (material->keyword == "NamedMaterial") material = &material_named(material->names[0], *material);
  if (!reading_.is_v3 || std::ranges::all_of(shape.parameters, &Parameter::is_used)) return *material;

  Statement changed{.keyword = "Material",
                    .names = {material == &default_material_ ? "matte" : material->type()},
                    .defaults = material,
                    .file = shape.file,
                    .line = shape.line,
                    .order = shape.order};
  for (const Parameter& parameter : shape.parameters) {
    if (!parameter.is_used) changed.parameters.push_back(parameter);
    parameter.is_used = true;
  }
  return reading_.keep(std::move(changed));
}

std::optional<Surface> Surfaces::of(const Statement& shape, const Dressing& dressing, double area) {
  const Field alpha = textures_.number(shape, "alpha", 1);
  Recipe recipe{&material_for(shape, dressing),    dressing.area_light, nullptr, alpha.use.high.x, area,
                media_.round_shape(dressing.media)};
  if (alpha.varies()) {
    const std::string name = shape.text("alpha");
    recipe.alpha_texture = reading_.float_textures.find(name, shape);
    if (recipe.alpha_texture == nullptr) recipe.alpha_texture = reading_.spectrum_textures.find(name, shape);
  }
  // Such a shape can still emit in pbrt 3.
  if (is_interface(*recipe.material) && !reading_.is_v3) recipe.area_light = nullptr;
  if (is_interface(*recipe.material) && recipe.area_light == nullptr && !recipe.media) return std::nullopt;
  return surface(recipe, alpha);
}

Surface Surfaces::surface(const Recipe& recipe, const Field& alpha) {
  if (const auto found = made_.find(recipe); found != made_.end()) return found->second;
  const Statement& statement = *recipe.material;
  const std::string type = statement.type();
  MaterialReader reader{.reading = reading_, .textures = textures_, .statement = statement, .is_part = recipe.is_part};
  Material& material = reader.material;
  if (statement.keyword == "MakeNamedMaterial") material.name = statement.names[0];

  bool has_textured_parts = false;
  if (type == "mix") {
    has_textured_parts = read_mix(reader);
  } else if (is_interface(statement)) {
    material.color = {};
    if (recipe.media && recipe.area_light == nullptr) material.type = MaterialType::invisible;
  } else if (read_v4_material(reader, type) || read_v3_material(reader, type) || read_deep_material(reader, type)) {
    reader.read_bump();
    if (const std::string file = statement.text("normalmap"); !file.empty())
      material.texture(TextureSlot::normal).texture = images_.file(statement, file);
  } else {
    throw statement.error("pbrt has no material of the type ", quoted_word(type));
  }
  statement.ignore({"remaproughness"});
  reading_.warn_of_unused_parameters(statement);
  if (recipe.area_light != nullptr) add_emission(reader, *recipe.area_light, recipe.area);
  // One that has a medium of its own, below its surface, is a solid that is filled with it.
  material.nests = material.medium.has_value();
  if (!material.nests) material.medium = recipe.media.inside, material.outer_medium = recipe.media.outside;
  if (material.emits() && alpha.greatest() <= 0)
    reading_.warn(*recipe.area_light, "an area light with an alpha of 0 gives its light, but is not invisible");
  else
    add_alpha(reader, alpha);

  std::vector<Material>& materials = reading_.document.scene.materials;
  material.keeps_energy = false;
  materials.push_back(material);
  return made_[recipe] = {uint32_t(materials.size() - 1), has_textured_parts || material.has_textures(),
                          reader.projection};
}

// Tells whether its parts have textures. The amount of pbrt 3 is the share of the first, and that of pbrt 4 the
// second's.
bool Surfaces::read_mix(MaterialReader& reader) {
  const Statement& mix = reader.statement;
  const Parameter* listed = mix.find("materials");
  const std::vector<std::string> names =
      listed != nullptr ? listed->strings : std::vector{mix.text("namedmaterial2"), mix.text("namedmaterial1")};
  if (names.size() != 2) throw mix.error("a mix needs the names of two materials");
  if (depth_ == file_limits::pbrt_depth)
    throw mix.error("mixes refer to each other in a circle, or deeper than the limit of ", depth_);

  const Nested nested(depth_);
  Material& material = reader.material;
  material.type = MaterialType::mix;
  reader.set(material.amount, TextureSlot::amount,
             listed != nullptr ? reader.number("amount", 0.5) : reader.color("amount", 0.5));
  bool has_textures = false;
  for (const int i : {0, 1}) {
    const Surface part = surface({.material = &material_named(names[i], mix), .is_part = true}, Field::of(1));
    material.parts[i] = part.material;
    has_textures |= part.has_textures;
    if (!reader.projection) reader.projection = part.projection;
  }
  return has_textures;
}

void Surfaces::add_emission(MaterialReader& reader, const Statement& light, double area) {
  if (light.type() != "diffuse" && light.type() != "area")
    throw light.error("pbrt has no area light of the type ", quoted_word(light.type()));
  Material& material = reader.material;
  const bool is_two_sided = light.flag("twosided", false);
  material.emitting_side = is_two_sided ? Side::both : Side::front;
  double power_of_one = pi * area * (is_two_sided ? 2 : 1);
  if (const std::string file = light.text("filename"); !file.empty()) {
    TextureUse& image = material.texture(TextureSlot::emission);
    image = {.texture = images_.file(light, file), .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp};
    if (area > 0) power_of_one *= luminance_of(images_.summary(image).mean);
  }
  material.emission = light_strength(reading_, light, "L", power_of_one);
  reading_.warn_of_unused_parameters(light);
}

// pbrt 3 cuts a surface only where its alpha is 0.
void Surfaces::add_alpha(MaterialReader& reader, const Field& alpha) {
  Material& material = reader.material;
  if (!alpha.varies() && alpha.greatest() >= 1) return;
  reader.set(material.alpha, TextureSlot::alpha, alpha);
  material.alpha_mode = reading_.is_v3 ? AlphaMode::mask : AlphaMode::blend;
  if (reading_.is_v3) material.alpha_cutoff = 1e-3;
}

}  // namespace raykiln::pbrt
