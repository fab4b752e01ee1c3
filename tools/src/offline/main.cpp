// raykiln_program nvidia|other FILE FEATURE...: prints the options that a GPU's driver is given for a kernel file, and
// from the second line on its source.
#include <iostream>
#include <set>
#include <string>

#include "core/text.h"
#include "device/kernel_source.h"
#include "render/kernel_options.h"

using namespace raykiln;

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  std::set<std::string> names(argv + 3, argv + argc);
  Features features;
#define TAKE(field, MACRO) features.field = names.erase(#field) > 0;
  SCENE_FEATURES(TAKE)
#undef TAKE
  if (!names.empty()) {
    std::cerr << "there is no feature " << *names.begin() << '\n';
    return 2;
  }
  DeviceInfo device{.kind = DeviceKind::gpu, .compute_capability = 90};
  if (std::string_view(argv[1]) == "nvidia") device.platform = "NVIDIA CUDA";
  std::cout << "-cl-std=CL1.2 -w " << kernel_options(device, 1, coarsened(features)) << '\n'
            << expand_includes(concat("#include \"", argv[2], '"'));
}
