#include "formats/mitsuba/emitters.h"

#include "formats/images/textures.h"
#include "formats/mitsuba/sensors.h"
#include "formats/mitsuba/sun_position.h"
#include "formats/mitsuba/textures.h"
#include "formats/mitsuba/transforms.h"

namespace raykiln::mitsuba {
namespace {

Vec3 direction_of(const Element& vector) {
  const Vec3 direction = normalize(vector.coordinates());
  if (!is_finite(direction)) throw vector.error(vector.description(), " has no length");
  return direction;
}

Light read_point(const Element& emitter, Import& import) {
  const Element* position = emitter.find("position");
  return {.position = position != nullptr ? position->coordinates() : transform_of(emitter).origin,
          .strength = color_of(emitter, "intensity", 1, Meaning::light, import)};
}

Light read_directional(const Element& emitter, Import& import) {
  const Element* direction = emitter.find("direction");
  return {.type = LightType::directional,
          .direction = direction != nullptr ? direction_of(*direction) : pose_of(emitter).z,
          .strength = color_of(emitter, "irradiance", 1, Meaning::light, import)};
}

Light beam(LightType type, const Transform& pose, Paint image) {
  if (pose.determinant() < 0 && !image.is_constant()) {
    std::array<float, 6>& t = image.use.uv_transform;
    t = {-t[0], t[1], t[0] + t[2], -t[3], t[4], t[3] + t[5]};
  }
  return {.type = type,
          .position = pose.origin,
          .direction = pose.z,
          .strength = image.factor,
          .image = image.use,
          .up = pose.y};
}

Light read_spot(const Element& emitter, Import& import) {
  Light light = beam(LightType::spot, pose_of(emitter), paint_of(emitter, "texture", 1, Meaning::reflectance, import));
  light.strength = light.strength * color_of(emitter, "intensity", 1, Meaning::light, import);
  light.outer_angle = std::min(emitter.number("cutoff_angle", 20, positive), 179.99);
  light.inner_angle = std::min(emitter.number("beam_width", 0.75 * light.outer_angle, non_negative), light.outer_angle);
  light.falloff = Falloff::linear;
  light.up = -light.up;  // its u and v run along x and y, against those of a camera
  return light;
}

Light read_projector(const Element& emitter, Import& import) {
  const Paint image = paint_of(emitter, "irradiance", 1, Meaning::light, import);
  Light light = beam(LightType::projector, pose_of(emitter), image);
  // Whatever its manual says, Mitsuba's projector gives a screen pi times the irradiance.
  light.strength = light.strength * (pi * emitter.number("scale", 1, non_negative));
  if (!image.is_constant()) {
    std::vector<Texture>& textures = import.document.scene.textures;
    load_texture_files(textures, *emitter.file);
    if (const Texture& texture = textures[image.use.texture]; texture.height > 0)
      light.aspect = double(texture.width) / texture.height;
  }
  light.outer_angle = std::atan(half_height_tangent(emitter, light.aspect)) / radians(1);
  return light;
}

Transform orientation_of(const Element& emitter) {
  Transform orientation = pose_of(emitter);
  orientation.origin = {};
  return orientation;
}

// Mitsuba 0.6 also has the sun and the sky each alone, which then add to each other.
void read_sky(const Element& emitter, Import& import) {
  Document& document = import.document;
  Sky& sky = document.sky ? *document.sky : document.sky.emplace(Sky{.sky_scale = 0, .sun_scale = 0});
  const double scale = emitter.number("scale", 1, non_negative);
  if (emitter.type() != "sun") {
    sky.sky_scale = emitter.number("sky_scale", scale, non_negative);
    sky.albedo =
        min(color_of(emitter, "albedo", emitter.is_old ? 0.2 : 0.3, Meaning::reflectance, import), Color::all(1));
  }
  if (emitter.type() != "sky") {
    sky.sun_scale = emitter.number("sun_scale", scale, non_negative);
    const double diameter = Sky().sun_diameter * emitter.number("sun_radius_scale", 1, non_negative);
    sky.sun_diameter = std::clamp(emitter.number("sun_aperture", diameter, positive), 0.1, 179.0);
  }
  sky.turbidity = emitter.number("turbidity", 3, {1, 10});

  // In Mitsuba 0.6 y is up and north is -z. In Mitsuba 3 z is up, x is south, and y is west.
  const Transform to_world = orientation_of(emitter), y_to_z{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {}};
  const Transform& orientation = document.scene.background.orientation = emitter.is_old ? to_world : to_world * y_to_z;
  if (const Element* direction = emitter.find("sun_direction")) {
    sky.to_sun = inverse(orientation).vector(direction_of(*direction));
  } else {
    const auto [east, north, up] = sun_position(emitter);
    sky.to_sun = emitter.is_old ? Vec3{east, up, -north} : Vec3{-north, up, east};
  }
  document.scene.background.color = Color::all(1);
  if (emitter.number("stretch", 1) != 1) import.warn(emitter, "the sky is not stretched below the horizon");
  emitter.ignore({"resolution"});
}

bool is_sky(std::string_view type) { return type == "sunsky" || type == "sky" || type == "sun"; }

void read_environment(const Element& emitter, Import& import) {
  Background& background = import.document.scene.background;
  if (is_sky(emitter.type())) {
    read_sky(emitter, import);
  } else if (emitter.type() == "constant") {
    background.color = color_of(emitter, "radiance", 1, Meaning::light, import);
    emitter.ignore({"to_world"});
  } else {
    import.document.map = MapFile{import.files.file_of(emitter), MapLayout::pole_to_pole};
    background.color = Color::all(emitter.number("scale", 1, non_negative));
    background.orientation = orientation_of(emitter);
    emitter.ignore({"mis_compensation", "cache"});
  }
}

}  // namespace

void read_emitters(const Element& scene, Import& import) {
  std::vector<Light>& lights = import.document.scene.lights;
  bool has_environment = false;
  for (const Element* emitter : scene.nested("emitter")) {
    const std::string_view type = emitter->attribute("type");
    emitter->ignore({"sampling_weight"});
    if (type == "point") {
      lights.push_back(read_point(*emitter, import));
    } else if (type == "directional") {
      lights.push_back(read_directional(*emitter, import));
    } else if (type == "spot") {
      lights.push_back(read_spot(*emitter, import));
    } else if (type == "projector") {
      lights.push_back(read_projector(*emitter, import));
    } else if (type == "area") {
      emitter->ignore_the_rest();  // it is declared here for a shape to refer to
    } else if (type != "constant" && type != "envmap" && !is_sky(type)) {
      import.give_up(*emitter, "is left out");
    } else if (has_environment && !(is_sky(type) && import.document.sky)) {
      import.give_up(*emitter, "is left out: a scene has one environment");
    } else {
      read_environment(*emitter, import);
      has_environment = true;
    }
  }
  // Mitsuba 0.6 puts a scene without emitters out of doors.
  const bool has_lamps = std::ranges::any_of(import.document.scene.materials, &Material::emits);
  if (scene.is_old && !has_lamps && scene.nested("emitter").empty())
    read_sky({.attributes = {{"type", "sunsky"}}, .is_old = true}, import);
}

}  // namespace raykiln::mitsuba
