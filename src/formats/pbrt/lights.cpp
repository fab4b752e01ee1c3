#include "formats/pbrt/lights.h"

#include "formats/images/environment_map.h"
#include "formats/pbrt/colors.h"
#include "formats/text/word_reader.h"

namespace raykiln::pbrt {
namespace {

Vec3 unit_direction(const Statement& light, Vec3 own) {
  const Vec3 direction = normalize(light.to_world.vector(own));
  if (!is_finite(direction)) throw light.error("the light has no direction");
  return direction;
}

Vec3 aim_of(const Statement& light) {
  return unit_direction(light, light.vector("to", {0, 0, 1}) - light.vector("from", {}));
}

// pbrt 3 adds `from` after the transform.
Light point_light(Reading& reading, const Statement& light) {
  const Vec3 from = light.vector("from", {});
  return {.position = reading.is_v3 ? light.to_world.origin + from : light.to_world.point(from),
          .strength = light_strength(reading, light, "I", 4 * pi)};
}

Light spot_light(Reading& reading, const Statement& light) {
  const double outer = std::clamp(light.number("coneangle", 30), 1e-3, 179.999);
  const double inner = std::clamp(outer - light.number("conedeltaangle", 5), 0.0, outer);
  const double solid_angle = pi * (2 - std::cos(radians(inner)) - std::cos(radians(outer)));
  return {.type = LightType::spot,
          .position = light.to_world.point(light.vector("from", {})),
          .direction = aim_of(light),
          .strength = light_strength(reading, light, "I", solid_angle),
          .inner_angle = inner,
          .outer_angle = outer,
          .falloff = reading.is_v3 ? Falloff::quartic : Falloff::smooth};
}

std::string image_name(const Statement& light) { return light.text("filename", light.text("mapname")); }

Light goniometric_light(Reading& reading, Images& images, const Statement& light) {
  double level = 1;
  if (const std::string name = image_name(light); !name.empty()) {
    reading.warn(light, "a goniometric light shines evenly in all directions, with the mean of its image");
    level = mean(images.summary({.texture = images.file(light, name)}).mean);
  }
  return {.position = light.to_world.origin, .strength = light_strength(reading, light, "I", 4 * pi * level) * level};
}

// A texel of pbrt's slide is an intensity, and one of ours the irradiance on a screen, which is less by the cosine
// cubed. `half` is half the size of that screen at a distance of 1.
Texture slide_for(const Texels& texels, std::array<double, 2> half) {
  const Texture& image = *texels.image;
  constexpr uint32_t smooth_side = 256;
  const uint32_t zoom = std::max(smooth_side / std::max(image.width, image.height), 1u);
  Texture slide{.width = image.width * zoom, .height = image.height * zoom, .is_linear = true};
  for (uint32_t y = 0; y < slide.height; y++)
    for (uint32_t x = 0; x < slide.width; x++) {
      const Vec3 ray{half[0] * ((2.0 * x + 1) / slide.width - 1), half[1] * ((2.0 * y + 1) / slide.height - 1), 1};
      const Color texel = texels.at(x / zoom, y / zoom) / std::pow(length(ray), 3);
      slide.precise.insert(slide.precise.end(), {float(texel.x), float(texel.y), float(texel.z)});
    }
  return slide;
}

// The lights of pbrt 3 take all images for linear. The image's right is +x, and its top is +y in pbrt 4 and -y in
// pbrt 3.
Light projection_light(Reading& reading, Images& images, const Statement& light) {
  const Texels texels = images.texels({.texture = images.file(light, image_name(light)), .is_srgb = !reading.is_v3});
  const double fov = std::clamp(light.number("fov", reading.is_v3 ? 45 : 90), 1e-3, 179.0);
  const double aspect = double(texels.image->width) / texels.image->height;
  const double half_height = std::tan(radians(fov) / 2) / std::min(aspect, 1.0);
  const int slide = images.add(slide_for(texels, {half_height * aspect, half_height}));

  Light result{.type = LightType::projector,
               .position = light.to_world.origin,
               .direction = unit_direction(light, {0, 0, 1}),
               .outer_angle = std::atan(half_height) / radians(1),
               .image = {.texture = slide, .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp},
               .up = unit_direction(light, {0, reading.is_v3 ? -1.0 : 1.0, 0}),
               .aspect = aspect};
  if (!spans_a_view(result.direction, result.up)) throw light.error("the light's transform is flat");
  if (dot(cross(result.direction, result.up), light.to_world.x) < 0) result.image.uv_transform = {-1, 0, 1, 0, 1, 0};
  const double power = 4 * square(half_height) * aspect * luminance_of(images.summary(result.image).mean);
  result.strength = light_strength(reading, light, "I", power);
  return result;
}

// As pbrt 4 sums it over the upper half of an equal-area map, which gives half of the true value.
double illuminance_of(const Image& map) {
  double sum = 0;
  for (uint32_t y = 0; y < map.height; y++)
    for (uint32_t x = 0; x < map.width; x++) {
      const double from_middle = std::abs((2.0 * x + 1) / map.width - 1) + std::abs((2.0 * y + 1) / map.height - 1);
      sum += luminance_of(map.color(x, y)) * std::max(1 - square(from_middle), 0.0);
    }
  return sum * 2 * pi / double(map.pixel_count());
}

void add_infinite_light(Reading& reading, const Statement& light) {
  Document& document = reading.document;
  Background& background = document.scene.background;
  const std::string name = image_name(light);
  if (name.empty() && !document.map) {
    background.color += light_strength(reading, light, "L", pi);
    return;
  }
  if (document.map || background.color != Color{})
    reading.warn(light, "of several infinite lights, only the first with an image is kept");
  if (document.map) return light.ignore({"L", "scale", "illuminance", "nsamples", "samples"});

  // The top of a pbrt 3 map is +z, and it turns from +x toward +y.
  constexpr Transform from_lat_long{{0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {}};
  const bool is_lat_long = light.find("mapname") != nullptr;
  document.map = {reading.linked_file(light, name), is_lat_long ? MapLayout::lat_long : MapLayout::equal_area,
                  !reading.is_v3};
  const Vec3 z = unit_direction(light, {0, 0, 1}), x = normalize(cross(light.to_world.y, z));
  if (!is_finite(x)) throw light.error("the light's transform is flat");
  const Transform turn{dot(x, light.to_world.x) < 0 ? -x : x, cross(z, x), z, {}};
  background.orientation = is_lat_long ? turn * from_lat_long : turn;
  const bool is_metered = light.number("illuminance", 0) > 0;
  background.color =
      light_strength(reading, light, "L", is_metered ? illuminance_of(read_environment_map(document.map->name)) : 1);
}

}  // namespace

Color light_strength(Reading& reading, const Statement& light, std::string_view name, double amount_of_one) {
  light.ignore({"nsamples", "samples"});
  Color strength = read_color(reading, light, name, Color::all(1), ColorUse::light) * reading.film_gain;
  strength = strength * read_color(reading, light, "scale", Color::all(1));
  const bool is_far = light.type() == "distant" || light.type() == "infinite";
  if (const double amount = light.number(is_far ? "illuminance" : "power", 0); amount > 0)
    strength = amount_of_one > 0 ? strength * (amount / amount_of_one) : Color{};
  if (!is_finite(strength) || max_component(strength) > largest_number) throw light.error("the light is too bright");
  return max(strength, Color{});
}

void add_light(Reading& reading, Images& images, const Statement& light) {
  std::vector<Light>& lights = reading.document.scene.lights;
  const std::string type = light.type();
  if (type == "infinite")
    add_infinite_light(reading, light);
  else if (type == "distant")
    lights.push_back({.type = LightType::directional,
                      .direction = aim_of(light),
                      .strength = light_strength(reading, light, "L", 1)});
  else if (type == "point")
    lights.push_back(point_light(reading, light));
  else if (type == "spot")
    lights.push_back(spot_light(reading, light));
  else if (type == "goniometric")
    lights.push_back(goniometric_light(reading, images, light));
  else if (type == "projection")
    lights.push_back(projection_light(reading, images, light));
  else
    throw light.error("pbrt has no light of the type ", quoted_word(type));
  reading.warn_of_unused_parameters(light);
}

}  // namespace raykiln::pbrt
