#include "formats/mitsuba/bsdfs.h"

#include "formats/mitsuba/indices.h"
#include "formats/text/word_reader.h"
#include "scene/metals.h"

namespace raykiln::mitsuba {
namespace {

using Slot = TextureSlot;

Paint reflectance_of(const Element& bsdf, std::string_view parameter, double fallback, Import& import) {
  Paint paint = paint_of(bsdf, parameter, fallback, Meaning::reflectance, import);
  if (paint.peak() <= 1) return paint;
  if (paint.peak() > 1.01) import.warn(bsdf, "\"", parameter, "\" is more than 1, and is scaled down");
  return paint.times(1 / paint.peak());
}

Paint fraction_of(const Element& bsdf, std::string_view parameter, double fallback, Import& import, double whole = 1) {
  Paint paint = paint_of(bsdf, parameter, fallback, Meaning::number, import).times(1 / whole);
  paint.factor = min(paint.factor, Color::all(1));
  return paint;
}

double within_ior_range(double ior) { return std::clamp(ior, 0.05, 20.0); }

double relative_index(const Element& bsdf, std::string_view inside) {
  return within_ior_range(index_of(bsdf, "int_ior", inside) / index_of(bsdf, "ext_ior", "air"));
}

void read_microfacets(const Element& bsdf, Material& material, Import& import) {
  const std::string distribution = bsdf.word("distribution", "beckmann");
  material.microfacets = distribution == "ggx" ? Microfacets::ggx : Microfacets::beckmann;
  if (distribution != "ggx" && distribution != "beckmann")
    import.warn(bsdf, "the distribution ", quoted_word(distribution), " is rendered as \"beckmann\"");
  const auto roughness = [&](std::string_view alpha) { return fraction_of(bsdf, alpha, 0.1, import).square_root(); };
  const bool is_anisotropic = bsdf.find("alpha_u") != nullptr;
  set_number(material, material.roughness, Slot::roughness, roughness(is_anisotropic ? "alpha_u" : "alpha"));
  if (is_anisotropic) set_number(material, material.roughness_v, Slot::roughness_v, roughness("alpha_v"));
  bsdf.ignore({"sample_visible"});
}

Material read_diffuse(const Element& bsdf, Import& import) {
  Material m{.scattering_side = Side::front};
  const std::string_view name = bsdf.find("diffuse_reflectance") != nullptr ? "diffuse_reflectance" : "reflectance";
  set_color(m, m.color, Slot::color, reflectance_of(bsdf, name, 0.5, import));
  return m;
}

Material read_diffuse_transmitter(const Element& bsdf, Import& import) {
  Material m{.type = MaterialType::pbr, .roughness = 1, .specular = 0, .thin_walled = true, .diffuse_transmission = 1};
  set_color(m, m.diffuse_transmission_color, Slot::diffuse_transmission_color,
            reflectance_of(bsdf, "transmittance", 0.5, import));
  return m;
}

Material read_dielectric(const Element& bsdf, Import& import) {
  Material m{
      .type = MaterialType::glass, .ior = relative_index(bsdf, "bk7"), .thin_walled = bsdf.type() == "thindielectric"};
  set_color(m, m.color, Slot::color, reflectance_of(bsdf, "specular_transmittance", 1, import));
  set_color(m, m.specular_color, Slot::specular_color, reflectance_of(bsdf, "specular_reflectance", 1, import));
  if (bsdf.type() == "roughdielectric") read_microfacets(bsdf, m, import);
  return m;
}

Material read_conductor(const Element& bsdf, Import& import) {
  Material m{.type = MaterialType::conductor, .scattering_side = Side::front};
  if (const std::string name = bsdf.word("material", bsdf.is_old ? "Cu" : "none"); name != "none") {
    const std::optional<Metal> metal = metal_named(name);
    if (!metal)
      throw bsdf.error("no conductor is named ", quoted_word(name), "; ", suggest(name.substr(0, 32), metal_names()));
    m.eta = metal->eta, m.k = metal->k;
  }
  if (const Element* eta = bsdf.find("eta"))
    set_color(m, m.eta, Slot::eta, read_paint(*eta, Meaning::reflectance, import));
  if (const Element* k = bsdf.find("k")) set_color(m, m.k, Slot::k, read_paint(*k, Meaning::reflectance, import));
  const double outside = within_ior_range(index_of(bsdf, "ext_eta", "vacuum"));
  m.eta = m.eta / outside, m.k = m.k / outside;
  set_color(m, m.color, Slot::color, reflectance_of(bsdf, "specular_reflectance", 1, import));
  if (bsdf.type() == "roughconductor") read_microfacets(bsdf, m, import);
  return m;
}

Material read_plastic(const Element& bsdf, Import& import) {
  Material m{.type = MaterialType::plastic,
             .ior = relative_index(bsdf, "polypropylene"),
             .scattering_side = Side::front,
             .nonlinear = bsdf.boolean("nonlinear", false)};
  set_color(m, m.color, Slot::color, reflectance_of(bsdf, "diffuse_reflectance", 0.5, import));
  set_color(m, m.specular_color, Slot::specular_color, reflectance_of(bsdf, "specular_reflectance", 1, import));
  if (bsdf.type() != "plastic") read_microfacets(bsdf, m, import);
  return m;
}

Material read_principled(const Element& bsdf, Import& import) {
  Material m{.type = MaterialType::principled, .thin_walled = bsdf.type() == "principledthin"};
  const auto fraction = [&](std::string_view name, double fallback = 0) {
    return fraction_of(bsdf, name, fallback, import);
  };
  set_color(m, m.color, Slot::color, reflectance_of(bsdf, "base_color", 0.5, import));
  set_number(m, m.roughness, Slot::roughness, fraction("roughness", 0.5));
  set_number(m, m.anisotropy, Slot::anisotropy, fraction("anisotropic"));
  set_number(m, m.transmission, Slot::transmission, fraction("spec_trans"));
  set_number(m, m.specular_tint, Slot::specular_tint, fraction("spec_tint"));
  set_color(m, m.sheen_color, Slot::sheen_color, fraction("sheen"));
  set_number(m, m.sheen_tint, Slot::sheen_tint, fraction("sheen_tint"));
  set_number(m, m.flatness, Slot::flatness, fraction("flatness"));
  bsdf.ignore({"diffuse_reflectance_sampling_rate", "main_specular_sampling_rate", "clearcoat_sampling_rate",
               "specular_reflectance_sampling_rate", "specular_transmittance_sampling_rate",
               "diffuse_transmittance_sampling_rate"});
  if (m.thin_walled) {
    set_number(m, m.diffuse_transmission, Slot::diffuse_transmission, fraction_of(bsdf, "diff_trans", 0, import, 2));
    set_number(m, m.ior, Slot::ior, paint_of(bsdf, "eta", 1.5, Meaning::number, import));
    m.ior = within_ior_range(m.ior);
    return m;
  }
  set_number(m, m.metallic, Slot::metallic, fraction("metallic"));
  set_number(m, m.clearcoat, Slot::clearcoat, fraction("clearcoat"));
  set_number(m, m.clearcoat_roughness, Slot::clearcoat_roughness, fraction("clearcoat_gloss").remapped(1, 0));
  const double head_on = 0.08 * color_of(bsdf, "specular", 0.5, Meaning::number, import).x;
  m.ior = within_ior_range(bsdf.number("eta", 2 / (1 - std::sqrt(std::min(head_on, 0.8))) - 1, positive));
  if (m.transmission > 0 && m.ior == 1) m.ior = 1.001;
  if (m.transmission == 0) m.scattering_side = Side::front;
  return m;
}

Material see_through(double alpha) { return {.color = {}, .alpha_mode = AlphaMode::blend, .alpha = alpha}; }

}  // namespace

Material read_plain_bsdf(const Element& bsdf, Import& import) {
  const std::string_view type = bsdf.attribute("type");
  if (type == "diffuse") return read_diffuse(bsdf, import);
  if (type == "difftrans") return read_diffuse_transmitter(bsdf, import);
  if (type == "dielectric" || type == "roughdielectric" || type == "thindielectric")
    return read_dielectric(bsdf, import);
  if (type == "conductor" || type == "roughconductor") return read_conductor(bsdf, import);
  if (type == "plastic" || type == "roughplastic") return read_plastic(bsdf, import);
  if (type == "principled" || type == "principledthin") return read_principled(bsdf, import);
  if (type == "null") return see_through(0);
  if (type == "pplastic") {
    import.give_up(bsdf, "is rendered as \"roughplastic\"");
    return read_plastic(bsdf, import);
  }
  if (type == "polarizer" || type == "circular" || type == "retarder") {
    import.give_up(bsdf, "is rendered as a plain filter");
    return see_through(type == "retarder" ? 0 : 0.5);
  }
  import.give_up(bsdf, "is rendered as \"diffuse\"");
  Material matte = read_diffuse(bsdf, import);
  if (type != "roughdiffuse") matte.scattering_side = Side::both;
  return matte;
}

Blend read_highlighted_bsdf(const Element& bsdf, Import& import) {
  import.warn(bsdf, bsdf.description(), " is rendered as a blend of \"diffuse\" and \"roughconductor\"");
  const Paint diffuse = reflectance_of(bsdf, "diffuse_reflectance", 0.5, import);
  const Paint specular = reflectance_of(bsdf, "specular_reflectance", 0.2, import);
  const double sum = diffuse.peak() + specular.peak();
  // Each part is brightened by as much as blending dims it.
  const auto brightened = [&](const Paint& p) { return p.peak() > 0 ? p.times(std::min(sum, 1.0) / p.peak()) : p; };
  Material matte{.scattering_side = Side::front};
  Material gloss{.type = MaterialType::conductor, .scattering_side = Side::front};
  set_color(matte, matte.color, Slot::color, brightened(diffuse));
  set_color(gloss, gloss.color, Slot::color, brightened(specular));
  read_microfacets(bsdf, gloss, import);
  // Phong's lobe about the mirror direction is as wide as Blinn's with four times the exponent.
  if (bsdf.type() == "phong")
    gloss.roughness = std::pow(2 * color_of(bsdf, "exponent", 30, Meaning::number, import).x + 1, -0.25);
  bsdf.ignore({"variant", "ensure_energy_conservation"});
  return {matte, gloss, sum > 0 ? specular.peak() / sum : 0};
}

void apply_coating(const Element& bsdf, Material& material, Import& import) {
  const Color depth =
      color_of(bsdf, "sigma_a", 0, Meaning::reflectance, import) * bsdf.number("thickness", 1, non_negative);
  material.color = material.color * Color{std::exp(-2 * depth.x), std::exp(-2 * depth.y), std::exp(-2 * depth.z)};
  if (material.type != MaterialType::diffuse) return import.give_up(bsdf, "only tints what is not diffuse");
  import.warn(bsdf, bsdf.description(), " over a diffuse colour is rendered as plastic");
  material.type = MaterialType::plastic;
  material.ior = relative_index(bsdf, "bk7");
  material.nonlinear = true;
  set_color(material, material.specular_color, Slot::specular_color,
            reflectance_of(bsdf, "specular_reflectance", 1, import));
  if (bsdf.type() == "roughcoating") read_microfacets(bsdf, material, import);
}

}  // namespace raykiln::mitsuba
