// The command line as plain values.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/placement.h"
#include "staging/load.h"

namespace raykiln {

enum class Command { render, devices, info, init, merge, selftest };

struct Arguments {
  Command command = Command::render;
  std::vector<std::string> scenes, outputs;
  LoadOptions load;
  std::string device = "auto", stats, checkpoint, colorbar, mask, cameras;
  Placement placement;
  unsigned threads = 0;
  double dispatch_ms = 50, checkpoint_seconds = 60, preview_seconds = infinity;
  bool skip_existing = false, quiet = false, strict = false, json = false;
};

// Empty when the command line asked only for help or the version, which have then been printed.
std::optional<Arguments> parse_arguments(int argc, const char* const* argv);

}  // namespace raykiln
