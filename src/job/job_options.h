// What to render, and where it goes.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "film/shard.h"
#include "staging/load.h"

namespace raykiln {

struct Placement {
  Shard shard;
  uint32_t rank_on_node = 0;
  bool is_automatic = false;  // every shard was given the same names
};

// In place of a file's name, this stands for JobOptions::stream.
constexpr std::string_view stream_name = "-";

struct JobOptions {
  std::vector<std::string> inputs;
  LoadOptions load;

  // Names with placeholders; an empty one is not written. Without `outputs`, a picture is named after its input.
  std::vector<std::string> outputs;
  std::string stats, checkpoint, colorbar, mask, cameras;
  std::function<void(std::string_view bytes)> stream;
  double checkpoint_seconds = 60, preview_seconds = infinity;
  bool skip_existing = false;

  std::string device = "auto";
  double dispatch_seconds = 0.05;
  Placement placement;
};

}  // namespace raykiln
