#include "formats/pbrt/textures.h"

#include "formats/file_limits.h"
#include "formats/input.h"
#include "formats/pbrt/colors.h"
#include "formats/text/word_reader.h"

namespace raykiln::pbrt {
namespace {

bool gives_number(const Statement& texture) { return texture.names[1] == "float"; }

// Formats of more than eight bits are linear by themselves, and pbrt 4 heeds an encoding only for a PNG.
bool is_srgb_image(Reading& reading, const Statement& texture, const std::string& file) {
  if (const Parameter* gamma = texture.find("gamma"); gamma != nullptr && gamma->type == "bool")
    return texture.flag("gamma", true);
  const std::string encoding = texture.text("encoding", "sRGB");
  if (!encoding.starts_with("gamma ")) return encoding != "linear" || extension_within_gzip(file) != ".png";
  const double gamma = parse_number(encoding.substr(6)).value_or(2.2);
  if (gamma != 1) reading.warn(texture, "a gamma is taken for sRGB's curve, or for none if it is below 1.5");
  return gamma >= 1.5;
}

}  // namespace

Field Textures::color(const Statement& statement, std::string_view name, Color fallback) {
  return input(statement, name, fallback, false);
}

Field Textures::number(const Statement& statement, std::string_view name, double fallback) {
  return input(statement, name, Color::all(fallback), true);
}

Field Textures::input(const Statement& statement, std::string_view name, Color fallback, bool is_number) {
  const Parameter* parameter = statement.find(name);
  if (parameter != nullptr && parameter->type == "texture") return named(statement, statement.text(name), is_number);
  const Color value = read_color(reading_, statement, name, fallback);
  return is_number && value != Color::all(value.x) ? Field::of(luminance_of(value)) : Field::of(value);
}

Field Textures::named(const Statement& user, const std::string& name, bool is_number) {
  const Statement* texture = (is_number ? reading_.float_textures : reading_.spectrum_textures).find(name, user);
  if (texture == nullptr) texture = (is_number ? reading_.spectrum_textures : reading_.float_textures).find(name, user);
  if (texture == nullptr) throw Undefined(user, "texture", name);
  if (const auto found = evaluated_.find(texture); found != evaluated_.end()) return found->second;

  if (depth_ == file_limits::pbrt_depth)
    throw texture->error("textures refer to each other in a circle, or deeper than the limit of ", depth_);
  const Nested nested(depth_);
  const Field field = evaluated_[texture] = evaluate(*texture);
  reading_.warn_of_unused_parameters(*texture);
  return field;
}

Color Textures::constant(const Statement& statement, const Field& field) {
  if (!field.varies()) return field.use.high;
  reading_.warn(statement, statement.keyword, " ", quoted_word(statement.type()),
                " has a texture that cannot be kept here, and takes its mean");
  return field.at(images_.summary(field.use).mean);
}

Field Textures::product(const Statement& statement, const Field& a, const Field& b) {
  if (a.varies() && b.varies())
    if (const auto baked = baker_.bake({a, b}, [](Color x, Color y, Color) { return x * y; })) return *baked;
  return a.varies() ? a.scaled(constant(statement, b)) : b.scaled(a.use.high);
}

Field Textures::blend(const Statement& texture, const Field& first, const Field& second, const Field& amount) {
  if (!first.varies() && !second.varies()) return amount.scaled(second.use.high - first.use.high, first.use.high);
  if (amount.varies() || (first.varies() && second.varies()))
    if (const auto baked =
            baker_.bake({first, second, amount}, [](Color a, Color b, Color t) { return a + (b - a) * t; }))
      return *baked;
  // Only one of the three can go on varying.
  const Color share = constant(texture, amount), rest = Color::all(1) - share;
  if (first.varies() && (!second.varies() || mean(share) <= 0.5))
    return first.scaled(rest, constant(texture, second) * share);
  return second.scaled(share, constant(texture, first) * rest);
}

void Textures::read_mapping(const Statement& texture, Field& field) {
  using enum Projection::Kind;
  const std::string mapping = texture.text("mapping", "uv");
  const double du = texture.number("udelta", 0), dv = texture.number("vdelta", 0);
  const Transform from_world = inverse(texture.to_world);
  if (mapping == "uv") {
    const double su = texture.number("uscale", 1), sv = texture.number("vscale", 1);
    field.use.uv_transform = {float(su), 0, float(du), 0, float(sv), float(1 - sv - dv)};
    return;
  }
  if (mapping == "planar") {
    const Vec3 s = texture.vector("v1", {1, 0, 0}), t = texture.vector("v2", {0, 1, 0});
    const Transform plane{{s.x, t.x, 0}, {s.y, t.y, 0}, {s.z, t.z, 0}, {du, dv, 0}};
    field.projection = {planar, reading_.is_v3 ? plane : plane * from_world};
  } else if (mapping == "spherical" || mapping == "cylindrical") {
    field.projection = {mapping == "spherical" ? spherical : reading_.is_v3 ? cylindrical_v3 : cylindrical, from_world};
  } else {
    throw texture.error("the mapping ", quoted_word(mapping), " is not one of: uv, planar, spherical, cylindrical");
  }
  field.use.uv_set = 1;
}

Field Textures::image(const Statement& texture) {
  const std::string file = texture.text("filename"), wrap = texture.text("wrap", "repeat");
  Field field;
  TextureUse& use = field.use;
  use.texture = images_.file(texture, file);
  use.is_srgb = is_srgb_image(reading_, texture, file);
  use.nearest = texture.text("filter") == "point";
  use.wrap_u = use.wrap_v = wrap == "repeat" ? Wrap::repeat : Wrap::clamp;
  if (wrap != "repeat" && wrap != "clamp")
    reading_.warn(texture, "the wrap ", quoted_word(wrap), " is taken for clamp");
  if (gives_number(texture)) use.channel = reading_.is_v3 ? Channel::luminance : Channel::mean;
  read_mapping(texture, field);
  texture.ignore({"maxanisotropy", "trilinear"});
  const double scale = texture.number("scale", 1);
  return texture.flag("invert", false) ? field.scaled(-scale, 1) : field.scaled(scale);
}

// Its black and white are those of `tex1` and `tex2`.
Field Textures::checkerboard(const Statement& texture) {
  texture.ignore({"aamode"});
  if (texture.number("dimension", 2) != 2) {
    reading_.warn(texture, "a checkerboard of three dimensions is drawn as its mean");
    return Field::of(0.5);
  }
  Field field{{.texture = images_.checker(), .nearest = true}};
  read_mapping(texture, field);
  for (float& entry : field.use.uv_transform) entry /= 2;
  return field;
}

Field Textures::evaluate(const Statement& texture) {
  const std::string type = texture.type();
  const auto part = [&](std::string_view name, double fallback) {
    return input(texture, name, Color::all(fallback), gives_number(texture));
  };
  const auto mix = [&](std::string_view a, double a_fallback, std::string_view b, double b_fallback, const Field& by) {
    const Field first = part(a, a_fallback);
    return blend(texture, first, part(b, b_fallback), by);
  };
  if (type == "imagemap") return image(texture);
  if (type == "constant") return part("value", 1);
  if (type == "mix") return mix("tex1", 0, "tex2", 1, number(texture, "amount", 0.5));
  if (type == "checkerboard") return mix("tex1", 1, "tex2", 0, checkerboard(texture));
  if (type == "scale") {
    const bool is_old = texture.find("tex1") != nullptr || texture.find("tex2") != nullptr;
    const Field first = part(is_old ? "tex1" : "tex", 1);
    return product(texture, first, is_old ? part("tex2", 1) : number(texture, "scale", 1));
  }

  for (const Parameter& parameter : texture.parameters) parameter.is_used = true;
  if (type == "directionmix") {
    reading_.warn(texture, "the texture \"directionmix\" is drawn as its first part");
    return part("tex1", 0);
  }
  reading_.warn(texture, "the texture ", quoted_word(type), " is drawn as one colour, near its mean");
  // Half of the cells have a dot, of radius 0.35.
  if (type == "dots") return mix("outside", 0, "inside", 1, Field::of(pi * square(0.35) / 2));
  if (type == "bilerp") {
    const Field low = mix("v00", 0, "v10", 0, Field::of(0.5));
    return blend(texture, low, mix("v01", 1, "v11", 1, Field::of(0.5)), Field::of(0.5));
  }
  if (type == "fbm" || type == "windy") return Field::of(0);
  if (type == "marble") return Field::of(Color{0.74, 0.74, 0.8});
  if (type == "uv") return Field::of(Color{0.5, 0.5, 0});
  if (type == "wrinkled" || type == "ptex") return Field::of(0.45);
  throw texture.error("pbrt has no texture of the type ", quoted_word(type));
}

}  // namespace raykiln::pbrt
