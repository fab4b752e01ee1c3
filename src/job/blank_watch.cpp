#include "job/blank_watch.h"

#include <algorithm>

namespace raykiln {
namespace {

// Whether `holds(mean, channel)` for every channel of every pixel. An ordinary picture fails within a few pixels.
template <class Test>
bool every_value(const Film& film, Test holds) {
  for (uint32_t y = 0; y < film.height; y++)
    for (uint32_t x = 0; x < film.width; x++) {
      const double samples = std::max(film.samples[film.tiling().tile_of(x, y)], 1u);
      const uint64_t* sums = &film.sums[(size_t(y) * film.width + x) * film.channels];
      for (uint32_t channel = 0; channel < film.channels; channel++)
        if (!holds(double(sums[channel]) * (film.holds_light(channel) ? film.unit : 1) / samples, int(channel)))
          return false;
    }
  return true;
}

bool is_of_one_color(const Film& film, Color color) {
  return every_value(film, [&](double value, int channel) {
    return std::abs(value - color[channel]) <= 1e-3 * color[channel] + film.unit;
  });
}

bool has_a_hit(const AovLayers& layers) {
  return std::ranges::any_of(layers.id, [](uint32_t id) { return id != 0; }) ||
         std::ranges::any_of(layers.normal.values, [](float value) { return value != 0; });
}

bool looks_at(const Camera& camera, Vec3 point) {
  if (camera.is_panoramic) return true;
  const Vec3 forward = normalize(camera.look_at - camera.position), offset = point - camera.position;
  const double ahead = dot(offset, forward);
  const double reach = camera.ortho_height > 0 ? camera.ortho_height / 2 : ahead * std::tan(radians(camera.fov) / 2);
  return ahead > 0 && length(offset - forward * ahead) < reach;
}

}  // namespace

std::string black_picture_warning(const RenderState& state, const std::vector<Output>& outputs) {
  if (state.film.sums.empty() || max_component(state.output.backdrop.value_or(Color{})) > 0) return {};
  const auto is_below = [&](double limit) {
    return every_value(state.film,
                       [&](double value, int channel) { return !state.film.holds_light(channel) || value <= limit; });
  };
  if (is_below(0))
    return "the picture is all black, since no light reaches the camera; add a light, or try --env studio";
  const double darkest_grey = srgb_to_linear(0.5 / 255) / std::exp2(state.output.exposure);
  if (std::ranges::any_of(outputs, &Output::is_for_screens) && is_below(darkest_grey))
    return "the picture is all black, since its light is too dim to show; raise --exposure";
  return {};
}

void BlankWatch::note_shot(const Shot& shot) {
  if (has_warned_) return;
  const Scene& scene = shot.world->scene;
  const Background& background = *shot.view.background;
  const Box box = loose_bounds(scene);
  plain_background_ = background.map.empty() ? std::optional(background.color) : std::nullopt;
  // An unlit model scatters no more than an empty view does, and should not have to pay for a closer look.
  may_be_empty_ = !box.empty() && (plain_background_ || std::ranges::none_of(scene.materials, &Material::emits) ||
                                   !looks_at(shot.view.camera, box.center()));
  // A medium that only dims or glows shows in the picture, but neither in the counts of rays nor in the layers.
  const auto only_tints = [](const Medium& medium) { return max_component(medium.scattering) == 0; };
  may_be_empty_ &= std::ranges::none_of(scene.media, only_tints);
  // The shadow of a hidden object may be all that is wanted.
  may_be_empty_ &= std::ranges::count(scene.materials, Visibility::hidden, &Material::visibility) == 0;
}

void BlankWatch::check(const RenderState& state, const std::vector<Output>& outputs, DevicePool& devices) {
  if (has_warned_ || state.shard.count > 1) return;
  const std::string warning =
      shows_only_background(state, devices)
          ? concat("the picture shows nothing but its background; no visible object is in view. ",
                   "--camera auto frames them",
                   state.film.has_catchers() ? ". From below, a floor that catches shadows hides them" : "")
          : black_picture_warning(state, outputs);
  has_warned_ = !warning.empty();
  if (has_warned_) failure_ = attempt(reporter_, [&] { reporter_.warning(concat(input_, ": ", warning)); });
}

// Only coverage or the layers prove it. The other tests spare nearly every picture the rendering of layers.
bool BlankWatch::shows_only_background(const RenderState& state, DevicePool& devices) {
  const Film& film = state.film;
  if (!may_be_empty_ || film.sums.empty()) return false;
  if (film.has_alpha())
    return every_value(film, [](double value, int channel) { return channel != FILM_COVERED || value == 0; });
  const PathCounts& counts = devices.counts_so_far();
  if (counts.rays != counts.paths) return false;
  // The sums of a film that splats are weighted, so they cannot be compared with a colour.
  if (plain_background_ && !film.splats() && !is_of_one_color(film, *plain_background_)) return false;
  if (!state.layers.empty()) return !has_a_hit(state.layers);
  if (counts.paths == 0 || was_misled_) return false;
  const AovLayers layers = render_layers(devices);
  was_misled_ = layers.empty() || has_a_hit(layers);
  return !was_misled_;
}

// Empty where the devices fail, which is no reason to fail a finished picture.
AovLayers BlankWatch::render_layers(DevicePool& devices) const {
  const Poll goes_on = [&] { return !reporter_.wants_stop(); };
  try {
    return devices.await_a_device(goes_on) ? devices.render_layers(goes_on) : AovLayers{};
  } catch (const Error&) {
    return {};
  }
}

}  // namespace raykiln
