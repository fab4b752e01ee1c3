// Taking up what --checkpoint holds.
#pragma once

#include "film/render_state.h"
#include "job/frame_plan.h"

namespace raykiln {

// The stop conditions, as flags.
std::string goal_of(const Settings& settings);

// Empty where there is no such file.
std::optional<RenderState> read_checkpoint(const std::filesystem::path& path);

// For a checkpoint that a whole sequence shares: leaves out the frames that it has finished, and puts its own first.
// Returns those that were left out.
std::vector<uint32_t> resume_sequence(const RenderState& saved, const Settings& settings,
                                      std::vector<PlannedFrame>& frames);

// Throws an input error that names the difference, unless the saved state is of the same picture as the blank one.
void check_same_picture(const RenderState& saved, const std::filesystem::path& path, const RenderState& blank);

// Gives a blank state the saved one's samples.
void resume_picture(RenderState saved, RenderState& state);

}  // namespace raykiln
