#include "render/guide/guide.h"

#include <algorithm>
#include <numeric>

namespace raykiln {
namespace {

constexpr std::array<uint32_t, 20> passes_of_epoch{1, 1, 1, 1, 2, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 32, 40, 50, 64};
// The guide is judged after these, the second time only if the first left doubt.
constexpr uint32_t first_epochs = 6, decisive_epochs = 11;
constexpr uint32_t never = UINT32_MAX, survey_samples = 16;

// A GPU needs large passes, and renders so quickly that the fixed costs of each count.
struct Regime {
  Tiling pass, survey;
  double unguided_paths;             // a picture of fewer is done before a guide could pay
  double doubtful_paths;             // likewise, unless it is very noisy
  double training_cost;              // of a path, over that of one that is rendered
  double ray_cost, listed_ray_cost;  // guided over plain; beside a short list of shapes, the guide is most of the work
};
constexpr Regime on_cpu{{256, 128}, {128, 64}, 7e5, 8e6, 1, 1.12, 1.8},
    on_gpu{{512, 512}, {256, 128}, 1.2e7, 1.5e9, 7, 2.1, 3};

constexpr double quickness_of_lists = 12;

const Regime& regime_of(const Workbench& bench) { return bench.is_gpu() ? on_gpu : on_cpu; }

double guided_ray_cost(const Workbench& bench) {
  return bench.scene.accel() == "list" ? regime_of(bench).listed_ray_cost : regime_of(bench).ray_cost;
}

// In rays, with the camera's own work.
double cost_of(const Survey& survey) { return survey.variance * (survey.rays + 1); }

// Stages start with an epoch of photons.
uint32_t sample_after(const Workbench& bench, double paths) {
  return uint32_t(std::min(paths / double(bench.pixels()), double(most_samples))) / SAMPLES_PER_EPOCH *
         SAMPLES_PER_EPOCH;
}

}  // namespace

Guide::Guide(Workbench& bench, std::function<void(uint32_t)> before_paths)
    : bench_(bench), before_paths_(std::move(before_paths)), stages_{{0}}, next_stage_(first_sample(bench)) {}

uint32_t Guide::first_sample(const Workbench& bench) {
  const double quickness = bench.scene.accel() == "list" ? quickness_of_lists : 1;
  return bench.settings.guiding == Use::on ? 0 : sample_after(bench, quickness * regime_of(bench).unguided_paths);
}

// A CPU is slow to compile, and loses nothing to code that it does not run. Other renderers' scenes are likely to be
// guided, so they are spared a second compile.
bool Guide::is_compiled_ahead(const Workbench& bench) {
  constexpr uint32_t soon = 64;
  const Features& features = bench.scene.features();
  return bench.settings.guiding == Use::on ||
         (!bench.is_gpu() && features.meshes && features.faceted && first_sample(bench) < soon);
}

// Further training gains less and less, so its share of the time falls.
uint32_t Guide::sample_that_affords(uint32_t epochs, double thrift) const {
  const Regime& regime = regime_of(bench_);
  const double passes = std::accumulate(passes_of_epoch.begin(), passes_of_epoch.begin() + epochs, 0.0);
  const double spent = passes * regime.pass.width * regime.pass.height * regime.training_cost;
  return sample_after(bench_, thrift * spent * std::max(passes / 12, 5.0));
}

// The first look takes no kernel of its own. A picture that is smooth already has little to gain.
bool Guide::is_worth_a_try() {
  plain_ = Scout(bench_, regime_of(bench_).survey).survey(survey_samples);
  variance_ = std::max(plain_.variance, 0.01);
  if (plain_.brightness == 0) return false;
  return bench_.settings.guiding == Use::on || plain_.variance >= 0.4 * square(guided_ray_cost(bench_));
}

void Guide::train_until(uint32_t epochs) {
  bench_.scene.compile_guiding(true);
  if (!trainer_) trainer_.emplace(bench_, regime_of(bench_).pass, plain_.brightness);
  while (epochs_ < epochs) trainer_->train_epoch(passes_of_epoch[epochs_++], variance_);
}

void Guide::judge() {
  trainer_->upload(trainer_->tables());
  const Survey guided = Scout(bench_, regime_of(bench_).survey).survey(survey_samples);
  variance_ = std::max(guided.variance, 0.01);
  gain_ = cost_of(plain_) / std::max(cost_of(guided) * guided_ray_cost(bench_), 1e-30);
}

void Guide::add_stage() {
  constexpr double hopeless = 0.8, sure = 1.5, long_wait = 6, very_noisy = 4.5;
  const uint32_t start = std::exchange(next_stage_, never);
  before_paths_(start);
  if (plain_.rays == 0) {
    if (!is_worth_a_try()) return;
    const bool is_urgent = bench_.settings.guiding == Use::on || plain_.variance >= very_noisy;
    if (const uint32_t later = sample_after(bench_, regime_of(bench_).doubtful_paths); !is_urgent && later > start) {
      next_stage_ = later;
      return;
    }
  }

  // A guide that is not in use is trained no further than to the second judgement.
  const bool is_forced = bench_.settings.guiding == Use::on, was_in_use = stages_.back().tables.has_value();
  const uint32_t before = epochs_;
  uint32_t epochs = before == 0 ? first_epochs : was_in_use ? before + 1 : decisive_epochs;
  while (was_in_use && epochs < passes_of_epoch.size() && sample_that_affords(epochs + 1) <= start) epochs++;
  train_until(epochs);
  if (before == 0 || (before < decisive_epochs && epochs >= decisive_epochs && gain_ < sure)) judge();

  const bool is_in_use = is_forced || gain_ > 1;
  stages_.push_back({start, is_in_use ? std::optional(trainer_->tables()) : std::nullopt});
  if (is_in_use && epochs < passes_of_epoch.size())
    next_stage_ = sample_that_affords(epochs + 1);
  else if (!is_in_use && epochs < decisive_epochs && gain_ > hopeless)
    next_stage_ = sample_that_affords(decisive_epochs, long_wait);
  next_stage_ = std::max<uint32_t>(next_stage_, start + SAMPLES_PER_EPOCH);
}

SampleSpan Guide::prepare(uint32_t sample) {
  while (next_stage_ <= sample) add_stage(), uploaded_ = SIZE_MAX;
  const auto next = std::ranges::upper_bound(stages_, sample, {}, &Stage::first_sample);
  const Stage& stage = *(next - 1);
  if (const auto index = size_t(next - 1 - stages_.begin()); std::exchange(uploaded_, index) != index) {
    FrameRecord frame = bench_.scene.frame();
    frame.is_guided = false;
    bench_.scene.set_frame(frame);
    bench_.scene.compile_guiding(stage.tables || is_compiled_ahead(bench_));
    if (stage.tables) trainer_->upload(*stage.tables);
  }
  return {stage.first_sample, next == stages_.end() ? next_stage_ : next->first_sample};
}

}  // namespace raykiln
