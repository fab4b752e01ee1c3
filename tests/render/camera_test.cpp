#include "core/text.h"
#include "support/catch.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// What a ball of radiance 1 leaves in one channel, in pixels right of and up from the picture's middle.
struct Spot {
  double area = 0, x = 0, y = 0;
  double spread = 0;  // the mean squared distance from its centre: half a disc's squared radius

  double radius() const { return std::sqrt(area / pi); }
};

Spot spot_in(const Image& image, int channel = 0) {
  Spot spot;
  for (uint32_t row = 0; row < image.height; row++)
    for (uint32_t column = 0; column < image.width; column++) {
      const double value = image.color(column, row)[channel];
      const double x = column + 0.5 - image.width / 2.0, y = image.height / 2.0 - row - 0.5;
      spot.area += value, spot.x += value * x, spot.y += value * y, spot.spread += value * (x * x + y * y);
    }
  spot.x /= spot.area, spot.y /= spot.area;
  spot.spread = spot.spread / spot.area - square(spot.x) - square(spot.y);
  return spot;
}

// The ball is at the origin, 10 from the camera, where one unit is 10 pixels.
Spot ball_seen_with(std::string_view flags) {
  const char* scene = R"({
    "camera": {"position": [0, 0, 10], "look_at": [0, 0, 0], "fov": 22.61986495},
    "render": {"size": [60, 40], "spp": 512, "filter": "box", "light_sampling": "off"},
    "objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 0.5, "material": {"color": 0, "emission": 1}}]})";
  return spot_in(render_json(scene, flags).image);
}

const double ball_radius = 100 * std::tan(std::asin(0.05));
constexpr double box_spread = 2.0 / 12;

// A red ball on the X axis and a green one on the Y axis, without a camera.
Image two_balls_seen_with(std::string_view flags) {
  const char* scene = R"({
    "render": {"size": [60, 40], "spp": 64, "filter": "box", "light_sampling": "off"},
    "objects": [{"type": "sphere", "center": [1, 0, 0], "radius": 0.3, "material": {"color": 0, "emission": [1, 0, 0]}},
                {"type": "sphere", "center": [0, 1, 0], "radius": 0.3, "material": {"color": 0, "emission": [0, 1, 0]}}]})";
  return render_json(scene, flags).image;
}

Approx pixels(double value) { return Approx(value).margin(0.03); }

}  // namespace

TEST_CASE("the field of view is vertical and the picture is upright") {
  CHECK(ball_seen_with("").radius() == pixels(ball_radius));
  CHECK(ball_seen_with("--zoom 2").radius() == pixels(2 * ball_radius));
  CHECK(ball_seen_with("--look-from 0,0,20").radius() == pixels(2.5));
  const Spot moved = ball_seen_with("--set objects.0.center=1,0.5,0");
  CHECK(moved.x == pixels(10 / (1 - square(0.05))));
  CHECK(moved.y == pixels(5 / (1 - square(0.05))));
}

TEST_CASE("an orthographic view does not shrink with distance") {
  for (const char* depth : {"5", "-500"}) {
    const Spot spot = ball_seen_with(concat("--set camera.ortho_height=8 --set objects.0.center=2,-1,", depth));
    CHECK(spot.radius() == pixels(2.5));
    CHECK(spot.x == pixels(10));
    CHECK(spot.y == pixels(-5));
  }
  CHECK(ball_seen_with("--ortho").radius() == pixels(5));
}

TEST_CASE("shift moves the view by image heights without turning it") {
  for (const char* projection : {"", "--ortho"}) {
    const Spot spot = ball_seen_with(concat("--set camera.shift=0.25,0.1 ", projection));
    CHECK(spot.x == pixels(-10));
    CHECK(spot.y == pixels(-4));
    CHECK(spot.radius() == pixels(5));
  }
}

TEST_CASE("near cuts along the view axis") {
  const std::string off_axis = "--set objects.0.center=2,0,0 --set camera.near=";
  CHECK(ball_seen_with(off_axis + "10.51").area == 0);
  CHECK(ball_seen_with(off_axis + "10.4").radius() == pixels(10 * 0.3 / 1.04));
}

TEST_CASE("a lens blurs by its circle of confusion and keeps the light") {
  const Spot pinhole = ball_seen_with("");
  CHECK(ball_seen_with("--aperture 0.5").spread == Approx(pinhole.spread).margin(0.05));
  for (const double focus : {5.0, 20.0}) {
    const Spot blurred = ball_seen_with(concat("--spp 4096 --aperture 0.5 --focus-distance ", focus));
    const double confusion = 10 * 0.5 * std::abs(10 / focus - 1);
    CHECK(blurred.spread == Approx((square(ball_radius) + square(confusion)) / 2 + box_spread).epsilon(0.005));
    CHECK(blurred.radius() == pixels(ball_radius));
  }
}

