// Joins the shards of one picture.
#pragma once

#include "film/render_state.h"

namespace raykiln {

// Takes one part at a time, so that memory does not grow with their number. Both calls throw input errors.
class Merger {
 public:
  // Refuses a part of another picture, and one that it has already.
  void add(RenderState part, const std::string& name);

  // Names the missing parts. The result is finished if every part is.
  RenderState finish() &&;

 private:
  void check_fit(const RenderState& part, const std::string& name) const;

  RenderState whole_;
  std::map<uint32_t, std::string> names_;  // by shard
};

}  // namespace raykiln
