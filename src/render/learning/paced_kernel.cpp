#include "render/learning/paced_kernel.h"

#include <numeric>
#include <utility>

#include "core/integers.h"
#include "core/text.h"
#include "render/kernel_options.h"

namespace raykiln {
namespace {

cl::Kernel compile_kernel(Workbench& bench, std::string_view source, const char* name, uint32_t lanes,
                          Features features) {
  // Paths' own choices do not reach these kernels, so pictures that differ in them share a program.
  features.guiding = features.roulette = features.clamp = features.alpha = features.see_through = false;
  const Stopwatch compiling;
  cl::Kernel kernel(bench.device.build(concat("#include \"", source, "\""),
                                       "-w " + kernel_options(bench.device.info(), lanes, features)),
                    name);
  bench.stats.compile_seconds += compiling.seconds();
  return kernel;
}

}  // namespace

PacedKernel::PacedKernel(Workbench& bench, std::string_view source, const char* name, Kind kind)
    : bench_(bench),
      takes_scene_(kind != Kind::plain),
      lanes_(kind == Kind::scene ? choose_lanes(bench.device.info(), bench.settings.lanes) : 1),
      kernel_(compile_kernel(bench, source, name, lanes_, takes_scene_ ? bench.scene.features() : Features{})),
      group_size_(takes_scene_ ? bench.device.divergent_group_size(kernel_) : bench.device.group_size(kernel_, 64)),
      pace_({bench.dispatch_seconds, bench.device.info().compute_units * group_size_ * lanes_, 8}) {}

double PacedKernel::launch(uint32_t first, uint32_t count) {
  set_arguments(kernel_, 0, first, count);
  return bench_.device.wait(bench_.device.launch(kernel_, std::max<size_t>(divide_up(count, lanes_), 1), group_size_));
}

void PacedKernel::dispatch(uint32_t count) {
  if (!std::exchange(has_run_, true)) {
    const Stopwatch compiling;
    launch(0, 0);  // some drivers finish compiling at the first launch
    bench_.stats.compile_seconds += compiling.seconds();
  }
  for (uint32_t first = 0; first < count;) {
    bench_.check_wanted();
    const uint32_t left = count - first;
    const auto part = uint32_t(divide_up(left, divide_up(left, pace_.budget())));
    const std::vector<double> seconds =
        takes_scene_ ? bench_.scene.complete(first, part, lanes_, std::bind_front(&PacedKernel::launch, this))
                     : std::vector{launch(first, part)};
    bench_.stats.add_dispatches(seconds);
    pace_.record(part, std::accumulate(seconds.begin(), seconds.end(), 0.0));
    first += part;
  }
}

}  // namespace raykiln
