#include "staging/sequence.h"

#include <utility>

#include "core/integers.h"
#include "staging/camera_choice.h"
#include "staging/idle_options.h"

namespace raykiln {
namespace {

// About what it costs to make the scene once more.
uint64_t scene_bytes(const Scene& scene) {
  uint64_t bytes = 1 << 16;
  for (const Mesh& mesh : scene.meshes) bytes += 256 * mesh.positions.size();
  for (const Texture& texture : scene.textures) bytes += texture.rgba.size() + sizeof(float) * texture.precise.size();
  for (const VoxelModel& model : scene.voxel_models) bytes += 256 * model.entries.size();
  return bytes + 256 * scene.instances.size();
}

}  // namespace

Sequence::Sequence(const std::string& input, const LoadOptions& options)
    : input_(input, options),
      settings_(input_.open(0).settings),
      viewpoints_(find_viewpoints(input_, settings_)),
      is_sequence_(settings_.sequence.frames || viewpoints_.count > 0 || is_pattern(input)),
      choice_(choose_frames(settings_.sequence, viewpoints_.count, input_)) {
  const uint32_t fit_frame = settings_.sequence.fit_frame;
  input_.require_frame(fit_frame, "--fit-frame");
  captions_ = captions_of(input_.open(fit_frame).recipe, fit_frame);
  settings_.view.left_margin = room_for_legends(captions_, settings_);
  for (const VolumeObject& object : input_.open(fit_frame).recipe.volumes)
    if (const std::string choice = object.style.choice(); !choice.empty()) grid_choices_.push_back(choice);
  fit();
  if (const uint32_t last = choice_.shown_in(choice_.last); last != fit_frame) input_.require_frame(last, "--frames");
  for (uint64_t frame = choice_.first; frame <= choice_.last; frame += choice_.step) frames_.push_back(uint32_t(frame));
}

std::optional<std::string> Sequence::colorbar_svg() const {
  const auto legend = std::ranges::find_if(captions_.legends, &Legend::is_asked_for);
  return legend != captions_.legends.end() ? std::optional(legend_svg(*legend)) : std::nullopt;
}

std::vector<std::filesystem::path> Sequence::all_files() {
  input_.find_all_files();
  return files();
}

// The frame that is built for this is kept if it is about to be probed or shown.
void Sequence::fit() {
  const SequenceSettings& wanted = settings_.sequence;
  OpenScene& opened = input_.open(wanted.fit_frame);
  const std::shared_ptr<const Background> background = opened.background;
  freedom_ = {opened.has_automatic_lighting, opened.background_may_go, false, settings_.metering};
  const SceneRecipe& recipe = opened.recipe;
  const auto is_animated = [](const auto& object) { return object.source->frame_count() > 1; };
  const bool plays_models =
      wanted.frames && recipe.particles.empty() &&
      (std::ranges::any_of(recipe.models, is_animated) || std::ranges::any_of(recipe.volumes, is_animated));
  const bool fits_all = wanted.fit == Fit::all_frames || (wanted.fit == Fit::automatic && plays_models);
  const bool is_shown = choice_.shown_in(choice_.first) == wanted.fit_frame;
  const bool is_only_frame = is_shown && !fits_all && (choice_.is_single() || choice_.turned_frame);

  Scene scene = input_.build(wanted.fit_frame, is_only_frame);
  if (opened.is_bare_model && !is_sequence_ && triangle_count(scene) == 0 && scene.voxel_instances.empty() &&
      scene.particles.empty())
    throw input_error(input_.name().string(), ": it has no triangles, lines or points, so its picture would be empty");
  warn_of_idle_options(input_.name().string(), input_.options(), opened, scene);
  std::string moment = moment_of(opened.recipe, wanted.fit_frame);
  if (is_only_frame) input_.close();
  if (fits_all) fitting_step_ = fitting_step(scene, !recipe.volumes.empty());
  settings_.has_catchers =
      settings_.allows_catchers && settings_.output.needs_alpha() &&
      (settings_.ground || std::ranges::count(scene.materials, Visibility::catcher, &Material::visibility) > 0);
  // Only a light sample tells what a lamp would give without the shadow.
  settings_.light_sampling |= settings_.has_catchers;
  stage_ = stage_for(scene, settings_);
  fitted_cameras_ = {.cameras = scene.cameras, .up = scene.up};
  const bool has_views = viewpoints_.count > 0 && wanted.turntable == 0;
  freedom_.of_view = !has_views && !requested_camera(scene, settings_).has_position && !settings_.view.orbit &&
                     !settings_.view.stance && !settings_.view.panorama;
  freedom_.of_each_view = !has_views || viewpoints_.are_the_scenes || viewpoints_.count == 1;
  needs_probe_ = needs_probe(scene, stage_->camera(scene, 0), fitting_step_ > 0, freedom_);
  held_ = set_up(wanted.fit_frame, std::move(scene), background, std::move(moment));
  if (!is_shown && !needs_probe_) held_.reset();
}

// Unasked, fitting may not take long: of a heavy animation it looks at evenly spaced frames only.
uint32_t Sequence::fitting_step(const Scene& fitted, bool has_grids) {
  if (settings_.sequence.fit == Fit::all_frames) return 1;
  constexpr uint64_t affordable_bytes = uint64_t(2) << 30, fewest_frames = 16;
  // One frame of grids says nothing of the size of the next.
  constexpr uint64_t frames_of_grids = 6;
  const uint64_t frames = has_grids ? frames_of_grids : std::max(affordable_bytes / scene_bytes(fitted), fewest_frames);
  return uint32_t(divide_up(input_.frame_count(), frames));
}

Stage Sequence::stage_for(const Scene& fitted, const Settings& settings) {
  if (fitting_step_ == 0) return {fitted, settings, viewpoints_, Subject(fitted)};
  const auto every_frame = [this](const Subject::Visit& visit) {
    const uint32_t last = input_.frame_count() - 1;
    for (uint32_t frame = 0; frame < last; frame += fitting_step_) visit(input_.build(frame));
    visit(input_.build(last));
  };
  return {fitted, settings, viewpoints_, Subject(every_frame)};
}

Sequence::StagedFrame Sequence::set_up(uint32_t shown, Scene scene, std::shared_ptr<const Background> background,
                                       std::string moment) {
  Settings settings = settings_;
  const Camera camera = stage_->camera(scene, 0);
  if (is_sequence_ || settings_.sequence.fit_frame > 0 || fitting_step_ > 0) {
    stage_->add_floor(scene);
    settings.ground = false;
  }
  std::shared_ptr<World> world = make_world(std::move(scene), camera, settings);
  // While frames share an anchor, whatever stands still in them is packed to the same bytes.
  if (!anchor_) anchor_ = world->anchor;
  if (anchor_->can_stand_in_for(world->anchor)) world->anchor = {camera, anchor_->origin, anchor_->view_radius};
  return {shown, std::move(world), std::move(background), std::move(moment)};
}

Sequence::StagedFrame Sequence::stage_frame(uint32_t shown, bool is_last_use) {
  std::shared_ptr<const Background> background = input_.open(shown).background;
  Scene scene = input_.build(shown, is_last_use);
  std::string moment = moment_of(input_.open(shown).recipe, shown);
  if (is_last_use) input_.close();
  return set_up(shown, std::move(scene), std::move(background), std::move(moment));
}

std::shared_ptr<const Background> Sequence::background_for(const StagedFrame& staged, const LightingChoice& choice) {
  const double gain = choice.drops_background ? 0 : choice.background_gain;
  if (gain == 1) return staged.background;
  auto& [original, relit] = relit_backgrounds_[gain];
  if (!relit || (gain > 0 && original != staged.background)) {
    original = staged.background;
    Background background = gain > 0 ? *staged.background : Background{};
    background.color = background.color * gain;
    relit = std::make_shared<Background>(std::move(background));
  }
  return relit;
}

Shot Sequence::shoot(const StagedFrame& staged, uint32_t frame, const LightingChoice& choice) {
  const Scene& scene = staged.world->scene;
  if (choice.from_the_front && !front_stage_) {
    Settings turned = settings_;
    turned.view.orbit = {0, 0};
    front_stage_ = stage_for(scene, turned);
  }
  const Camera camera = (choice.from_the_front ? front_stage_ : stage_)->camera(scene, frame);
  Shot shot{staged.world, {camera, background_for(staged, choice)}, settings_};
  shot.settings.ground = staged.world->settings.ground;
  if (!choice.changes_scene()) return shot;

  const std::tuple purpose{staged.shown, choice.follows_camera() ? frame : 0, choice.shows_backs, choice.cuts_walls,
                           choice.camera_lamp};
  if (!dressed_ || dressed_->purpose != purpose) {
    dressed_ = {purpose, std::make_shared<World>(*staged.world)};
    dress_scene(choice, camera, settings_, dressed_->world->scene);
  }
  shot.world = dressed_->world;
  return shot;
}

std::string Sequence::choose_lighting(const Probe& probe) {
  if (!std::exchange(needs_probe_, false)) return {};
  // The views are spread over an animation, or else over the viewpoints.
  constexpr uint32_t most_views = 4;
  const bool is_animated = fitting_step_ > 0 && !choice_.turned_frame;
  const uint32_t length = is_animated ? input_.frame_count() : std::max(viewpoints_.count, 1u);
  std::vector<std::pair<uint32_t, StagedFrame>> views{{0, *held_}};
  for (uint32_t count = std::min(length, most_views), i = 1; i < count; i++) {
    const uint32_t frame = is_animated ? i * (length - 1) / (count - 1) : i * length / count;
    views.emplace_back(frame, is_animated ? stage_frame(frame, false) : *held_);
  }
  const auto rehearse = [&](const LightingChoice& choice) {
    std::vector<Shot> shots;
    shots.reserve(views.size());
    for (const auto& [frame, staged] : views) shots.push_back(shoot(staged, frame, choice));
    return shots;
  };
  lighting_ = raykiln::choose_lighting(rehearse, probe, freedom_);
  settings_.output.exposure = lighting_.exposure.value_or(settings_.output.exposure);
  return describe(lighting_, held_->world->scene, freedom_);
}

Camera Sequence::camera(uint32_t frame) {
  if (!fitted_cameras_.cameras.empty() && choice_.shown_in(frame) != settings_.sequence.fit_frame)
    return load(frame).view.camera;
  return (lighting_.from_the_front ? front_stage_ : stage_)->camera(fitted_cameras_, frame);
}

std::string Sequence::camera_name(uint32_t frame) const {
  if (viewpoints_.count > 0)
    return viewpoints_.names.empty() ? concat(frame % viewpoints_.count) : viewpoints_.names[frame % viewpoints_.count];
  const std::string name = requested_camera(fitted_cameras_, settings_).name;
  return file_name_for(!name.empty()                     ? name
                       : !settings_.view.camera.empty()  ? settings_.view.camera
                       : fitted_cameras_.cameras.empty() ? "auto"
                                                         : "0");
}

Shot Sequence::load(uint32_t frame) {
  const uint32_t shown = choice_.shown_in(frame);
  if (!held_ || held_->shown != shown) {
    held_.reset();
    input_.require_frame(shown, "--frames");
    held_ = stage_frame(shown, choice_.is_single() || choice_.turned_frame);
  }
  Shot shot = shoot(*held_, frame, lighting_);
  const std::string moment =
      held_->moment.empty() && settings_.sequence.frames ? concat("frame ", shown) : held_->moment;
  shot.overlay = lay_out_annotations(captions_, moment, shot.view.camera, settings_);
  // The devices can then use the world up.
  if (!choice_.turned_frame) held_.reset(), dressed_.reset();
  return shot;
}

}  // namespace raykiln
