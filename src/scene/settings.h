// The options that shape a picture. Each is a flag, and a key of a scene's render block.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "scene/particle_settings.h"
#include "scene/scene.h"

namespace raykiln {

enum class Filter { box, gaussian, tent };
enum class ToneMap { none, neutral, agx };
enum class SamplerKind { sobol, independent };
enum class Accel { automatic, list, bvh, grid };
enum class ScheduleKind { automatic, tiled, persistent, wavefront };
enum class Use { automatic, on, off };
enum class Aov { albedo, normal, depth, id, planar_depth, position };
enum class Annotation { legend, axes, scale, time };

// Changes to the scene's camera.
struct ViewSettings {
  std::string camera;  // a name, an index or "auto"; the first when empty
  std::optional<Vec3> look_from, look_at;
  std::optional<std::array<double, 2>> orbit;
  // A direction of the lattice to look along, or zeros for the one that shows a molecule best.
  // Staging turns it into the `stance`.
  std::optional<Vec3> along;
  std::optional<ViewAxes> stance;
  std::optional<double> fov, aperture, focus_distance;
  std::optional<UpAxis> up;
  bool ortho = false, panorama = false;
  double zoom = 1;
  double left_margin = 0;  // the share of the width that staging keeps free for a legend
};

// Changes to the scene's background. At most one of the first five is set.
struct EnvironmentSettings {
  bool studio = false, automatic = false, sky = false;
  std::optional<Color> color;
  std::filesystem::path file;
  double intensity = 1;
  std::optional<double> rotation;
  std::optional<std::array<double, 2>> sun;  // azimuth and elevation
};

// How the film becomes a file.
struct OutputSettings {
  double exposure = 0;
  ToneMap tone_map = ToneMap::none;
  bool transparent = false;
  std::optional<Color> backdrop;
  bool denoise = false;
  uint32_t bit_depth = 8;  // of PNG files
  std::vector<Aov> aovs;
  std::vector<Annotation> annotations;

  bool operator==(const OutputSettings&) const = default;
  bool needs_alpha() const { return transparent || backdrop; }
};

constexpr uint32_t most_frames = 100'000'000;

// Both ends are included, and one that is not given is the input's last frame.
struct FrameRange {
  std::optional<uint32_t> first, last;
  uint32_t step = 1;
  bool is_one_frame = false;  // given as a frame, and not as a range that happens to hold one
};

// Which frames the automatic view holds. Unless told, all of an animated model, and otherwise the fit frame.
enum class Fit { automatic, one_frame, all_frames };

struct SequenceSettings {
  std::optional<FrameRange> frames;
  uint32_t fit_frame = 0;  // what is automatic is chosen for this frame, and then stays
  Fit fit = Fit::automatic;
  uint32_t turntable = 0;  // frames to a turn; none when 0
  uint32_t views = 0;      // spread over a sphere; none when 0
  std::filesystem::path views_file;
  std::string animation;  // a name, an index or "all"; the first when empty
  double fps = 24;
  std::string variant;  // of a glTF model's materials; the model's own when empty
};

// How a grid from a file is shown. Its colours and cut-aways are those of ParticleSettings.
struct VolumeSettings {
  Use isosurface = Use::automatic;  // or a cloud; by what the file's format usually holds
  std::vector<double> levels;       // of the isosurfaces; chosen when there are none
  std::string grid;                 // its name in the file; chosen when empty
  double density = 1;               // multiplies that of a cloud
};

// Whether the exposure comes from a probe of the picture.
enum class Metering { under_own_lights, always, never };

// What the image encoders take, and what a film's sum can hold.
constexpr uint32_t longest_image_side = 65535, most_pixels = 1 << 28, most_samples = 1 << 30;

struct Settings {
  uint32_t width = 1280, height = 720, spp = 128, seed = 0, max_depth = 32;
  bool has_size = false;            // one was given
  bool counts_scatterings = false;  // those in media toward max_depth, as Mitsuba and pbrt do
  Filter filter = Filter::gaussian;
  bool may_splat = false;
  std::optional<double> clamp;
  bool ground = false;
  bool allows_catchers = true;
  bool has_catchers = false;  // staging finds that the picture has alpha, and a ground or another shadow catcher
  bool is_probe = false;      // a small picture that another of the same shapes will follow
  bool skips_guides = false;  // the layers of albedo and normals are not wanted
  std::string material;       // a name or JSON, for all models
  int32_t voxelize = 0;       // along the longest side of each model; meshes stay meshes when 0
  Metering metering = Metering::under_own_lights;
  std::filesystem::path asset_root;  // linked files are opened only below it

  // Either stops the sampling before `spp` is reached.
  std::optional<double> time_limit;  // seconds
  std::optional<double> noise;       // a relative standard error

  // These change noise and speed, never the converged picture.
  bool light_sampling = true, roulette = true;
  Use caustics = Use::automatic, guiding = Use::automatic;
  SamplerKind sampler = SamplerKind::sobol;
  Accel accel = Accel::automatic;
  ScheduleKind schedule = ScheduleKind::automatic;
  uint32_t lanes = 0;                     // the device's own width when 0
  std::optional<uint64_t> device_memory;  // in bytes

  ViewSettings view;
  EnvironmentSettings environment;
  OutputSettings output;
  SequenceSettings sequence;
  ParticleSettings particles;
  VolumeSettings volume;

  bool splats() const { return may_splat && filter != Filter::box && !output.needs_alpha(); }
};

}  // namespace raykiln