TEST_CASE("the filters have their widths and keep the light") {
  // A sharp rim would alias against the pixels, and that would show in the spread.
  const std::string soft_ball = "--spp 4096 --aperture 0.3 --focus-distance 5 --filter ";
  const Spot box = ball_seen_with(soft_ball + "box"), gaussian = ball_seen_with(soft_ball + "gaussian");
  const double unfiltered = (square(ball_radius) + square(3.0)) / 2, cut_at_three_sigma = 1 - 4.5 / std::expm1(4.5);
  CHECK(box.spread - unfiltered == Approx(box_spread).margin(0.04));
  CHECK(gaussian.spread - unfiltered == Approx(2 * square(0.5) * cut_at_three_sigma).margin(0.04));
  CHECK(ball_seen_with(soft_ball + "tent").spread - unfiltered == Approx(2 * box_spread).margin(0.04));
  CHECK(gaussian.radius() == pixels(ball_radius));
  for (const std::string filter : {"tent", "gaussian"}) {
    const Spot sampled = ball_seen_with(soft_ball + filter),
               splatted = ball_seen_with(soft_ball + filter + " --splat on");
    CHECK(splatted.spread == Approx(sampled.spread).margin(0.04));
    CHECK(splatted.radius() == pixels(ball_radius));
  }
}

TEST_CASE("the tent filter sees nothing beyond the frame") {
  const char* lamp_that_just_fills_it = R"({
    "camera": {"position": [0, 0, 5], "look_at": [0, 0, 0], "ortho_height": 2},
    "render": {"size": [4, 4], "spp": 64, "filter": "tent"},
    "background": 0,
    "objects": [{"type": "quad", "corner": [-1, -1, 0], "edge_u": [2, 0, 0], "edge_v": [0, 2, 0],
                 "material": {"color": 0, "emission": 1}}]})";
  CHECK(largest_difference(render_json(lamp_that_just_fills_it).image, Color::all(1)) < 1e-4);
}

TEST_CASE("without a camera the objects are framed with a small margin") {
  for (const char* flags : {"", "--ortho", "--size 20x60", "--fov 100", "--orbit 200,-60", "--up z"}) {
    CAPTURE(flags);
    const Image image = two_balls_seen_with(flags);
    Box lit;
    for (uint32_t y = 0; y < image.height; y++)
      for (uint32_t x = 0; x < image.width; x++)
        if (image.color(x, y) != Color{}) lit.extend(Vec3{(x + 0.5) / image.width, (y + 0.5) / image.height, 0.5});
    CHECK(min_component(lit.lower) > 0.03);
    CHECK(max_component(lit.upper) < 0.97);
    CHECK(max_component(lit.size()) > 0.8);
  }
}

TEST_CASE("orbit goes right and up from the front") {
  struct Case {
    const char* flags;
    double red_x, red_y, green_x, green_y;
  };
  const double c = std::cos(radians(30));
  for (const Case& view : {Case{"--orbit 0,0", 1, 0, 0, 1}, Case{"--orbit 90,30", 0, -0.5, 0, c},
                           Case{"--orbit 180,0", -1, 0, 0, 1}, Case{"--orbit 0,90", 1, 0, 0, 0},
                           Case{"--orbit 0,30 --up z", 1, 0, 0, 0.5}, Case{"--orbit 90,0 --up z", 0, 0, 1, 0}}) {
    CAPTURE(view.flags);
    const Image image = two_balls_seen_with(concat("--look-at 0,0,0 --set camera.ortho_height=4 ", view.flags));
    const Spot red = spot_in(image, 0), green = spot_in(image, 1);
    CHECK(std::hypot(red.x - 10 * view.red_x, red.y - 10 * view.red_y) < 0.1);
    CHECK(std::hypot(green.x - 10 * view.green_x, green.y - 10 * view.green_y) < 0.1);
  }
}

TEST_CASE("a mirrored camera swaps left and right, also where it orbits or frames the objects") {
  for (const char* view : {"--look-from 1,2,6 --look-at 0,0,0", "--orbit 50,20", "--camera auto"}) {
    CAPTURE(view);
    const Spot plain = spot_in(two_balls_seen_with(concat("--set camera.mirrored=false ", view)));
    const Spot mirrored = spot_in(two_balls_seen_with(concat("--set camera.mirrored=true ", view)));
    CHECK(plain.x > 3);
    CHECK(std::hypot(mirrored.x + plain.x, mirrored.y - plain.y) < 0.1);
  }
}
