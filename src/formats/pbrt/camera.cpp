#include "formats/pbrt/view.h"
#include "formats/text/word_reader.h"

namespace raykiln::pbrt {
namespace {

// In millimetres, by a paraxial ray through rows of radius, thickness, index and diameter.
double focal_length(Reading& reading, const Statement& camera) {
  const std::vector<double> rows = reading.numbers_in_file(camera, camera.text("lensfile"));
  double height = 1, slope = 0, index = 1;
  for (size_t i = 0; i + 3 < rows.size(); i += 4) {
    const double radius = rows[i], next_index = rows[i + 2] > 0 ? rows[i + 2] : 1;
    slope = (index * slope - (radius != 0 ? height * (next_index - index) / radius : 0)) / next_index;
    height += slope * rows[i + 1];
    index = next_index;
  }
  if (!(slope < 0) || !std::isnormal(slope)) throw camera.error("the lens does not bring light to a focus");
  return -1 / slope;
}

// Left, right, bottom and top. The field of view spans -1 to 1.
std::array<double, 4> screen_window(const Statement& camera, double film_aspect) {
  const double aspect = camera.number("frameaspectratio", film_aspect);
  if (const std::span<const double> given = camera.numbers("screenwindow", 4); !given.empty())
    return {given[0], given[1], given[2], given[3]};
  return aspect > 1 ? std::array{-aspect, aspect, -1.0, 1.0} : std::array{-1.0, 1.0, -1 / aspect, 1 / aspect};
}

struct Lens {
  double tangent = 1;  // of half the field of view; 0 where the rays are parallel
  double radius = 0, focus = 1e6;
};

Lens read_lens(Reading& reading, const ViewStatements& view, double film_aspect) {
  const Statement& camera = view.camera;
  const std::string type = camera.type();
  const double diagonal = view.film.number("diagonal", 35);
  if (type == "realistic") {
    reading.warn(camera, "the camera \"realistic\" is taken for a thin lens of its focal length");
    const double shorter_side = diagonal * std::min(film_aspect, 1.0) / std::hypot(film_aspect, 1.0);
    return {shorter_side / 2 / focal_length(reading, camera), camera.number("aperturediameter", 1) / 2000,
            camera.number("focusdistance", 10)};
  }
  Lens lens{1, camera.number("lensradius", 0), camera.number("focaldistance", 1e6)};
  if (type == "perspective") {
    const double half = camera.number("halffov", 0), fov = half > 0 ? 2 * half : camera.number("fov", 90);
    if (fov <= 0 || fov >= 180) throw camera.error("\"fov\" is ", fov, ", but must lie between 0 and 180");
    lens.tangent = std::tan(radians(fov) / 2);
  } else if (type == "orthographic") {
    lens.tangent = 0;
  } else if (type == "spherical" || type == "environment") {
    reading.warn(camera, "the camera \"", type, "\" is taken for a perspective one of 90 degrees");
  } else {
    throw camera.error("pbrt has no camera of the type ", quoted_word(type));
  }
  return lens;
}

}  // namespace

Camera read_camera(Reading& reading, const ViewStatements& view, double film_aspect, std::array<double, 4> crop) {
  const Statement& statement = view.camera;
  const Transform axes = inverse(statement.to_world);
  const Lens lens = read_lens(reading, view, film_aspect);
  const auto [left, right, bottom, top] = screen_window(statement, film_aspect);
  const auto across = [&, from = left, to = right](double part) { return std::lerp(from, to, part) * length(axes.x); };
  const auto down = [&, from = top, to = bottom](double part) { return std::lerp(from, to, part) * length(axes.y); };
  const double width = across(crop[1]) - across(crop[0]), height = down(crop[2]) - down(crop[3]);

  Camera camera{.position = axes.origin, .look_at = axes.origin + normalize(axes.z), .from_model = true};
  camera.up = normalize(height < 0 ? -axes.y : axes.y);
  camera.aspect = std::abs(width / height);
  camera.shift = {std::lerp(across(crop[0]), across(crop[1]), 0.5) / width * camera.aspect,
                  std::lerp(down(crop[2]), down(crop[3]), 0.5) / height};
  // pbrt's +x is on the right of a picture that looks along +z, as in a left-handed space.
  camera.mirrored = dot(cross(axes.z, camera.up), axes.x) * width < 0;
  if (lens.tangent == 0)
    camera.ortho_height = std::abs(height);
  else
    camera.fov = 2 * std::atan(lens.tangent * std::abs(height) / 2 / length(axes.z)) / radians(1);
  if (lens.radius > 0 && lens.focus > 0) {
    camera.aperture = lens.radius * length(axes.y);
    camera.focus_distance = lens.focus * length(axes.z);
  }
  if (!std::isnormal(camera.aspect) || !(camera.fov > 0) || !spans_a_view(camera.look_at - camera.position, camera.up))
    throw statement.error("the camera's transform or its screen window is flat");
  return camera;
}

double camera_gain(Reading& reading, const Statement& camera) {
  const double time = std::abs(camera.number("shutterclose", 1) - camera.number("shutteropen", 0));
  const bool is_unweighted = camera.flag("simpleweighting", true) && reading.is_v3;
  const double gain = reading.is_v3 ? 1 : time;
  if (camera.type() != "realistic" || is_unweighted) return gain;
  return gain * pi * square(camera.number("aperturediameter", 1) / 2 / focal_length(reading, camera));
}

}  // namespace raykiln::pbrt
