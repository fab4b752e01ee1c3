#include "formats/options/setting_table.h"

#include <algorithm>

#include "core/error.h"
#include "formats/options/color_names.h"
#include "formats/options/particle_options.h"
#include "formats/options/volume_options.h"

namespace raykiln {
namespace {

using Text = std::string_view;

void set_size(Settings& settings, Text text) {
  const std::string sides_text = replace_all(lower_case(text), ",", "x");
  const std::vector<Text> sides = split(sides_text, 'x');
  if (sides.size() != 2) throw BadValue(concat("\"", text, "\" is not a width and a height, as in 1280x720"));
  settings.has_size = true;
  settings.width = whole_number_from(sides[0], 1, longest_image_side);
  settings.height = whole_number_from(sides[1], 1, longest_image_side);
  if (uint64_t(settings.width) * settings.height > most_pixels)
    throw BadValue(concat(text, " is more than the limit of ", most_pixels, " pixels"));
}

void set_environment(Settings& settings, Text text) {
  EnvironmentSettings& environment = settings.environment;
  environment.studio = text == "studio";
  environment.automatic = text == "auto";
  environment.sky = text == "sky";
  environment.color.reset();
  environment.file.clear();
  if (text.empty() || text.starts_with('#') || color_named(text) || parse_number(split(text, ',')[0]))
    environment.color = color_from(text);
  else if (!environment.studio && !environment.automatic && !environment.sky)
    environment.file = text;
}

void set_exposure(Settings& settings, Text text) {
  settings.metering = text == "auto" ? Metering::always : Metering::never;
  settings.output.exposure = text == "auto" ? 0 : number_from(text, {-100, 100});
}

void set_fit_frame(Settings& settings, Text text) {
  settings.sequence.fit = text == "all" ? Fit::all_frames : Fit::one_frame;
  settings.sequence.fit_frame = text == "all" ? 0 : whole_number_from(text, 0, most_frames);
}

void set_orbit(Settings& settings, Text text) {
  const std::vector<double> angles = numbers_from(text, 2);
  settings.view.orbit = {angles[0], angles[1]};
  settings.view.along.reset();
}

// As 1,-1,0 or [1 -1 0] or 1-10.
void set_view_direction(Settings& settings, Text text) {
  settings.view.orbit.reset();
  settings.view.along = Vec3{};
  if (text == "auto") return;
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  std::string indices = replace_all(std::string(text), " ", ",");
  if (indices.find(',') == std::string::npos) {
    indices.clear();
    for (const char letter : text) indices += concat(indices.empty() || indices.back() == '-' ? "" : ",", letter);
  }
  // A hexagonal direction may have four, as [uvtw].
  const std::vector<double> n = numbers_from(indices, std::ranges::count(indices, ',') == 3 ? 4 : 3);
  settings.view.along = n.size() == 4 ? Vec3{n[0] - n[2], n[1] - n[2], n[3]} : Vec3{n[0], n[1], n[2]};
  if (*settings.view.along == Vec3{}) throw BadValue("0,0,0 is no direction");
}

void set_annotations(Settings& settings, Text text) {
  using enum Annotation;
  std::vector<Annotation>& annotations = settings.output.annotations;
  annotations.clear();
  for (const Text name : split(text == "all" ? "legend,axes,scale,time" : text, ','))
    annotations.push_back(choice_from<Annotation>(
        trim(name), {{"legend", legend}, {"axes", axes}, {"scale", scale}, {"time", Annotation::time}}));
}

void set_sun(Settings& settings, Text text) {
  const std::vector<double> angles = numbers_from(text, 2);
  if (angles[1] < 0 || angles[1] > 90) throw BadValue(concat("the elevation ", angles[1], " is not between 0 and 90"));
  settings.environment.sun = {angles[0], angles[1]};
}

void set_aovs(Settings& settings, Text text) {
  using enum Aov;
  std::vector<Aov>& aovs = settings.output.aovs;
  aovs.clear();
  for (const Text name : split(text, ',')) {
    const Aov aov = choice_from<Aov>(replace_all(std::string(trim(name)), "_", "-"), {{"albedo", albedo},
                                                                                      {"normal", normal},
                                                                                      {"depth", depth},
                                                                                      {"id", id},
                                                                                      {"planar-depth", planar_depth},
                                                                                      {"position", position}});
    if (std::find(aovs.begin(), aovs.end(), aov) == aovs.end()) aovs.push_back(aov);
  }
}

void set_frames(Settings& settings, Text text) {
  const auto frame_from = [](Text end) {
    return trim(end) == "last" ? std::nullopt : std::optional(whole_number_from(end, 0, most_frames));
  };
  const std::vector<Text> parts = split(text, ':');
  const std::vector<Text> ends = split(parts[0] == "all" ? "0-last" : parts[0], '-');
  FrameRange range;
  try {
    range = {frame_from(ends.front()), frame_from(ends.back()),
             parts.size() > 1 ? whole_number_from(parts[1], 1, most_frames) : 1, ends.size() == 1};
    if (parts.size() > 2 || ends.size() > 2) throw BadValue("it has too many parts");
    if (range.last && range.first.value_or(UINT32_MAX) > *range.last) throw BadValue("it runs backward");
  } catch (const BadValue& fault) {
    throw BadValue(concat("\"", text, "\" is not all, last, N or A-B[:STEP]: ", fault.what()));
  }
  settings.sequence.frames = range;
}

void set_views(Settings& settings, Text text) {
  const bool is_count = parse_number(text).has_value();
  settings.sequence.views = is_count ? whole_number_from(text, 1, most_frames) : 0;
  settings.sequence.views_file = is_count ? "" : text;
}

Use use_from(Text text) { return text == "auto" ? Use::automatic : switch_from(text) ? Use::on : Use::off; }

constexpr Text sequence = "Sequences";
constexpr Text picture = "Picture", output = "Output", view = "View", lighting = "Lighting";
constexpr Text method = "Method (changes noise and speed, never the converged picture)";

// clang-format off
const SettingDefinition general_table[] = {
    {"size", "WxH", picture, "Image size (default 1280x720)", set_size},
    {"spp", "N", picture, "Samples per pixel (default 128)",
     [](Settings& s, Text t) { s.spp = whole_number_from(t, 1, most_samples); }},
    {"seed", "N", picture, "Seed of the random numbers (default 0)",
     [](Settings& s, Text t) { s.seed = whole_number_from(t, 0, UINT32_MAX); }},
    {"max-depth", "N", picture, "Path segments; 1 shows only what emits (default 32)",
     [](Settings& s, Text t) { s.max_depth = whole_number_from(t, 1, 4096); }},
    {"count-scatterings", "on|off", picture, "Scatterings in media use up --max-depth (default off)",
     [](Settings& s, Text t) { s.counts_scatterings = switch_from(t); }},
    {"filter", "box|tent|gaussian", picture, "Pixel filter (default gaussian)",
     [](Settings& s, Text t) {
       s.filter = choice_from<Filter>(t, {{"box", Filter::box}, {"tent", Filter::tent}, {"gaussian", Filter::gaussian}});
     }},
    {"splat", "on|off", picture, "Shares each sample among four pixels, for less noise (default: on for Mitsuba's scenes)",
     [](Settings& s, Text t) { s.may_splat = switch_from(t); }},
    {"clamp", "L", picture, "Cap on indirect light in a sample; darkens the picture (default off)",
     [](Settings& s, Text t) { s.clamp = t == "off" ? std::nullopt : std::optional(number_from(t, positive)); }},
    {"time-limit", "90s|5m|8h", picture, "Stop at this render time, summed over resumes",
     [](Settings& s, Text t) { s.time_limit = seconds_from(t); }},
    {"noise", "T", picture, "Sample each region until its relative standard error is below T, such as 0.01",
     [](Settings& s, Text t) { s.noise = number_from(t, positive); }},
    {"annotate", "legend,axes,scale,time|all", picture, "Draws these into 8-bit pictures", set_annotations},

    {"exposure", "STOPS|auto", output, "Brightens or darkens sRGB output (default 0; auto under a model's own lights)",
     set_exposure},
    {"tonemap", "none|neutral|agx", output, "For sRGB output: clip, Khronos PBR Neutral, or AgX",
     [](Settings& s, Text t) {
       s.output.tone_map = choice_from<ToneMap>(t, {{"none", ToneMap::none}, {"neutral", ToneMap::neutral}, {"agx", ToneMap::agx}});
     }},
    {"transparent", "", output, "Alpha where the camera sees the background (PNG, WebP and EXR)",
     [](Settings& s, Text t) {
       s.output.transparent = switch_from(t);
       if (s.output.transparent) s.output.backdrop.reset();
     }},
    {"backdrop", "COLOR", output, "This exact colour where the camera sees the background",
     [](Settings& s, Text t) { s.output.backdrop = color_from(t), s.output.transparent = false; }},
    {"denoise", "", output, "Removes the remaining noise with Intel Open Image Denoise",
     [](Settings& s, Text t) { s.output.denoise = switch_from(t); }},
    {"aov", "LAYER,...", output, "Extra layers of an EXR: albedo, normal, depth, planar-depth, position, id", set_aovs},
    {"bit-depth", "8|16", output, "Of PNG files (default 8)",
     [](Settings& s, Text t) { s.output.bit_depth = choice_from<uint32_t>(t, {{"8", 8}, {"16", 16}}); }},

    {"env", "auto|studio|sky|FILE|COLOR", lighting, "Background; FILE is a lat-long image", set_environment},
    {"sun", "AZ,EL", lighting, "Where the sky's sun stands, as for --orbit; implies --env sky (default -20,48)", set_sun},
    {"env-intensity", "F", lighting, "Multiplies the background",
     [](Settings& s, Text t) { s.environment.intensity = number_from(t, non_negative); }},
    {"env-rotation", "DEG", lighting, "Turns the background about the up axis",
     [](Settings& s, Text t) { s.environment.rotation = number_from(t); }},
    {"ground", "", lighting, "Puts a floor under the objects", [](Settings& s, Text t) { s.ground = switch_from(t); }},
    {"catch-shadows", "on|off", lighting, "With --transparent or --backdrop, only the floor's shadows show (default on)",
     [](Settings& s, Text t) { s.allows_catchers = switch_from(t); }},

    {"camera", "auto|all|NAME|N", view, "One of the scene's cameras, each in turn, or one that frames the objects",
     [](Settings& s, Text t) { s.view.camera = t; }},
    {"look-from", "X,Y,Z", view, "The camera's position",
     [](Settings& s, Text t) { s.view.look_from = vector_from(t), s.view.orbit.reset(); }},
    {"look-at", "X,Y,Z", view, "The point in the middle of the picture",
     [](Settings& s, Text t) { s.view.look_at = vector_from(t); }},
    {"orbit", "AZ,EL", view, "Degrees to the right of the front, and above it", set_orbit},
    {"view-along", "H,K,L|auto", view, "Looks along a crystal's direction [hkl], or at a molecule's broad side",
     set_view_direction},
    {"fov", "DEG", view, "Vertical field of view",
     [](Settings& s, Text t) { s.view.fov = number_from(t, field_of_view); }},
    {"ortho", "", view, "Orthographic projection", [](Settings& s, Text t) { s.view.ortho = switch_from(t); }},
    {"panorama", "", view, "Sees all round, by longitude and latitude",
     [](Settings& s, Text t) { s.view.panorama = switch_from(t); }},
    {"zoom", "F", view, "Magnifies the view", [](Settings& s, Text t) { s.view.zoom = number_from(t, positive); }},
    {"aperture", "R", view, "The lens's radius, for depth of field",
     [](Settings& s, Text t) { s.view.aperture = number_from(t, non_negative); }},
    {"focus-distance", "D", view, "What is sharp (default: the point looked at)",
     [](Settings& s, Text t) { s.view.focus_distance = number_from(t, positive); }},
    {"up", "y|z", view, "The axis that points up", [](Settings& s, Text t) { s.view.up = up_axis_from(t); }},

    {"frames", "all|last|N|A-B[:STEP]", sequence, "Frames of a trajectory or an animation, from 0", set_frames},
    {"fit-frame", "N|all", sequence, "What the automatic view holds (default: all of animated models and grids, else frame 0)",
     set_fit_frame},
    {"turntable", "N", sequence, "Takes the camera once round in N frames",
     [](Settings& s, Text t) { s.sequence.turntable = whole_number_from(t, 1, most_frames); }},
    {"views", "N|FILE", sequence, "N views from all round, or those of a NeRF transforms.json", set_views},
    {"animation", "NAME|N|all", sequence, "One of a model's animations (default: the first)",
     [](Settings& s, Text t) { s.sequence.animation = t; }},
    {"fps", "N", sequence, "Frames to a second of an animation or a movie (default 24)",
     [](Settings& s, Text t) { s.sequence.fps = number_from(t, positive); }},

    {"voxelize", "N", "Voxels", "Turns each model into voxels, N along its longest side",
     [](Settings& s, Text t) { s.voxelize = resolution_from(t); }},

    {"variant", "NAME", "Files", "One of a glTF file's sets of materials; info lists them",
     [](Settings& s, Text t) { s.sequence.variant = t; }},
    {"material", "NAME|JSON", "Files", "Replaces a model's materials, as with clay, glass, steel or gold",
     [](Settings& s, Text t) { s.material = t; }},
    {"asset-root", "DIR", "Files", "Linked files are opened only below this folder",
     [](Settings& s, Text t) { s.asset_root = t; }},

    {"light-sampling", "on|off", method, "Aim rays at emitters and the background map (default on)",
     [](Settings& s, Text t) { s.light_sampling = switch_from(t); }},
    {"caustics", "auto|on|off", method, "Trace photons through glass and off mirrors (default: where that pays)",
     [](Settings& s, Text t) { s.caustics = use_from(t); }},
    {"guiding", "auto|on|off", method, "Learn where the light comes from (default: where that pays)",
     [](Settings& s, Text t) { s.guiding = use_from(t); }},
    {"roulette", "on|off", method, "End dim paths at random (default on)",
     [](Settings& s, Text t) { s.roulette = switch_from(t); }},
    {"sampler", "sobol|independent", method, "Random numbers (default sobol)",
     [](Settings& s, Text t) {
       using enum SamplerKind;
       s.sampler = choice_from<SamplerKind>(t, {{"sobol", sobol}, {"independent", independent}});
     }},
    {"accel", "auto|list|bvh|grid", method, "How rays find objects",
     [](Settings& s, Text t) {
       using enum Accel;
       s.accel = choice_from<Accel>(t, {{"auto", automatic}, {"list", list}, {"bvh", bvh}, {"grid", grid}});
     }},
    {"schedule", "auto|tiled|persistent|wavefront", method, "How work is laid out on the device",
     [](Settings& s, Text t) {
       using enum ScheduleKind;
       s.schedule = choice_from<ScheduleKind>(
           t, {{"auto", automatic}, {"tiled", tiled}, {"persistent", persistent}, {"wavefront", wavefront}});
     }},
    {"device-memory", "SIZE", method, "The most to take of a device, as in 512M; grids that need more are streamed",
     [](Settings& s, Text t) { s.device_memory = bytes_from(t); }},
    {"lanes", "auto|1|4|8|16", method, "Paths per work-item (default: a CPU's vector width, 1 on a GPU)",
     [](Settings& s, Text t) {
       s.lanes = choice_from<uint32_t>(t, {{"auto", 0}, {"1", 1}, {"4", 4}, {"8", 8}, {"16", 16}});
     }},
};
// clang-format on

}  // namespace

std::span<const SettingDefinition> setting_definitions() {
  static const std::vector<SettingDefinition> all = [] {
    std::vector<SettingDefinition> joined(std::begin(general_table), std::end(general_table));
    joined.insert(joined.end(), particle_definitions().begin(), particle_definitions().end());
    joined.insert(joined.end(), volume_definitions().begin(), volume_definitions().end());
    return joined;
  }();
  return all;
}

void apply_flags(const std::vector<SettingFlag>& flags, Settings& settings) {
  for (const SettingFlag& flag : flags) {
    try {
      flag.definition->apply(settings, flag.text);
    } catch (const BadValue& fault) {
      throw usage_error("--", flag.definition->name, ": ", fault.what());
    }
  }
}

Settings settings_from(const std::vector<SettingFlag>& flags) {
  Settings settings;
  apply_flags(flags, settings);
  return settings;
}

int32_t resolution_from(std::string_view text) { return int32_t(whole_number_from(text, 1, max_voxelize_resolution)); }

UpAxis up_axis_from(std::string_view text) {
  return choice_from<UpAxis>(lower_case(text), {{"y", UpAxis::y}, {"z", UpAxis::z}});
}

}  // namespace raykiln
