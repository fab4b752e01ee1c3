#include "render/shared_world.h"

#include <utility>

namespace raykiln {

bool SharedWorld::is_used_up() const {
  const std::lock_guard lock(mutex_);
  return !world_;
}

std::shared_ptr<PackedWorld> SharedWorld::packed_for(PackTarget target, KeptTree* kept) {
  std::unique_lock lock(mutex_);
  if (is_for_one_device_) {
    const std::shared_ptr<World> world = std::exchange(world_, nullptr);
    lock.unlock();
    return std::make_shared<PackedWorld>(
        pack_world(world.use_count() == 1 ? std::move(*world) : World(*world), target, kept));
  }
  Layout& layout = layouts_[target];
  lock.unlock();
  const std::lock_guard packing(layout.packing);
  if (!layout.packed) layout.packed = std::make_shared<PackedWorld>(pack_world(*world_, target, kept));
  return layout.packed;
}

}  // namespace raykiln
