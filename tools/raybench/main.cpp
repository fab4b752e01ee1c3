// Times the BVH kernels on incoherent rays, in turns with Embree where that is installed. See docs/bvh.md.
#include <CLI/CLI.hpp>
#include <cstdio>

#include "core/stopwatch.h"
#include "tracer.h"

namespace raykiln::raybench {
namespace {

struct Options {
  std::vector<std::string> models;
  std::string device = "auto", layout = "auto";
  size_t rays = 0, rounds = 9;
  bool all_features = false;
};

struct Contestant {
  std::string name;
  std::unique_ptr<Tracer> tracer;
  std::vector<double> seconds;
};

void print_message(const std::string& message) { std::fprintf(stderr, "%s\n", message.c_str()); }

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

// Returns whether the hits agree.
bool report(const std::vector<Contestant>& contestants, std::span<const Ray> rays) {
  const Contestant& ours = contestants.front();
  const std::vector<Hit> hits = ours.tracer->hits();
  const auto hit_count = std::ranges::count_if(hits, [](const Hit& hit) { return hit.triangle != BVH_NONE; });
  bool agree = true;
  for (const Contestant& contestant : contestants) {
    const double seconds = median(contestant.seconds);
    std::printf("  %-22s %8.2f M rays/s", contestant.name.c_str(), 1e-6 * double(rays.size()) / seconds);
    if (&contestant == &ours) {
      std::printf("  %.2f %% of %zu rays hit\n", 100.0 * double(hit_count) / double(rays.size()), rays.size());
      continue;
    }
    const size_t differing = count_disagreements(hits, contestant.tracer->hits(), rays);
    std::printf("  raykiln is %.2fx as fast; %zu hits differ\n", seconds / median(ours.seconds), differing);
    // Rays that graze an edge may fall either way, and Embree's default test is not watertight.
    agree = agree && differing <= 1 + rays.size() / 10'000;
  }
  return agree;
}

bool run(const std::string& model, Device& device, const Options& options) {
  const bool is_cpu = device.info().kind == DeviceKind::cpu;
  const bool wide = options.layout == "auto" ? is_cpu : options.layout == "wide";
  const BvhLayout layout = wide ? BvhLayout::wide : BvhLayout::compact;
  const Mesh mesh = load_triangles(model, print_message);
  const std::vector<Ray> rays = make_rays(mesh, options.rays > 0 ? options.rays : is_cpu ? 1 << 20 : 1 << 23);

  const Stopwatch building;
  const Bvh bvh = build_bvh({.meshes = {{mesh.positions, mesh.triangles}}}, layout);
  std::printf("%s: %zu triangles, %s layout built in %.2f s, %.0f bytes a triangle\n", model.c_str(),
              mesh.triangles.size(), wide ? "wide" : "compact", building.seconds(),
              double(bvh.rows.size() * sizeof(float4)) / double(mesh.triangles.size()));

  std::vector<Contestant> contestants;
  contestants.push_back({"raykiln", make_kernel_tracer(device, bvh, layout, options.all_features, rays)});
#ifdef RAYKILN_HAS_EMBREE
  contestants.push_back({"Embree", make_embree_tracer(mesh, rays, false)});
  contestants.push_back({"Embree, high quality", make_embree_tracer(mesh, rays, true)});
#endif
  // The first launch may compile. Taking turns spreads a busy machine's noise over all contestants.
  for (const Contestant& contestant : contestants) contestant.tracer->trace();
  for (size_t round = 0; round < options.rounds; round++)
    for (Contestant& contestant : contestants) contestant.seconds.push_back(contestant.tracer->trace());
  return report(contestants, rays);
}

int run(int argc, char** argv) {
  Options options;
  CLI::App app("Times closest hits of incoherent rays. Exits 1 if they differ from Embree's.");
  app.add_option("models", options.models, "glTF, OBJ or PLY files")->required();
  app.add_option("--device", options.device, "as for raykiln");
  app.add_option("--layout", options.layout)->check(CLI::IsMember({"auto", "wide", "compact"}));
  app.add_option("--rays", options.rays, "2^20 on a CPU and 2^23 elsewhere")->check(CLI::Range(1, 1 << 28));
  app.add_option("--rounds", options.rounds, "timings to take the median of")->check(CLI::Range(1, 1000));
  app.add_flag("--all-features", options.all_features, "compile the code for spheres and instances in");
  CLI11_PARSE(app, argc, argv);

  Device device(options.device, print_message);
  std::printf("%s (%s)\n", device.info().name.c_str(), device.info().platform.c_str());
  bool agree = true;
  for (const std::string& model : options.models) agree = run(model, device, options) && agree;
  return agree ? 0 : 1;
}

}  // namespace
}  // namespace raykiln::raybench

int main(int argc, char** argv) {
  try {
    return raykiln::raybench::run(argc, argv);
  } catch (const std::exception& error) {
    raykiln::raybench::print_message(error.what());
    return 2;
  }
}
