#include "staging/sequence.h"

#include <set>
#include <utility>

#include "scene/view.h"
#include "staging/open_scene.h"

namespace raykiln {
namespace {

// Files are read again for other frames, and would repeat themselves.
MessageSink without_repeats(const MessageSink& warn) {
  return [warn, given = std::make_shared<std::set<std::string>>()](const std::string& message) {
    if (!given->contains(message)) warn(message);
    given->insert(message);
  };
}

}  // namespace

// A sequence's frames are its pictures. Each shows the input's frame of the same number, except on a turntable that
// goes round one frame.
class Sequence::State {
 public:
  State(const std::string& name, LoadOptions load_options)
      : input(name),
        files(files_named(name)),
        options_(std::move(load_options)),
        is_scene_series_(is_scene_pattern(name, options_.format)) {
    options_.warn = without_repeats(options_.warn);
    settings = open(0).settings;
    const SequenceSettings& wanted = settings.sequence;
    is_sequence = wanted.frames || wanted.turntable > 0 || is_pattern(input);

    const auto [first, last, step] = choose_frames();
    is_single_ = last - first < step;
    require_frame(wanted.fit_frame, "--fit-frame");
    for (const ParticleObject& object : open(wanted.fit_frame).recipe.particles)
      if (!colorbar) colorbar = object.style.colors().legend();
    if (is_sequence || wanted.fit_frame > 0) fit(shown_in(first));

    if (shown_in(last) != wanted.fit_frame) require_frame(shown_in(last), "--frames");
    for (uint64_t frame = first; frame <= last; frame += step) frames.push_back(uint32_t(frame));
  }

  LoadedScene load(uint32_t frame) {
    const uint32_t shown = shown_in(frame);
    std::optional<Scene> scene = std::exchange(fitted_, std::nullopt);
    if (!scene || shown != settings.sequence.fit_frame) {
      scene.reset();
      require_frame(shown, "--frames");
      scene = build(shown, is_single_);
    }
    Settings rest = stage_ ? stage_->set_up(*scene, frame) : settings;
    return {*std::move(scene), std::move(rest)};
  }

  std::filesystem::path input;
  std::vector<std::filesystem::path> files;
  Settings settings;
  bool is_sequence = false;
  std::vector<uint32_t> frames;
  std::optional<std::string> colorbar;

 private:
  OpenScene& open(uint32_t frame) {
    const std::filesystem::path& name = is_scene_series_ ? files[frame] : input;
    if (!open_ || name != open_name_) open_.emplace(name, options_);
    open_name_ = name;
    return *open_;
  }

  Scene build(uint32_t frame, bool last_use) {
    Scene scene = open(frame).recipe.build(is_scene_series_ ? 0 : frame, last_use);
    if (last_use) open_.reset();
    return scene;
  }

  uint32_t frame_count() { return is_pattern(input) ? uint32_t(files.size()) : open(0).recipe.files.frame_count(); }

  bool has_frame(uint32_t frame) {
    return is_pattern(input) ? frame < files.size() : frame == 0 || open(0).recipe.files.has_frame(frame);
  }

  void require_frame(uint32_t frame, std::string_view option) {
    if (!has_frame(frame))
      throw input_error(input.string(), ": ", option, ": there is no frame ", frame,
                        "; frames count from 0, and the last is ", frame_count() - 1);
  }

  uint32_t shown_in(uint32_t frame) const { return turned_frame_.value_or(frame); }

  // The first, the last and the step.
  std::array<uint32_t, 3> choose_frames() {
    const uint32_t turn = settings.sequence.turntable;
    std::optional<FrameRange> range = settings.sequence.frames;
    if (!range && is_scene_series_) range = {.first = 0};
    if (turn > 0 && (!range || !has_frame(1))) turned_frame_ = 0;
    if (!range) return {0, std::max(turn, 1u) - 1, 1};

    // Of an input that stands still, the range picks pictures of the turn.
    const uint32_t last = range->last ? *range->last : (turned_frame_ ? turn : frame_count()) - 1;
    const uint32_t first = range->first.value_or(last);
    if (turned_frame_ && std::max(first, last) >= turn)
      throw input_error(input.string(), ": --frames: there is no frame ", std::max(first, last), " in a turn of ", turn,
                        "; frames count from 0");
    if (first > last) require_frame(first, "--frames");
    if (turn == 0 || turned_frame_ || !range->is_one_frame)
      return {first, last - (last - first) % range->step, range->step};
    turned_frame_ = first;
    return {0, turn - 1, 1};
  }

  // The scene that is built for this is kept if it is the first to be shown.
  void fit(uint32_t first_shown) {
    const bool is_shown = first_shown == settings.sequence.fit_frame;
    Scene scene = build(settings.sequence.fit_frame, is_single_ && is_shown);
    stage_.emplace(scene, settings);
    if (is_shown) fitted_ = std::move(scene);
  }

  LoadOptions options_;
  bool is_scene_series_;  // each frame is a scene file of its own
  bool is_single_ = false;
  std::optional<OpenScene> open_;
  std::filesystem::path open_name_;
  std::optional<uint32_t> turned_frame_;
  std::optional<Stage> stage_;
  std::optional<Scene> fitted_;
};

Sequence::Sequence(const std::string& input, const LoadOptions& options)
    : state_(std::make_unique<State>(input, options)) {}

Sequence::~Sequence() = default;

const Settings& Sequence::settings() const { return state_->settings; }
std::string Sequence::stem() const { return stem_of(state_->input); }
std::vector<std::filesystem::path> Sequence::files() const { return state_->files; }
std::vector<std::filesystem::path> Sequence::all_files() { return files(); }
bool Sequence::is_sequence() const { return state_->is_sequence; }
const std::vector<uint32_t>& Sequence::frames() const { return state_->frames; }
LoadedScene Sequence::load(uint32_t frame) { return state_->load(frame); }
std::optional<std::string> Sequence::colorbar_svg() { return state_->colorbar; }

}  // namespace raykiln
