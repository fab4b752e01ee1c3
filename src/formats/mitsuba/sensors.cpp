#include "formats/mitsuba/sensors.h"

#include "formats/mitsuba/transforms.h"
#include "formats/text/word_reader.h"

namespace raykiln::mitsuba {
namespace {

constexpr double default_far_clip = 1e4;

// In pixels. The picture is the crop, and the sensor spans the whole.
struct FilmSize {
  double width = 768, height = 576;
  double left = 0, top = 0, crop_width = width, crop_height = height;
};

FilmSize read_film_size(const Element* film) {
  if (film == nullptr) return {};
  const auto pixels = [&](std::string_view name, double fallback, double least, double most) {
    return std::floor(film->number(name, fallback, {least, most}));
  };
  FilmSize size{pixels("width", 768, 1, longest_image_side), pixels("height", 576, 1, longest_image_side)};
  size.left = pixels("crop_offset_x", 0, 0, size.width - 1);
  size.top = pixels("crop_offset_y", 0, 0, size.height - 1);
  size.crop_width = pixels("crop_width", size.width - size.left, 1, size.width - size.left);
  size.crop_height = pixels("crop_height", size.height - size.top, 1, size.height - size.top);
  if (size.crop_width * size.crop_height > most_pixels)
    throw film->error("a film may have at most ", most_pixels, " pixels");
  return size;
}

Filter read_filter(const Element& filter, Import& import) {
  const std::string_view type = filter.attribute("type");
  const auto expect = [&](std::string_view parameter, double usual) {
    if (filter.number(parameter, usual) != usual)
      import.warn(filter, "the \"", parameter, "\" of ", filter.description(), " is always ", usual);
  };
  if (type == "gaussian") {
    expect("stddev", 0.5);
    return Filter::gaussian;
  }
  if (type == "box") {
    expect("radius", 0.5);
    return Filter::box;
  }
  if (type == "tent")
    expect("radius", 1);
  else
    import.give_up(filter, "is rendered as \"tent\"");
  return Filter::tent;
}

void read_film_settings(const Element& film, Settings& settings, Import& import) {
  if (const Element* filter = film.first_nested("rfilter")) settings.filter = read_filter(*filter, import);
  if (film.type() == "ldrfilm") {
    settings.output.exposure = film.number("exposure", 0, {-60, 60});
    const double gamma = film.number("gamma", -1);
    if (film.word("tonemap_method", "gamma") != "gamma") {
      import.warn(film, "Reinhard's tone mapping is rendered as --tonemap neutral");
      settings.output.tone_map = ToneMap::neutral;
    } else if (gamma > 0 && std::abs(gamma - 2.2) > 0.01) {
      import.warn(film, "the film's gamma is rendered as the curve of sRGB");
    }
  }
  if (const std::string format = film.word("pixel_format", "rgb"); !format.starts_with("rgb"))
    import.warn(film, "the pixel format ", quoted_word(format), " is rendered as \"rgb\"");
  film.ignore_the_rest();
}

void read_settings(const Element& sensor, Import& import) {
  Settings& settings = import.document.settings;
  const Element* film = sensor.first_nested("film");
  const FilmSize size = read_film_size(film);
  settings.width = uint32_t(size.crop_width), settings.height = uint32_t(size.crop_height);
  if (film != nullptr) read_film_settings(*film, settings, import);
  settings.spp = 4;
  if (const Element* sampler = sensor.first_nested("sampler")) {
    settings.spp = uint32_t(sampler->number("sample_count", 4, {1, most_samples}));
    settings.seed = uint32_t(int64_t(sampler->number("seed", 0, {INT32_MIN, UINT32_MAX})));
  }
}

// The sensor's x points left, and its z forward.
Camera read_camera(const Element& sensor, Import& import) {
  const std::string_view type = sensor.attribute("type");
  const Transform pose = pose_of(sensor);
  const FilmSize film = read_film_size(sensor.first_nested("film"));
  const double aspect = film.width / film.height, kept_height = film.crop_height / film.height;
  const double right =
      (sensor.number("principal_point_offset_x", 0) - 0.5) * film.width + film.left + film.crop_width / 2;
  const double down =
      (sensor.number("principal_point_offset_y", 0) - 0.5) * film.height + film.top + film.crop_height / 2;
  Camera camera{.name = std::string(sensor.find_attribute("id").value_or("")),
                .position = pose.origin,
                .look_at = pose.origin + pose.z * std::max(1.0, 1e-3 * length(pose.origin)),
                .up = pose.y,
                .aspect = film.crop_width / film.crop_height,
                .shift = {right / film.crop_height, -down / film.crop_height},
                .near = sensor.number("near_clip", 0.01, non_negative),
                .from_model = true,
                .mirrored = pose.determinant() < 0};
  if (type == "orthographic" || type == "telecentric") {
    const Transform to_world = transform_of(sensor);
    camera.ortho_height = 2 * length(to_world.y) / aspect * kept_height;
    camera.near *= length(to_world.z);
    if (std::abs(length(to_world.x) / length(to_world.y) - 1) > 1e-3)
      import.warn(sensor, "pixels are square, so the view's width follows from its height");
  } else {
    camera.fov = 2 * std::atan(half_height_tangent(sensor, aspect) * kept_height) / radians(1);
    if (type != "perspective" && type != "thinlens") import.give_up(sensor, "is rendered as \"perspective\"");
  }
  if (type == "thinlens") {
    camera.aperture = sensor.number("aperture_radius", 0, non_negative);
    camera.focus_distance =
        sensor.number("focus_distance", sensor.number("far_clip", default_far_clip, positive), positive);
  }
  return camera;
}

// Exporters always write a far clip, which seldom cuts anything. Of a linked mesh, only its origin is known here.
void warn_of_far_clip(const Element& sensor, const Camera& camera, Import& import) {
  const Element* given = sensor.find("far_clip");
  if (given == nullptr) return;
  Box objects = loose_bounds(import.document.scene);
  for (const PlacedModel& model : import.document.models) objects.extend(model.file.transform.origin);
  if (objects.empty()) return;
  const Vec3 forward = normalize(camera.look_at - camera.position);
  const double furthest = dot(objects.center() - camera.position, forward) + dot(objects.size(), abs(forward)) / 2;
  if (furthest > sensor.number("far_clip", default_far_clip))
    import.warn(*given, "what lies beyond \"far_clip\" is rendered too");
}

}  // namespace

double half_height_tangent(const Element& plugin, double aspect) {
  const double diagonal = std::hypot(aspect, 1);
  const std::string axis = plugin.word("fov_axis", "x");
  if (plugin.find("fov") == nullptr) {
    // Of a film of 36 by 24 mm.
    const double focal_length = plugin.to_number(replace_all(plugin.word("focal_length", "50"), "mm", ""), {1e-3, 1e9});
    return std::hypot(36, 24) / (2 * focal_length) / diagonal;
  }
  const double tangent = std::tan(radians(plugin.number("fov", 0, field_of_view)) / 2);
  if (axis == "x") return tangent / aspect;
  if (axis == "y") return tangent;
  if (axis == "diagonal") return tangent / diagonal;
  if (axis == "smaller") return tangent / std::min(aspect, 1.0);
  if (axis == "larger") return tangent / std::max(aspect, 1.0);
  throw plugin.at("fov_axis").error("\"fov_axis\" must be x, y, diagonal, smaller or larger, not ", quoted_word(axis));
}

void read_sensors(const Element& scene, Import& import) {
  std::vector<Camera>& cameras = import.document.scene.cameras;
  for (const Element* sensor : scene.nested("sensor")) {
    if (const Element* first = sensor->first_nested("sensor")) {
      import.give_up(*sensor, "is rendered as the first sensor in it");
      sensor = first;
    }
    cameras.push_back(read_camera(*sensor, import));
    if (cameras.size() == 1) {
      read_settings(*sensor, import);
      warn_of_far_clip(*sensor, cameras[0], import);
    }
    for (const std::string_view kind : {"film", "sampler"})
      for (const Element* part : sensor->nested(kind)) part->ignore_the_rest();
    sensor->ignore({"far_clip", "focus_distance", "shutter_open", "shutter_close"});
  }
}

}  // namespace raykiln::mitsuba
