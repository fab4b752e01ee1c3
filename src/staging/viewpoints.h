// The cameras of a sequence that goes round its subject, or from one camera to the next.
#pragma once

#include "staging/input.h"

namespace raykiln {

// Whether the settings ask for a turntable, for --views, or for all cameras.
bool has_many_views(const Settings& settings);

struct Viewpoints {
  uint32_t count = 0;              // 0 for a sequence with one camera
  std::vector<Camera> given;       // those of a file of views
  std::vector<std::string> names;  // for {camera}; distinct, and fit for a file's name. None where numbers have to do
  bool are_the_scenes = false;     // its own cameras, each in turn
  std::vector<std::filesystem::path> photographs;  // that a file of views names
};

// Shortened, and without the letters that a file's name may not have.
std::string file_name_for(std::string name);

// A file of views may also set the picture's size.
Viewpoints find_viewpoints(Input& input, Settings& settings);

// The azimuth and elevation of one of so many views, which are spread evenly over a sphere or its upper half.
std::array<double, 2> spread_view(uint32_t index, uint32_t count, bool is_above_ground);

}  // namespace raykiln
