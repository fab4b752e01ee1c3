#include "formats/mitsuba/materials.h"

#include "formats/mitsuba/bsdfs.h"
#include "formats/mitsuba/scene_limits.h"

namespace raykiln::mitsuba {
namespace {

uint32_t add_material(Scene& scene, Material material) {
  material.keeps_energy = material.nests = false;
  scene.materials.push_back(std::move(material));
  return uint32_t(scene.materials.size() - 1);
}

Paint opacity_of(const Material& material) {
  return {Color::all(material.alpha), material.texture(TextureSlot::alpha)};
}
bool is_invisible(const Material& material) { return material.alpha == 0; }

// What the BSDFs round another do to it. Mixes hand it down to their parts.
struct Wrapping {
  bool is_two_sided = false;
  Paint bump, normal;
  double normal_scale = 1;
  double side = 1;  // -1 on the back of a `twosided`, which shows the same relief as its front, not the hollow of it
};

// Reads one BSDF with all that it wraps. Opacity is handed up, since only a shape's own material has any.
class BsdfReader {
 public:
  explicit BsdfReader(Import& import) : import_(import) {}

  Material read(const Element& bsdf, const Wrapping& wrapping) {
    if (++count_ > limits::nested_plugins)
      throw bsdf.error("a BSDF refers to itself, or has more than ", limits::nested_plugins, " parts");
    const std::string_view type = bsdf.attribute("type");
    if (type == "twosided") return read_two_sided(bsdf, wrapping);
    if (type == "bumpmap" || type == "bump" || type == "normalmap") return read_mapped(bsdf, wrapping);
    if (type == "blendbsdf") return read_blend(bsdf, wrapping);
    if (type == "mixturebsdf") return read_mixture(bsdf, wrapping);
    if (type == "mask") {
      Material material = read(inner_bsdf(bsdf), wrapping);
      fade(material, paint_of(bsdf, "opacity", 0.5, Meaning::number, import_), bsdf);
      return material;
    }
    if (type == "coating" || type == "roughcoating") {
      Material material = read(inner_bsdf(bsdf), wrapping);
      apply_coating(bsdf, material, import_);
      return material;
    }
    if (type == "phong" || type == "ward") {
      const Blend blend = read_highlighted_bsdf(bsdf, import_);
      return mix(wrapped(blend.first, wrapping), wrapped(blend.second, wrapping), {Color::all(blend.amount)}, bsdf);
    }
    return wrapped(read_plain_bsdf(bsdf, import_), wrapping);
  }

 private:
  static const Element& inner_bsdf(const Element& bsdf) {
    if (const Element* inner = bsdf.first_nested("bsdf")) return *inner;
    throw bsdf.error(bsdf.description(), " needs a BSDF within it");
  }

  static Material wrapped(Material material, const Wrapping& wrapping) {
    if (wrapping.is_two_sided) material.scattering_side = Side::both;
    if (!wrapping.bump.is_constant()) set_number(material, material.bump_scale, TextureSlot::bump, wrapping.bump);
    material.texture(TextureSlot::normal) = wrapping.normal.use;
    material.normal_scale = wrapping.normal_scale;
    return material;
  }

  void fade(Material& material, Paint opacity, const Element& bsdf) {
    const Paint own = opacity_of(material);
    if (!own.is_constant() && !opacity.is_constant())
      import_.warn(bsdf, "of two textured masks, only the outer is kept");
    if (opacity.is_constant()) opacity.use = own.use;
    opacity.factor = min(opacity.factor * own.factor, Color::all(1));
    set_number(material, material.alpha, TextureSlot::alpha, opacity);
    if (material.alpha < 1 || !opacity.is_constant()) material.alpha_mode = AlphaMode::blend;
  }

  uint32_t add_part(Material part) {
    part.alpha_mode = AlphaMode::opaque;
    set_number(part, part.alpha, TextureSlot::alpha, {Color::all(1)});
    return add_material(import_.document.scene, std::move(part));
  }

  Material mix(Material first, Material second, Paint amount, const Element& bsdf) {
    amount.factor = min(amount.factor, Color::all(1));
    if (amount.is_constant() && (amount.factor.x == 0 || amount.factor.x == 1))
      return amount.factor.x == 0 ? first : second;
    if (is_invisible(first) || is_invisible(second)) {
      Material& seen = is_invisible(first) ? second : first;
      fade(seen, is_invisible(first) ? amount : amount.remapped(1, 0), bsdf);
      return seen;
    }
    const Paint a = opacity_of(first), b = opacity_of(second);
    Paint opacity = a;
    if (a.is_constant() && b.is_constant() && amount.is_constant()) {
      opacity = amount.remapped(first.alpha, second.alpha);
      amount = amount.times(second.alpha / opacity.factor.x);
    } else if (a.factor != b.factor || a.use != b.use) {
      import_.warn(bsdf, "a textured blend of BSDFs with different masks is rendered with one of the masks");
      if (first.alpha_mode == AlphaMode::opaque) opacity = b;
    }
    Material blend{.type = MaterialType::mix, .parts = {add_part(first), add_part(second)}};
    set_number(blend, blend.amount, TextureSlot::amount, amount);
    fade(blend, opacity, bsdf);
    return blend;
  }

