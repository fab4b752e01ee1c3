#include "render/aov_pass.h"

#include <numeric>

#include "core/integers.h"
#include "core/stopwatch.h"
#include "film/tiles.h"
#include "render/dispatch_plan.h"
#include "render/kernel_options.h"

namespace raykiln {
namespace {

// Layers gather no light, so scenes that differ only in that share a program.
Features without_lighting(Features features) {
  for (bool* feature :
       {&features.sphere_lights, &features.quad_lights, &features.shape_lights, &features.point_lights,
        &features.light_tree, &features.light_groups, &features.suns, &features.samples_environment, &features.roulette,
        &features.clamp, &features.caustics, &features.guiding, &features.clear_walls, &features.see_through})
    *feature = false;
  features.sobol = true;
  return features;
}

CameraRecord without_lens(CameraRecord camera) {
  camera.aperture = 0;
  return camera;
}

}  // namespace

AovPass render_layers(Device& device, const DeviceScene& scene, const Settings& settings, double dispatch_seconds) {
  const FrameRecord& frame = scene.frame();
  const uint32_t pixels = frame.width * frame.height, lanes = choose_lanes(device.info(), settings.lanes);
  const auto layer = [&](size_t channels) {
    return device.allocate(pixels * channels * sizeof(float), "the AOV layers");
  };
  const cl::Buffer albedo = layer(3), normal = layer(3), depth = layer(1), id = layer(1);
  const cl::Buffer pinhole = device.upload(std::vector{without_lens(frame.camera)}, "the camera");
  const cl::Buffer tiles = device.upload(scattered_tiles({frame.width, frame.height}), "the tiles");

  const Stopwatch compiling;
  cl::Kernel kernel(device.build("#include \"schedule/aovs.cl\"",
                                 "-w " + kernel_options(device.info(), lanes, without_lighting(scene.features()))),
                    "render_aovs");
  const size_t group_size = device.divergent_group_size(kernel);
  const cl_uint batch_argument = set_arguments(kernel, scene.bind(kernel), pinhole, tiles, albedo, normal, depth, id,
                                               cl_uint(settings.skips_guides));
  const auto dispatch = [&](uint32_t first_slot, uint32_t slots) {
    set_arguments(kernel, batch_argument, first_slot, slots);
    return device.wait(device.launch(kernel, std::max<size_t>(divide_up(slots, lanes), 1), group_size));
  };
  dispatch(0, 0);  // some drivers finish compiling at the first launch
  AovPass result{.compile_seconds = compiling.seconds()};

  // A pixel takes all its samples at once, so the plan counts it as one.
  Pace pace({dispatch_seconds, device.info().compute_units * group_size * lanes});
  DispatchPlan plan(pixels, 0, 1);
  const size_t taker = plan.add_device(pace);
  while (const std::optional<Batch> batch = plan.next(taker, 0)) {
    const std::vector<double> seconds = scene.complete(batch->first_slot, batch->slot_count, lanes, dispatch);
    result.dispatch_seconds.insert(result.dispatch_seconds.end(), seconds.begin(), seconds.end());
    plan.record(taker, *batch, std::accumulate(seconds.begin(), seconds.end(), 0.0), 0);
  }

  const auto read_image = [&](const cl::Buffer& buffer) {
    if (settings.skips_guides) return Image();
    Image image(frame.width, frame.height);
    image.values = device.download<float>(buffer, image.values.size());
    return image;
  };
  result.layers = {read_image(albedo), read_image(normal), device.download<float>(depth, pixels),
                   device.download<uint32_t>(id, pixels), scene.id_names()};
  return result;
}

}  // namespace raykiln
