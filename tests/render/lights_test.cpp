#include <functional>

#include "core/text.h"
#include "support/catch.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

constexpr uint32_t strip_pixels = 24;
constexpr double pixel_side = 0.25, floor_albedo = 0.5;

// Looks down from just above a floor at a strip along its X axis.
Image lit_floor(std::string_view lights, std::string_view more_objects = {}, std::string_view flags = {}) {
  const std::string scene = concat(R"({
    "camera": {"position": [0, 0.5, 0], "look_at": [0, 0, 0], "up": [0, 0, -1], "ortho_height": )",
                                   pixel_side, R"(},
    "render": {"size": [)",
                                   strip_pixels, R"(, 1], "spp": 4096, "filter": "box"},
    "lights": [)",
                                   lights, R"(],
    "objects": [{"type": "quad", "corner": [-9, 0, -9], "edge_u": [18, 0, 0], "edge_v": [0, 0, 18],
                 "material": {"color": )",
                                   floor_albedo, "}}", more_objects, "]}");
  return render_json(scene, flags).image;
}

// The largest error along the strip, as a share of its brightest pixel.
double strip_error(const Image& image, const std::function<double(Vec3)>& irradiance, int steps = 16) {
  Image expected(strip_pixels, 1);
  for (uint32_t pixel = 0; pixel < strip_pixels; pixel++) {
    double sum = 0;
    for (int i = 0; i < steps; i++)
      for (int j = 0; j < steps; j++)
        sum +=
            irradiance(Vec3{pixel + (i + 0.5) / steps - strip_pixels / 2.0, 0, (j + 0.5) / steps - 0.5} * pixel_side);
    expected.set_color(pixel, Color::all(floor_albedo / pi * sum / square(steps)));
  }
  return largest_difference(image, expected) / largest_difference(expected, Color{});
}

double from_point(Vec3 light, double intensity, Vec3 point) {
  return intensity * light.y / std::pow(length(light - point), 3);
}

std::string lamp_ball(Vec3 center, double radius, double intensity) {
  return concat(R"(, {"type": "sphere", "center": [)", center.x, ",", center.y, ",", center.z, R"(], "radius": )",
                radius, R"(, "material": {"color": 0, "emission": )", intensity / (pi * square(radius)), "}}");
}

// Lambert's formula for a polygon of radiance 1.
double from_polygon(const std::vector<Vec3>& corners, Vec3 point) {
  double sum = 0;
  for (size_t i = 0; i < corners.size(); i++) {
    const Vec3 a = normalize(corners[i] - point), b = normalize(corners[(i + 1) % corners.size()] - point);
    sum += std::acos(dot(a, b)) * normalize(cross(a, b)).y;
  }
  return std::abs(sum) / 2;
}

// Relative, from two seeds.
double variance_of(const std::filesystem::path& scene, const std::string& flags) {
  const Image a = render_file(scene, flags).image, b = render_file(scene, flags + " --seed 1").image;
  double sum = 0;
  for (size_t i = 0; i < a.values.size(); i++)
    sum += square(a.values[i] - b.values[i]) / 2 / (square((a.values[i] + b.values[i]) / 2) + 0.01);
  return sum / double(a.values.size());
}

}  // namespace

TEST_CASE("a point light falls off with the square of distance and a spot with its angle too") {
  const Vec3 position{0.5, 2, 0.25};
  const Image point_lit = lit_floor(R"({"type": "point", "position": [0.5, 2, 0.25], "intensity": 7})");
  CHECK(strip_error(point_lit, [&](Vec3 point) { return from_point(position, 7, point); }) < 1e-3);

  const Image spot_lit = lit_floor(R"({"type": "spot", "position": [0.5, 2, 0.25], "intensity": 7,
                                       "direction": [-1, -4, 0], "inner_angle": 15, "outer_angle": 40})");
  CHECK(strip_error(spot_lit, [&](Vec3 point) {
          const double cosine = dot(normalize(point - position), normalize(Vec3{-1, -4, 0}));
          const double inner = std::cos(radians(15)), outer = std::cos(radians(40));
          return from_point(position, 7, point) * square(std::clamp((cosine - outer) / (inner - outer), 0.0, 1.0));
        }) < 1e-3);
}

TEST_CASE("a directional light gives its irradiance at any angular diameter and casts a shadow") {
  const std::string sun = R"({"type": "directional", "direction": [3, -4, 0], "irradiance": 5})";
  for (const char* diameter : {"0", "0.005", "0.02", "0.53", "60"}) {
    CAPTURE(diameter);
    const Image image = lit_floor(sun, "", concat("--set lights.0.angular_diameter=", diameter));
    CHECK(strip_error(image, [](Vec3) { return 5 * 0.8; }) < 3e-3);
  }
  const Image shaded = lit_floor(sun, R"(, {"type": "quad", "corner": [-3, 4, -1], "edge_u": [1, 0, 0],
                                            "edge_v": [0, 0, 2], "material": {"color": 0}})");
  CHECK(strip_error(shaded, [](Vec3 point) { return point.x > 0 && point.x < 1 ? 0 : 5 * 0.8; }) < 1e-3);
}

