// An input as a series of pictures. A still is a series of one.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <utility>

#include "staging/annotations.h"
#include "staging/frame_choice.h"
#include "staging/lighting.h"
#include "staging/stage.h"

namespace raykiln {

class Sequence {
 public:
  // `input` is a file, or a pattern with * or ? that names no file itself: one file a frame, in numeric order.
  Sequence(const std::string& input, const LoadOptions& options);

  Sequence(const Sequence&) = delete;
  Sequence& operator=(const Sequence&) = delete;

  const Settings& settings() const { return settings_; }
  const std::filesystem::path& name() const { return input_.name(); }
  // For {camera}: its name, or else its number.
  std::string camera_name(uint32_t frame) const;
  // Those that have been read so far, linked ones too, and all that a pattern matches.
  std::vector<std::filesystem::path> files() const { return input_.files(); }
  // Also those that only other frames link to, which takes reading each file of a pattern.
  std::vector<std::filesystem::path> all_files();
  // Those that another program's file of views names.
  const std::vector<std::filesystem::path>& photographs() const { return viewpoints_.photographs; }

  // Whether frames or several views were asked for, or the input is a pattern.
  bool is_sequence() const { return is_sequence_; }
  bool has_cameras() const { return !fitted_cameras_.cameras.empty(); }
  // The chosen frames; {0} for a still picture.
  const std::vector<uint32_t>& frames() const { return frames_; }
  // The legend, when particles are coloured by a column, or a grid by its values.
  std::optional<std::string> colorbar_svg() const;

  // The levels and ranges that were chosen for its grids, to be told once.
  std::vector<std::string> take_grid_choices() { return std::exchange(grid_choices_, {}); }

  // Settles the lighting and exposure that are automatic, for all frames. Returns what it chose, or an empty text.
  std::string choose_lighting(const Probe& probe);

  // One call at a time, and quickest in rising order. The result does not depend on what was loaded before.
  Shot load(uint32_t frame);
  // The camera of load(frame). It loads the frame only if the input has cameras, which may move.
  Camera camera(uint32_t frame);

 private:
  // One of the input's frames on the stage.
  struct StagedFrame {
    uint32_t shown;
    std::shared_ptr<World> world;
    std::shared_ptr<const Background> background;
    std::string moment;
  };
  // A world that the lighting has changed for one camera.
  struct Dressed {
    // The input's frame, the picture's frame if that matters, and the choice's shows_backs, cuts_walls and camera_lamp.
    std::tuple<uint32_t, uint32_t, bool, bool, double> purpose;
    std::shared_ptr<World> world;
  };

  void fit();
  uint32_t fitting_step(const Scene& fitted, bool has_grids);
  Stage stage_for(const Scene& fitted, const Settings& settings);
  StagedFrame set_up(uint32_t shown, Scene scene, std::shared_ptr<const Background> background, std::string moment);
  StagedFrame stage_frame(uint32_t shown, bool is_last_use);
  std::shared_ptr<const Background> background_for(const StagedFrame& staged, const LightingChoice& choice);
  Shot shoot(const StagedFrame& staged, uint32_t frame, const LightingChoice& choice);

  Input input_;
  Settings settings_;
  Viewpoints viewpoints_;
  bool is_sequence_;
  FrameChoice choice_;
  std::vector<uint32_t> frames_;
  Captions captions_;
  std::vector<std::string> grid_choices_;
  uint32_t fitting_step_ = 0;  // between the frames that the view holds; 0 for the fit frame alone
  std::optional<Stage> stage_, front_stage_;
  Scene fitted_cameras_;  // without the rest of its frame
  std::optional<Anchor> anchor_;
  LightingFreedom freedom_;
  bool needs_probe_ = false;
  LightingChoice lighting_;
  struct RelitBackground {
    std::shared_ptr<const Background> original, relit;
  };
  std::map<double, RelitBackground> relit_backgrounds_;  // by their gain
  std::optional<StagedFrame> held_;
  std::optional<Dressed> dressed_;
};

}  // namespace raykiln
