// Taking up what --checkpoint holds.
#pragma once

#include "film/render_state.h"
#include "job/frame_plan.h"

namespace raykiln {

// The stop conditions, as flags.
std::string goal_of(const Settings& settings);

// Empty where there is no such file.
std::optional<RenderState> read_checkpoint(const std::filesystem::path& path);

// Where the saved frame stands in a plan whose frames share the checkpoint. Throws an input error if it is not there.
size_t place_of_saved_frame(const RenderState& saved, const FramePlan& plan);

// Throws an input error that names the difference, unless the saved state is of the same picture as the blank one.
void check_same_picture(const RenderState& saved, const std::filesystem::path& path, const RenderState& blank);

// Gives a blank state the saved one's samples.
void resume_picture(RenderState saved, RenderState& state);

}  // namespace raykiln
