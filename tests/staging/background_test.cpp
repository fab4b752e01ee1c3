#include "staging/background/background.h"

#include "film/image_file.h"
#include "scene/up_axis.h"
#include "support/catch.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/images.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

Vec3 direction_toward(double azimuth, double elevation) { return direction_at(radians(azimuth), radians(elevation)); }

// A document's background as the world sees it.
struct Surroundings {
  explicit Surroundings(Document document)
      : background(take_background(document)),
        axes(map_axes(background, document.scene.up)),
        lights(document.scene.lights) {}

  Color seen_toward(Vec3 direction) const {
    const Vec3 local = inverse(axes).vector(direction);
    const Image& map = background.map;
    return background.color *
           map.color(wrapped_texel(std::atan2(local.x, -local.z) / (2 * pi), map.width, Wrap::repeat),
                     wrapped_texel(std::acos(local.y) / pi, map.height, Wrap::clamp));
  }

  // Red times solid angle, summed: as a number, and as a vector toward where it comes from.
  std::pair<double, Vec3> red_light() const {
    const Image& map = background.map;
    std::pair<double, Vec3> sum;
    for (uint32_t y = 0; y < map.height; y++) {
      const double solid_angle =
          2 * pi / map.width * (std::cos(pi * y / map.height) - std::cos(pi * (y + 1) / map.height));
      for (uint32_t x = 0; x < map.width; x++) {
        const double power = map.color(x, y).x * solid_angle;
        if (power == 0) continue;
        sum.first += power;
        sum.second +=
            axes.vector(direction_toward(180 - 360 * (x + 0.5) / map.width, 90 - 180 * (y + 0.5) / map.height)) * power;
      }
    }
    return sum;
  }

  Background background;
  Transform axes;
  std::vector<Light> lights;
};

Surroundings under_map(const Image& map, MapLayout layout, const Transform& orientation = {}, UpAxis up = UpAxis::y) {
  const TempFolder folder;
  return Surroundings({.scene = {.up = up, .background = {.color = Color::all(1), .orientation = orientation}},
                       .map = MapFile{folder.write("map.pfm", encode_image(map, ImageFormat::pfm, {})), layout}});
}

// Clarberg's mapping, from the square between -1 and 1.
Vec3 equal_area_direction(double u, double v) {
  const double inside = 1 - std::abs(u) - std::abs(v), radius = 1 - std::abs(inside);
  const double angle = ((std::abs(v) - std::abs(u)) / radius + 1) * pi / 4,
               sine = radius * std::sqrt(2 - square(radius));
  return {std::copysign(std::cos(angle), u) * sine, std::copysign(std::sin(angle), v) * sine,
          std::copysign(1 - square(radius), inside)};
}

}  // namespace

TEST_CASE("a sun of one texel of an equal-area map keeps its power and its place") {
  using Place = std::array<uint32_t, 3>;
  const auto [side, x, y] = GENERATE(Place{64, 40, 20}, Place{64, 5, 50}, Place{101, 97, 80}, Place{400, 0, 1});
  CAPTURE(side, x, y);
  Image map(side, side);
  for (size_t texel = 0; texel < map.pixel_count(); texel++) map.set_color(texel, {0, 3, 0});
  map.set_color(size_t(y) * side + x, {1000, 3, 0});
  const Surroundings surroundings = under_map(map, MapLayout::equal_area);
  const auto [power, toward] = surroundings.red_light();
  CHECK(power == Approx(1000 * 4 * pi / square(side)).epsilon(1e-5));
  CHECK(length(normalize(toward) - equal_area_direction((2 * x + 1.0) / side - 1, (2 * y + 1.0) / side - 1)) <
        1.0 / side);
  const Image& even = surroundings.background.map;
  double unevenness = 0;
  for (size_t texel = 0; texel < even.pixel_count(); texel++)
    unevenness = std::max(unevenness, std::abs(even.color(texel).y - 3));
  CHECK(unevenness < 1e-5);
}

TEST_CASE("an equal-area map must be square") {
  CHECK(contains(error_message(ExitCode::input, [] { under_map(Image(4, 2), MapLayout::equal_area); }), "not square"));
}

TEST_CASE("the first and the last row of a pole-to-pole map are the poles") {
  Image map(1, 5);
  for (uint32_t y = 0; y < 5; y++) map.set_color(y, Color::all(y + 1));
  const Surroundings surroundings = under_map(map, MapLayout::pole_to_pole);
  for (const double elevation : {88.0, 72.0, 0.0, -45.0})
    CHECK(surroundings.seen_toward(direction_toward(0, elevation)).x == Approx(3 - elevation / 45).margin(0.01));
}