  Material read_two_sided(const Element& bsdf, Wrapping wrapping) {
    wrapping.is_two_sided = true;
    const size_t maps_before = maps_;
    Material front = read(inner_bsdf(bsdf), wrapping);
    const std::vector<const Element*> sides = bsdf.nested("bsdf");
    if (sides.size() > 2) throw bsdf.error(bsdf.description(), " takes one BSDF or two, not ", sides.size());
    if (sides.back() == sides.front() && (maps_ == maps_before || front.alpha_mode != AlphaMode::opaque)) return front;
    wrapping.side = -1;
    return {.type = MaterialType::mix,
            .by_side = true,
            .parts = {add_part(front), add_part(read(*sides.back(), wrapping))}};
  }

  Material read_mapped(const Element& bsdf, Wrapping wrapping) {
    const Element* map = bsdf.first_nested("texture");
    if (bsdf.type() == "normalmap") {
      wrapping.normal = read_paint(map != nullptr ? *map : bsdf.at("normalmap"), Meaning::reflectance, import_);
      wrapping.normal_scale = wrapping.side;
    } else {
      if (map == nullptr) throw bsdf.error(bsdf.description(), " needs a texture");
      wrapping.bump = read_paint(*map, Meaning::number, import_).times(wrapping.side * bsdf.number("scale", 1));
    }
    maps_++;
    bsdf.ignore({"flip_invalid_normals", "use_shadowing_function"});
    return read(inner_bsdf(bsdf), wrapping);
  }

  Material read_blend(const Element& bsdf, const Wrapping& wrapping) {
    const std::vector<const Element*> parts = bsdf.nested("bsdf");
    if (parts.size() != 2) throw bsdf.error(bsdf.description(), " takes two BSDFs, not ", parts.size());
    const Material first = read(*parts[0], wrapping), second = read(*parts[1], wrapping);
    return mix(first, second, paint_of(bsdf, "weight", 0.5, Meaning::number, import_), bsdf);
  }

  Material read_mixture(const Element& bsdf, const Wrapping& wrapping) {
    const std::vector<const Element*> parts = bsdf.nested("bsdf");
    const std::vector<double> weights = bsdf.to_numbers(replace_all(bsdf.word("weights", ""), ";", " "));
    if (parts.empty() || parts.size() != weights.size() || std::ranges::min(weights) < 0)
      throw bsdf.error(bsdf.description(), " needs a weight of at least 0 for each of its BSDFs");
    const Material black{.color = {}};
    Material mixture = black;
    double sum = 0;
    for (size_t i = 0; i < parts.size(); i++) {
      const Material part = read(*parts[i], wrapping);
      sum += weights[i];
      if (weights[i] > 0) mixture = mix(mixture, part, {Color::all(weights[i] / sum)}, bsdf);
    }
    bsdf.ignore({"ensure_energy_conservation"});
    return sum < 0.999 ? mix(black, mixture, {Color::all(sum)}, bsdf) : mixture;
  }

  Import& import_;
  size_t count_ = 0, maps_ = 0;
};

void add_emitter(const Element& emitter, Material& material, Import& import) {
  if (emitter.attribute("type") != "area") import.give_up(emitter, "on a shape is rendered as \"area\"");
  // Alpha would fade the light too. Glass that bends nothing lets as much through.
  if (is_invisible(material))
    material = {.type = MaterialType::glass, .color = Color::all(1), .ior = 1, .thin_walled = true};
  else if (material.alpha_mode != AlphaMode::opaque)
    import.warn(emitter, "a mask fades the light of its shape too");
  set_color(material, material.emission, TextureSlot::emission,
            paint_of(emitter, "radiance", 1, Meaning::light, import));
  material.emitting_side = Side::front;
  emitter.ignore({"sampling_weight"});
}

}  // namespace

std::optional<uint32_t> Materials::of(const Element& shape, const MediaSides& sides) {
  const Element *bsdf = shape.first_nested("bsdf"), *emitter = shape.first_nested("emitter");
  const Element* subsurface = shape.first_nested("subsurface");
  // In the old versions, a shape with nothing but media only bounds them.
  const bool is_bare = shape.is_old && bsdf == nullptr && emitter == nullptr && subsurface == nullptr;
  if (is_bare && !sides && shape.first_nested("medium") != nullptr) return std::nullopt;

  const auto [entry, is_new] = known_.try_emplace({bsdf, emitter, subsurface, sides});
  if (!is_new) return entry->second;
  Material material{.color = Color::all(emitter != nullptr ? 0 : 0.5), .scattering_side = Side::front};
  if (is_bare && sides) material.alpha = 0;
  if (bsdf != nullptr) material = BsdfReader(import_).read(*bsdf, {});
  if (subsurface != nullptr) media_.fill(material, *subsurface);
  if (emitter != nullptr) add_emitter(*emitter, material, import_);
  if (is_invisible(material) && !sides) return std::nullopt;
  if (is_invisible(material)) material = {.type = MaterialType::invisible};
  if (bsdf != nullptr) material.name = bsdf->find_attribute("id").value_or("");
  if (sides && material.alpha_mode != AlphaMode::opaque)
    import_.warn(shape, "a ray that passes through a mask stays in the medium that it was in");
  if (subsurface == nullptr) material.medium = sides.interior, material.outer_medium = sides.exterior;

  Scene& scene = import_.document.scene;
  entry->second = add_material(scene, std::move(material));
  scene.materials.back().nests = subsurface != nullptr;
  return entry->second;
}

}  // namespace raykiln::mitsuba
