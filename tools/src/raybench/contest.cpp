#include "contest.h"

#include <algorithm>
#include <cstdio>

namespace raykiln::raybench {
namespace {

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

// Another triangle at the same distance is a tie, not a disagreement.
size_t count_disagreements(const std::vector<Hit>& ours, const std::vector<Hit>& theirs, std::span<const Ray> rays) {
  size_t count = 0;
  for (size_t index = 0; index < rays.size(); index++) {
    const Hit &a = ours[index], &b = theirs[index];
    const float tolerance = 1e-4F * (std::min(a.t, b.t) + length(rays[index].origin));
    count += a.triangle != b.triangle && !(std::abs(a.t - b.t) <= tolerance);
  }
  return count;
}

}  // namespace

void print_message(const std::string& message) { std::fprintf(stderr, "%s\n", message.c_str()); }

// The first launch may compile. Taking turns spreads a busy machine's noise over all contestants.
void time_in_turns(std::vector<Contestant>& contestants, size_t rounds) {
  for (const Contestant& contestant : contestants) contestant.tracer->trace();
  for (size_t round = 0; round < rounds; round++)
    for (Contestant& contestant : contestants) contestant.seconds.push_back(contestant.tracer->trace());
}

bool report(const std::vector<Contestant>& contestants, std::span<const Ray> rays) {
  const Contestant& ours = contestants.front();
  const std::vector<Hit> hits = ours.tracer->hits();
  const auto hit_count = std::ranges::count_if(hits, [](const Hit& hit) { return hit.triangle != BVH_NONE; });
  bool agree = true;
  for (const Contestant& contestant : contestants) {
    const double seconds = median(contestant.seconds);
    std::printf("  %-22s %8.2f M rays/s", contestant.name.c_str(), 1e-6 * double(hits.size()) / seconds);
    if (&contestant == &ours) {
      std::printf("  %.2f %% of %zu rays hit\n", 100.0 * double(hit_count) / double(hits.size()), hits.size());
      continue;
    }
    const size_t differing = count_disagreements(hits, contestant.tracer->hits(), rays);
    std::printf("  %s is %.2fx as fast%s\n", ours.name.c_str(), seconds / median(ours.seconds),
                rays.empty() ? "" : concat("; ", differing, " hits differ").c_str());
    // Rays that graze an edge may fall either way, and Embree's default test is not watertight.
    agree = agree && differing <= 1 + rays.size() / 10'000;
  }
  return agree;
}

}  // namespace raykiln::raybench
