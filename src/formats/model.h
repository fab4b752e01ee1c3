// What the readers of model files have in common.
#pragma once

#include <tuple>

#include "scene/scene.h"

namespace raykiln {

// How a model becomes frames.
struct Playback {
  bool plays = false;     // otherwise every frame shows the rest pose
  std::string animation;  // a name, an index or "all"; the first when empty
  double fps = 24;
  std::string variant;  // of its materials; its own when empty

  bool operator<(const Playback& other) const {
    return std::tie(plays, animation, fps, variant) < std::tie(other.plays, other.animation, other.fps, other.variant);
  }
};

// An open model file.
class Model {
 public:
  virtual ~Model() = default;

  virtual uint32_t frame_count() = 0;
  // Empty past the last frame.
  virtual std::optional<Scene> read(uint32_t frame) = 0;
  // The names of its other sets of materials.
  virtual std::vector<std::string> variants() const { return {}; }
  virtual std::vector<std::string> animations() const { return {}; }
};

inline double to_fraction(double value) { return std::clamp(value, 0.0, 1.0); }

// For surfaces whose file names no material: light grey satin, or white where vertex colours will tint it.
Material default_material(bool has_vertex_colors);

// A linear, opaque vertex colour from sRGB values between 0 and 1.
std::array<float, 4> vertex_color_from_srgb(Color srgb);

// OBJ and PLY count v from the bottom of a texture, and a Mesh from the top.
inline std::array<float, 2> uv_from_bottom_left(double u, double v) { return {float(u), float(1 - v)}; }

// Gives normals unit length unless they are zero, and zeroes the attribute values that are not finite.
void clean_attributes(Mesh& mesh);

// Adds a mesh whose positions are relative to `origin`, and its one instance.
void add_at(Scene& scene, Mesh mesh, Vec3 origin);

// One mesh in the default material.
Scene scene_of(Mesh mesh, UpAxis up, Vec3 origin = {});

}  // namespace raykiln
