// Times the BVH and octree kernels on incoherent rays. See docs/figures.md.
#include <CLI/CLI.hpp>
#include <cstdio>

#include "contest.h"
#include "core/os/files.h"
#include "core/stopwatch.h"
#include "staging/voxelize/voxelize.h"

namespace raykiln::raybench {
namespace {

bool run(const std::string& model, Device& device, const Options& options) {
  if (!options.resolutions.empty()) return run_voxelized(model, device, options), true;
  if (extension_of(model) == ".vox") return run_vox_file(model, device, options);
  const BvhLayout layout = options.bvh_layout(device);
  const Mesh mesh = all_triangles(load_model(model, print_message));
  const std::vector<Ray> rays = make_rays(mesh, options.ray_count(device));

  const Stopwatch building;
  const Bvh bvh = build_bvh({.meshes = {{mesh.positions, mesh.triangles}}}, layout);
  std::printf("%s: %zu triangles, %s layout built in %.2f s, %.0f bytes a triangle\n", model.c_str(),
              mesh.triangles.size(), layout == BvhLayout::wide ? "wide" : "compact", building.seconds(),
              double(bvh.rows.size() * sizeof(float4)) / double(mesh.triangles.size()));

  std::vector<Contestant> contestants;
  contestants.push_back({"raykiln", make_kernel_tracer(device, bvh, layout, options.all_features, rays)});
#ifdef RAYKILN_HAS_EMBREE
  contestants.push_back({"Embree", make_embree_tracer(mesh, rays, false)});
  contestants.push_back({"Embree, high quality", make_embree_tracer(mesh, rays, true)});
#endif
  time_in_turns(contestants, options.rounds);
  return report(contestants, rays);
}

int run(int argc, char** argv) {
  Options options;
  CLI::App app("Times closest hits of incoherent rays. Exits 1 if they differ between tracers.");
  app.add_option("models", options.models, "glTF, OBJ, PLY or .vox files")->required();
  app.add_option("--device", options.device, "as for raykiln");
  app.add_option("--layout", options.layout)->check(CLI::IsMember({"auto", "wide", "compact"}));
  app.add_option("--rays", options.rays, "2^20 on a CPU and 2^23 elsewhere")->check(CLI::Range(1, 1 << 28));
  app.add_option("--rounds", options.rounds, "timings to take the median of")->check(CLI::Range(1, 1000));
  app.add_option("--voxelize", options.resolutions, "time the octree at each of these resolutions")
      ->delimiter(',')
      ->check(CLI::Range(1, max_voxelize_resolution));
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
