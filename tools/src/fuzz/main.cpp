// libFuzzer's entry points. RAYKILN_FUZZ_TARGET names the reader, whose files go to the working directory.
#include <algorithm>
#include <cstdint>

#include "core/os/process.h"
#include "core/threads.h"
#include "fuzz/targets.h"
#include "fuzz/telling_numbers.h"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" size_t LLVMFuzzerMutate(uint8_t* bytes, size_t size, size_t capacity);

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* bytes, size_t size, size_t capacity, unsigned seed) {
  std::mt19937 random(seed);
  std::string text(bytes, bytes + size);
  if (random() % 2 == 0 || !raykiln::replace_a_number(text, random)) return LLVMFuzzerMutate(bytes, size, capacity);
  text.resize(std::min(text.size(), capacity));
  std::ranges::copy(text, bytes);
  return text.size();
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  static const std::string name = raykiln::environment_variable("RAYKILN_FUZZ_TARGET");
  raykiln::set_thread_count(1);
  raykiln::try_reader(name, {reinterpret_cast<const char*>(bytes), size}, ".");
  return 0;
}
// NOLINTEND(readability-identifier-naming)
