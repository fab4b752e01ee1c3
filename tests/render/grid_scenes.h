// Seeded scenes that are hard on a uniform grid. Each has particles and triangles, so that all share their programs.
#pragma once

#include <functional>
#include <random>

#include "scene/scene.h"

namespace raykiln::test {

class Dice {
 public:
  explicit Dice(uint32_t seed) : random_(seed) {}
  uint32_t below(size_t limit) { return uint32_t(random_() % limit); }
  float signed_unit() { return float(random_() >> 8) * 0x1p-23F - 1; }
  Vec3f point() { return {signed_unit(), signed_unit(), signed_unit()}; }

 private:
  std::mt19937 random_;
};

struct Spread {
  const char* name;
  std::function<Particle(Dice&, uint32_t index)> place;
};

inline const std::vector<Spread> spreads{
    {"even",
     [](Dice& dice, uint32_t) {
       return Particle{dice.point(), 0.05F};
     }},
    {"lattice",
     [](Dice&, uint32_t i) {
       return Particle{Vector3<uint32_t>{i % 16, i / 16 % 16, i / 256}.as<float>() / 8, 0.06F};
     }},
    {"strays",
     [](Dice& dice, uint32_t i) {
       return Particle{dice.point() * (i % 700 == 5 ? 1e6F : 1), 0.02F};
     }},
    {"one giant",
     [](Dice& dice, uint32_t i) {
       return i == 7 ? Particle{{0, -21, 0}, 20} : Particle{dice.point(), 0.02F};
     }},
    {"unequal radii",
     [](Dice& dice, uint32_t) {
       return Particle{dice.point() * 2, 0.01F * std::pow(30.0F, dice.signed_unit())};
     }},
    {"two clusters",
     [](Dice& dice, uint32_t i) {
       return Particle{dice.point() + Vec3f::all(i % 2 == 0 ? 0 : -80), 0.03F};
     }},
    {"dense core",
     [](Dice& dice, uint32_t) {
       return Particle{dice.point() * std::pow(20.0F, dice.signed_unit()), 0.004F};
     }},
    {"shell",
     [](Dice& dice, uint32_t) {
       return Particle{normalize(dice.point()), 0.004F};
     }},
    {"plane",
     [](Dice& dice, uint32_t) {
       return Particle{dice.point() * Vec3f{1, 0, 1}, 0.01F};
     }},
    {"line",
     [](Dice& dice, uint32_t) {
       return Particle{dice.point() * Vec3f{4, 0, 0}, 0.01F};
     }},
    {"point", [](Dice& dice, uint32_t) {
       return Particle{{}, 1 + dice.signed_unit() / 2};
     }}};

// Beside the particles, as many triangles of the same places and sizes. A few are placed twice more and half
// transparent. There is a huge floor, a huge ground below that, and an ordinary sphere.
inline Scene spread_scene(const Spread& spread, uint32_t count) {
  Scene scene{.cameras = {{.position = {0, 1, 5}, .look_at = {}}},
              .background = {.color = Color::all(1)},
              .materials = {{}, {}},
              .spheres = {{{0, -1e5 - 40, 0}, 1e5, 0}, {{1, 1, 1}, 0.2, 0}},
              .particles = {{}},
              .meshes = {{}, {}},
              .instances = {
                  {}, {.mesh = 1, .material = 1}, {.mesh = 1, .transform = translation({0.1, 0.3, 0}), .material = 1}}};
  scene.materials[1].alpha_mode = AlphaMode::blend, scene.materials[1].alpha = 0.5;
  const auto add_triangle = [](Mesh& mesh, std::array<Vec3f, 3> corners) {
    const auto first = uint32_t(mesh.positions.size());
    mesh.positions.insert(mesh.positions.end(), corners.begin(), corners.end());
    mesh.triangles.push_back({first, first + 1, first + 2});
  };
  Dice dice(count);
  for (uint32_t i = 0; i < count; i++) {
    scene.particles[0].particles.push_back(spread.place(dice, i));
    const auto [center, size] = spread.place(dice, i);
    add_triangle(
        scene.meshes[i % 8 == 0 ? 1 : 0],
        {center + dice.point() * (2 * size), center + dice.point() * (2 * size), center + dice.point() * (2 * size)});
  }
  add_triangle(scene.meshes[0], {{{-1e4F, -3, -1e4F}, {1e4F, -3, -1e4F}, {0, -3, 1e4F}}});
  return scene;
}

}  // namespace raykiln::test
