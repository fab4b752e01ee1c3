#include "formats/pbrt/view.h"

#include "formats/imported/stated_media.h"
#include "formats/pbrt/colors.h"
#include "formats/text/word_reader.h"

namespace raykiln::pbrt {
namespace {

// Left, right, top and bottom, in pixels.
std::array<double, 4> rendered_pixels(const Statement& film, double width, double height) {
  std::array<double, 4> pixels{0, width, 0, height};
  const std::span<const double> bounds = film.numbers("pixelbounds", 4), window = film.numbers("cropwindow", 4);
  for (size_t i = 0; i < 4; i++) {
    const double side = i < 2 ? width : height;
    if (!bounds.empty()) pixels[i] = std::clamp(std::ceil(bounds[i]), 0.0, side);
    if (!window.empty()) pixels[i] = std::clamp<double>(std::ceil(float(window[i]) * float(side)), 0, side);
  }
  for (const size_t i : {0, 2}) {
    if (pixels[i] > pixels[i + 1]) std::swap(pixels[i], pixels[i + 1]);
    if (pixels[i] == pixels[i + 1]) throw film.error("the film is cropped to nothing");
  }
  return pixels;
}

void read_frame(Reading& reading, const ViewStatements& view) {
  const auto width = double(view.film.integer("xresolution", 1280, 1, longest_image_side));
  const auto height = double(view.film.integer("yresolution", 720, 1, longest_image_side));
  const auto [left, right, top, bottom] = rendered_pixels(view.film, width, height);
  if ((right - left) * (bottom - top) > most_pixels)
    throw view.film.error("the film has more than the limit of ", most_pixels, " pixels");
  Settings& settings = reading.document.settings;
  settings.width = uint32_t(right - left);
  settings.height = uint32_t(bottom - top);

  Camera camera =
      read_camera(reading, view, width / height, {left / width, right / width, top / height, bottom / height});
  const double aspect = double(settings.width) / settings.height;
  if (std::abs(camera.aspect / aspect - 1) > 0.01)
    reading.warn(view.camera, "the screen window has another shape than the film, but its pixels stay square");
  camera.aspect = aspect;
  Scene& scene = reading.document.scene;
  scene.up = settings.view.up.value_or(std::abs(camera.up.z) > std::abs(camera.up.y) ? UpAxis::z : UpAxis::y);
  scene.cameras.push_back(camera);
}

void read_sensitivity(Reading& reading, const ViewStatements& view) {
  const Statement& film = view.film;
  film.ignore({"filename", "savefp16", "coordinatesystem", "nbuckets", "lambdamin", "lambdamax"});
  const double scale = film.number("scale", 1);
  reading.film_gain = Color::all(scale * film.number("iso", 100) / 100 * camera_gain(reading, view.camera));
  if (film.text("sensor", "cie1931") != "cie1931") reading.warn(film, "the film's sensor is taken for the eye");
  if (const double kelvin = film.number("whitebalance", 0); kelvin > 0) {
    reading.warn(film, "the white balance tints the lights, and not the picture");
    reading.film_gain = reading.film_gain * per_channel(daylight_color(kelvin), [](double white) { return 1 / white; });
  }
  const double most = film.number("maxcomponentvalue", film.number("maxsampleluminance", 0) * scale);
  if (most > 0) reading.document.settings.clamp = most;
}

// Ours with the nearest standard deviation.
Filter nearest_filter(Reading& reading, const Statement& filter) {
  if (filter.names.empty()) return reading.is_v3 ? Filter::box : Filter::gaussian;
  const std::string type = filter.type();
  const double radius = filter.number("xradius", filter.number("xwidth", type == "box" ? 0.5 : 2));
  const double sigma = filter.number("sigma", 1 / std::sqrt(2 * std::max(filter.number("alpha", 2), 1e-3)));
  const double box = 0.5 / std::sqrt(3), tent = 1 / std::sqrt(6), gaussian = 0.5;
  const double deviation = type == "box"        ? box * 2 * radius
                           : type == "triangle" ? tent * radius
                           : type == "gaussian" ? std::min(sigma, radius / std::sqrt(3))
                                                : tent;
  const Filter nearest = deviation < (box + tent) / 2        ? Filter::box
                         : deviation < (tent + gaussian) / 2 ? Filter::tent
                                                             : Filter::gaussian;
  const bool is_same = (type == "box" && radius == 0.5) || (type == "triangle" && radius == 1) ||
                       (type == "gaussian" && deviation == gaussian);
  if (!is_same)
    reading.warn(filter, "the pixel filter ", quoted_word(type), " is replaced by the nearest of raykiln's");
  return nearest;
}

uint32_t sample_count(const Statement& sampler) {
  if (sampler.names.empty() || sampler.type() != "stratified")
    return uint32_t(sampler.integer("pixelsamples", 16, 1, most_samples));
  return uint32_t(sampler.integer("xsamples", 4, 1, 1 << 15) * sampler.integer("ysamples", 4, 1, 1 << 15));
}

// pbrt counts bounces, and we count segments.
uint32_t segment_count(Reading& reading, const Statement& integrator) {
  constexpr std::string_view complete[] = {"path",      "volpath",    "bdpt",       "mlt",          "sppm",
                                           "lightpath", "randomwalk", "simplepath", "simplevolpath"};
  if (std::ranges::count(complete, integrator.type()) == 0)
    reading.warn(integrator, "the integrator ", quoted_word(integrator.type()), " is replaced by path tracing");
  return uint32_t(std::min<int64_t>(integrator.integer("maxdepth", 5, 0, INT32_MAX) + 1, 4096));
}

}  // namespace

void read_view(Reading& reading, const ViewStatements& view) {
  read_frame(reading, view);
  read_sensitivity(reading, view);
  Settings& settings = reading.document.settings;
  settings.filter = nearest_filter(reading, view.filter);
  settings.spp = sample_count(view.sampler);
  if (view.integrator.type() == "sppm") {
    const int64_t iterations =
        view.integrator.integer("numiterations", reading.is_v3 ? 64 : settings.spp, 1, most_samples);
    settings.spp = uint32_t(view.integrator.integer("iterations", iterations, 1, most_samples));
  }
  settings.max_depth = segment_count(reading, view.integrator);
  reading.ignores_media = !view.integrator.keyword.empty() && view.integrator.type() == "path";
  settings.output.tone_map = ToneMap::none;
  reading.warn_of_unused_parameters(view.camera);
  reading.warn_of_unused_parameters(view.film);
}

void settle_integrator(Reading& reading, const Statement& integrator) {
  Document& document = reading.document;
  const auto is_specular = [](const Material& material) {
    return material.type == MaterialType::mirror || material.transmits();
  };
  const bool is_direct = integrator.type() == "directlighting" || integrator.type() == "whitted";
  const bool has_specular = std::ranges::any_of(document.scene.materials, is_specular);
  if (is_direct && !has_specular) document.settings.max_depth = 2;
  document.settings.counts_scatterings = has_only_stated_media(document.scene);
}

}  // namespace raykiln::pbrt
