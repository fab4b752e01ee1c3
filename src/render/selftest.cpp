#include "render/selftest.h"

#include <cstddef>

#include "render/kernel_options.h"
#include "render/render.h"
#include "render/structure_check.h"
#include "shared/record_fields.h"

namespace raykiln {
namespace {

// Runs a kernel of checks/selftest.cl whose first parameter is its output.
template <class Value, class... Arguments>
std::vector<Value> run_check(Device& device, const char* name, size_t items, size_t count, Arguments... arguments) {
  const std::string options = kernel_options(device.info(), choose_lanes(device.info(), 0), {.sobol = true});
  cl::Kernel kernel(device.build("#include \"checks/selftest.cl\"", "-w " + options), name);
  const cl::Buffer output = device.allocate(std::max(count * sizeof(Value), sizeof(FrameRecord)), "a check");
  set_arguments(kernel, 0, output, arguments...);
  device.wait(device.launch(kernel, items, 1));
  return device.download<Value>(output, count);
}

std::string check_layout(Device& device) {
  struct Field {
    const char* name;
    uint32_t record_size, offset;
  };
#define DESCRIBE(Record, field) {#Record "." #field, sizeof(Record), offsetof(Record, field)},
  const Field fields[] = {RECORD_FIELDS(DESCRIBE)};
#undef DESCRIBE
  const auto reported = run_check<uint32_t>(device, "report_layout", 1, 2 * std::size(fields));
  for (size_t i = 0; i < std::size(fields); i++)
    if (reported[2 * i] != fields[i].record_size || reported[2 * i + 1] != fields[i].offset)
      return concat(fields[i].name, " is at byte ", reported[2 * i + 1], " of ", reported[2 * i],
                    " on the device, and ", fields[i].offset, " of ", fields[i].record_size, " on the host");
  return {};
}

std::string check_sums(Device& device) {
  constexpr uint64_t items = 4096, value = 0x1'c000'0001;
  const uint64_t sum = run_check<uint64_t>(device, "add_together", items, 1, cl_ulong(value))[0];
  if (sum != items * value) return concat("the sum is ", sum, ", not ", items * value);
  const uint64_t too_much = run_check<uint64_t>(device, "add_together", items, 1, cl_ulong(1) << 61)[0];
  return too_much >> 32 == UINT32_MAX ? "" : "a sum that overflows wraps round";
}

std::string check_sampler(Device& device) {
  constexpr uint32_t side = 32, points = side * side;
  const auto cells =
      run_check<uint32_t>(device, "count_sobol_points", points / choose_lanes(device.info(), 0), points, side);
  return std::count(cells.begin(), cells.end(), 1) == points ? "" : "1,024 points do not fill a 32x32 grid";
}

// One ball of each smooth kind and a lamp, all inside a sphere of radius 1e5 that glows as brightly as they reflect.
// Every ray then carries a radiance of 1, whatever it meets.
Scene furnace() {
  const Color half = Color::all(0.5);
  return {.cameras = {{.position = {0, 1, 6}, .look_at = {0, 1, 0}}},
          .materials = {{.color = half, .emission = half},
                        {.type = MaterialType::mirror, .color = half, .emission = half},
                        {.type = MaterialType::glass, .color = Color::all(1)},
                        {.color = {}, .emission = Color::all(1)}},
          .spheres = {{{0, 1e5 - 1, 0}, 1e5, 0}, {{-1.1, 0, 0}, 1, 1}, {{1.1, 0, 0}, 0.9, 2}, {{0, 2, 0}, 1, 3}}};
}

std::string check_furnace(Device& device) {
  const Image image = develop(
      PlainRenderer(device.info()).render(furnace(), {.width = 37, .height = 23, .spp = 512, .max_depth = 64}).film);
  double sum = 0;
  for (const float value : image.values) sum += value;
  const double average = sum / double(image.values.size());
  return std::abs(average - 1) < 0.002 ? "" : concat("the mean radiance is ", average, ", not 1");
}

std::string check_repeatability(Device& device) {
  const Settings settings{.width = 37, .height = 23, .spp = 24};
  const auto whole = PlainRenderer(device.info(), 0.05).render(furnace(), settings);
  const auto split = PlainRenderer(device.info(), 1e-5).render(furnace(), settings);
  if (whole.stats.counts.paths != uint64_t(settings.width) * settings.height * settings.spp)
    return concat(whole.stats.counts.paths, " paths were traced, which is not one for each sample");
  return whole.film.sums == split.film.sums ? "" : "the picture changes with the size of the dispatches";
}

constexpr SelfCheck checks[] = {{"record layout", check_layout},
                                {"64-bit sums", check_sums},
                                {"Sobol sampler", check_sampler},
                                {"BVH", [](Device& device) { return check_structure(device, Accel::bvh); }},
                                {"grid", [](Device& device) { return check_structure(device, Accel::grid); }},
                                {"octree", check_octree},
                                {"furnace", check_furnace},
                                {"repeatability", check_repeatability}};

}  // namespace

std::span<const SelfCheck> self_checks() { return checks; }

}  // namespace raykiln
