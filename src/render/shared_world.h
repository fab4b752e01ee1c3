// A world on its way to the devices. It is packed once for all those that want the same layout.
#pragma once

#include <map>
#include <mutex>

#include "pack/pack.h"

namespace raykiln {

class SharedWorld {
 public:
  // A world can fill most of the memory, so a lone device uses it up.
  SharedWorld(std::shared_ptr<World> world, bool is_for_one_device)
      : source_(world), world_(std::move(world)), is_for_one_device_(is_for_one_device) {}

  bool is_of(const std::shared_ptr<World>& world) const {
    return !source_.owner_before(world) && !world.owner_before(source_);
  }
  bool is_used_up() const;

  // For any thread.
  std::shared_ptr<PackedWorld> packed_for(PackTarget target, KeptTree* kept);

 private:
  struct Layout {
    std::mutex packing;
    std::shared_ptr<PackedWorld> packed;
  };

  std::weak_ptr<World> source_;
  mutable std::mutex mutex_;
  std::shared_ptr<World> world_;
  std::map<PackTarget, Layout> layouts_;
  bool is_for_one_device_;
};

}  // namespace raykiln