TEST_CASE("a sphere and a quad and a point together give the sum of their closed forms") {
  const std::string quad = R"(, {"type": "quad", "corner": [-3, 2, -0.5], "edge_u": [1.5, 0.2, 0],
                                 "edge_v": [0.25, 0, 1], "material": {"color": 0, "emission": 3}})";
  const Image image = lit_floor(R"({"type": "point", "position": [0, 1.5, 1], "intensity": 2})",
                                quad + lamp_ball({2, 2, 0}, 0.7, 4), "--spp 16384");
  CHECK(strip_error(image, [](Vec3 point) {
          return from_point({0, 1.5, 1}, 2, point) + from_point({2, 2, 0}, 4, point) +
                 3 * from_polygon({{-3, 2, -0.5}, {-1.5, 2.2, -0.5}, {-1.25, 2.2, 0.5}, {-2.75, 2, 0.5}}, point);
        }) < 3e-3);
}

TEST_CASE("a thousand lamps add up and stay clean at few samples") {
  const auto position = [](int i) { return Vec3{std::floor(i / 25.0) - 19.5, 1, i % 25 - 12.0}; };
  const auto intensity = [](int i) { return 1 + i * 7 % 5; };
  std::string lamps;
  for (int i = 0; i < 1000; i++) lamps += lamp_ball(position(i), 0.01, intensity(i));
  const auto irradiance = [&](Vec3 point) {
    double sum = 0;
    for (int i = 0; i < 1000; i++) sum += from_point(position(i), intensity(i), point);
    return sum;
  };
  CHECK(strip_error(lit_floor("", lamps), irradiance, 4) < 0.02);
  // Chosen evenly, the lamps that matter would get about one of these samples.
  CHECK(strip_error(lit_floor("", lamps, "--spp 256"), irradiance, 4) < 0.2);
}

TEST_CASE("aiming at the cap of a lamp that shows through the ceiling cuts the variance") {
  const std::filesystem::path room = source_path("scenes/room.json");
  const std::string flags = "--size 64x36 --spp 64";
  CHECK(variance_of(room, flags + " --light-sampling off") > 9 * variance_of(room, flags));
}

TEST_CASE("clamping holds indirect light down and leaves direct light alone") {
  const std::filesystem::path room = source_path("scenes/room.json");
  const auto render = [&](const std::string& flags) {
    return render_file(room, "--size 32x18 --spp 16 " + flags).image;
  };
  const Image direct = render("--max-depth 2"), full = render("");
  CHECK(largest_difference(render("--clamp 1e-7"), direct) < 1e-3);
  CHECK(largest_difference(render("--clamp 1e7"), full) < 0.05);
  const double clamped = mean(mean_color(render("--clamp 0.05")));
  CHECK(clamped > 1.05 * mean(mean_color(direct)));
  CHECK(clamped < 0.95 * mean(mean_color(full)));
}