TEST_CASE("a map's orientation may mirror and scale, and holds whichever axis is up") {
  Image map(64, 32);
  map.set_color(size_t(9) * 64 + 20, {1, 0, 0});
  const Vec3 unturned = normalize(under_map(map, MapLayout::lat_long).red_light().second);
  const Transform turn = rotation(normalize(Vec3{1, 2, 3}), 1) * scaling({-3, 3, 3});
  for (const UpAxis up : {UpAxis::y, UpAxis::z})
    CHECK(length(normalize(under_map(map, MapLayout::lat_long, turn, up).red_light().second) -
                 turn.vector(unturned) / 3) < 1e-9);
  CHECK(contains(error_message(ExitCode::input,
                               [&] {
                                 under_map(map, MapLayout::lat_long, scaling({1, 1, 0}));
                               }),
                 "flattens"));
}

TEST_CASE("the sky and the sun are those of Mitsuba's sunsky") {
  struct Case {
    Sky sky;
    Color sunlight, near_sun, at_horizon, overhead;  // as Mitsuba 3.9 evaluates them
  };
  const Case cases[] = {{{direction_toward(30, 40)},
                         {1.4492, 1.1779, 0.8465},
                         {0.1763, 0.2042, 0.2388},
                         {0.1386, 0.2022, 0.2595},
                         {0.01993, 0.03755, 0.07765}},
                        {{direction_toward(30, 7), 6.5, {0.1, 0.5, 0.9}},
                         {0.3953, 0.1982, 0.05257},
                         {0.08914, 0.08137, 0.06587},
                         {0.06974, 0.07942, 0.06756},
                         {0.01186, 0.01933, 0.02857}},
                        {{direction_toward(30, 84), 1.2, {}},
                         {1.5581, 1.3222, 1.0435},
                         {0.02720, 0.05639, 0.1135},
                         {0.08801, 0.1379, 0.2007},
                         {0.01958, 0.04184, 0.08708}}};
  for (const Case& wanted : cases) {
    CAPTURE(wanted.sky.turbidity);
    const Surroundings day({.scene = {.background = {.color = Color::all(1)}}, .sky = wanted.sky});
    CHECK(relative_error(day.lights.at(0).strength, wanted.sunlight) < 0.002);
    CHECK(length(day.lights[0].direction + wanted.sky.to_sun) < 1e-9);
    CHECK(relative_error(day.seen_toward(direction_toward(40, 35)), wanted.near_sun) < 0.015);
    CHECK(relative_error(day.seen_toward(direction_toward(200, 5)), wanted.at_horizon) < 0.015);
    CHECK(relative_error(day.seen_toward(direction_toward(-90, 70)), wanted.overhead) < 0.015);
    CHECK(day.seen_toward(direction_toward(0, -1)) == Color{});
  }
  const Surroundings night({.scene = {.background = {.color = Color::all(1)}}, .sky = Sky{direction_toward(0, -5)}});
  CHECK(night.lights.empty());
  CHECK(night.seen_toward({0, 1, 0}) == Color{});
}

TEST_CASE("the sun's flag places a sun that makes white about white, and turns with its sky") {
  for (const double elevation : {3.0, 60.0}) {
    Document document{.scene = {.up = UpAxis::z}, .lighting = Lighting::automatic};
    document.settings.environment = {.intensity = 2, .rotation = 60, .sun = {{30, elevation}}};
    const Surroundings day(document);
    const Light& sun = day.lights.at(0);
    const Vec3 to_sun{std::cos(radians(elevation)), 0, std::sin(radians(elevation))};
    CHECK(length(sun.direction + to_sun) < 1e-9);
    CHECK(max_component(sun.strength) / pi == Approx(2 * 1.25).epsilon(0.2));
    CHECK(day.seen_toward(to_sun).x > 2 * day.seen_toward({-to_sun.x, 0, to_sun.z}).x);
    CHECK(min_component(day.seen_toward({0, 0, -1})) > 0.05);
  }
}

TEST_CASE("the sun's flag moves a scene's own sun, and another background takes it away") {
  Document document{.scene = {.background = {.color = Color::all(1), .orientation = rotation({0, 1, 0}, 2)}},
                    .sky = Sky{}};
  document.settings.environment.sun = {30, 40};
  const Light sun = Surroundings(document).lights.at(0);
  CHECK(length(sun.direction + direction_toward(30, 40)) < 1e-9);
  CHECK(sun.strength.x == Approx(1.449).epsilon(0.002));
  document.settings.environment.studio = true;
  CHECK(Surroundings(document).lights.empty());
}
