// The arrays of a sequence's last frame, on a device. Those that the next frame has too are not uploaded again.
#pragma once

#include <map>

#include "core/hash.h"
#include "device/device.h"

namespace raykiln {

class KeptBuffers {
 public:
  template <class Record>
  cl::Buffer upload(const Device& device, const std::vector<Record>& records, const std::string& purpose) {
    const uint64_t hash = hash_bytes({reinterpret_cast<const char*>(records.data()), records.size() * sizeof(Record)});
    Kept& kept = buffers_[purpose];
    if (kept.buffer() != nullptr && kept.hash == hash) return kept.buffer;
    kept.buffer = cl::Buffer();  // first, since the device may have no room for both
    kept.buffer = device.upload(records, purpose);
    kept.hash = hash;
    return kept.buffer;
  }

 private:
  struct Kept {
    uint64_t hash = 0;
    cl::Buffer buffer;
  };
  std::map<std::string, Kept> buffers_;
};

}  // namespace raykiln
