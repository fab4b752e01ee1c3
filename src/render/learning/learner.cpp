#include "render/learning/learner.h"

#include "render/caustics/pilot.h"
#include "render/learning/media_probe.h"

namespace raykiln {
namespace {

bool may_guide(const Workbench& bench) {
  const Features& has = bench.scene.features();
  const bool has_surfaces = has.spheres || has.particles || has.quads || has.general_shapes || has.meshes || has.voxels;
  return has_surfaces && bench.settings.guiding != Use::off && bench.settings.light_sampling &&
         bench.scene.frame().max_depth > 1;
}

bool may_cast_photons(const Workbench& bench) {
  return bench.scene.features().caustics && !bench.scene.photon_sources().empty();
}

}  // namespace

Learner::Learner(Workbench bench) : bench_(std::move(bench)), bare_frame_(bench_.scene.frame()) {
  std::ranges::copy(media_round_camera(bench_), bare_frame_.camera.media);
  start_over();
}

void Learner::start_over() {
  guide_.reset(), photons_.reset();
  has_begun_ = false;
  bench_.scene.set_frame(bare_frame_);
  bench_.scene.compile_guiding(may_guide(bench_) && Guide::is_compiled_ahead(bench_));
  ready_ = {0, may_cast_photons(bench_) ? 0 : may_guide(bench_) ? Guide::first_sample(bench_) : UINT32_MAX};
}

bool Learner::prepare(uint32_t sample, std::function<bool()> is_wanted) {
  bench_.is_wanted = std::move(is_wanted);
  try {
    if (!std::exchange(has_begun_, true)) {
      if (may_cast_photons(bench_) && !run_pilot(bench_, photons_.emplace(bench_))) photons_.reset();
      // Code that is never run still takes a GPU's registers, and room in its paths.
      if (!photons_ && bench_.is_gpu()) bench_.scene.compile_without_caustics();
      if (may_guide(bench_))
        guide_.emplace(bench_, [this](uint32_t at) {
          if (photons_) photons_->lend_epoch(at);
        });
    }
    const SampleSpan guided = guide_ ? guide_->prepare(sample) : SampleSpan{};
    const SampleSpan lit = photons_ ? photons_->prepare(sample) : SampleSpan{};
    ready_ = {std::max(guided.first, lit.first), std::min(guided.end, lit.end)};
  } catch (const NoLongerWanted&) {
    start_over();
    return false;
  }
  bench_.stats.has_caustics |= photons_.has_value();
  bench_.stats.is_guided |= bench_.scene.frame().is_guided != 0;
  return true;
}

}  // namespace raykiln
