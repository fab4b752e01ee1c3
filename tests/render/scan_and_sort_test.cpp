#include "render/grid/scan_and_sort.h"

#include <algorithm>
#include <numeric>
#include <random>

#include "support/catch.h"
#include "support/device.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

using Numbers = std::vector<uint32_t>;

// Sizes at and beside the lengths of runs and tiles, and their powers. A simulator gets only the small ones.
Numbers awkward_sizes() {
  Numbers sizes{0, 1, 2, 31, 32, 33, 255, 1023, 1025, 2047, 2048, 2049, 16385};
  if (test_device().info().platform != "Oclgrind")
    sizes.insert(sizes.end(), {16384, 32769, 65535, 65536, 65537, 300'007});
  return sizes;
}

Numbers random_numbers(uint32_t count, uint32_t mask) {
  std::mt19937 random(count);
  Numbers numbers(count);
  for (uint32_t& number : numbers) number = random() & mask;
  return numbers;
}

cl::Buffer writable(const Numbers& numbers) {
  const size_t bytes = numbers.size() * sizeof(uint32_t);
  cl::Buffer buffer = test_device().allocate(bytes + 1, "a test");
  if (bytes > 0) test_device().queue().enqueueWriteBuffer(buffer, CL_TRUE, 0, bytes, numbers.data());
  return buffer;
}

Numbers scanned(BuildQueue& queue, const Numbers& numbers) {
  const cl::Buffer buffer = writable(numbers);
  exclusive_scan(queue, buffer, uint32_t(numbers.size()));
  return test_device().download<uint32_t>(buffer, numbers.size());
}

bool sorts_like_stable_sort(BuildQueue& queue, const Numbers& keys, uint32_t bits) {
  Numbers order(keys.size()), sorted_keys;
  std::iota(order.begin(), order.end(), 0);
  const Pairs pairs = sort_pairs(queue, {writable(keys), writable(order)}, uint32_t(keys.size()), bits);
  std::ranges::stable_sort(order, {}, [&](uint32_t index) { return keys[index] % (uint64_t(1) << bits); });
  for (const uint32_t index : order) sorted_keys.push_back(keys[index]);
  return test_device().download<uint32_t>(pairs.values, keys.size()) == order &&
         test_device().download<uint32_t>(pairs.keys, keys.size()) == sorted_keys;
}

}  // namespace

TEST_CASE("the device's prefix sum equals the standard library's") {
  for (const BuildShape shape : {BuildShape::runs, BuildShape::tiles}) {
    BuildQueue queue(test_device(), 0.05, shape);
    for (const uint32_t size : awkward_sizes()) {
      const Numbers numbers = random_numbers(size, 1023);
      Numbers expected(size);
      std::exclusive_scan(numbers.begin(), numbers.end(), expected.begin(), 0U);
      CAPTURE(int(shape), size);
      CHECK((scanned(queue, numbers) == expected));
    }
    const Numbers overflowing = scanned(queue, Numbers(20'000, 1 << 20));
    CHECK(overflowing[4095] == 4095U << 20);
    CHECK(std::count(overflowing.begin(), overflowing.end(), UINT32_MAX) == 20'000 - 4096);
  }
}

TEST_CASE("the device's radix sort equals the standard library's stable sort") {
  for (const BuildShape shape : {BuildShape::runs, BuildShape::tiles}) {
    BuildQueue queue(test_device(), 0.05, shape);
    for (const uint32_t size : awkward_sizes()) {
      const uint32_t bits = 1 + size % 13;
      CAPTURE(int(shape), size, bits);
      CHECK(sorts_like_stable_sort(queue, random_numbers(size, UINT32_MAX), bits));
    }
    CHECK(sorts_like_stable_sort(queue, random_numbers(2500, UINT32_MAX), 32));
    CHECK(sorts_like_stable_sort(queue, Numbers(2500, UINT32_MAX), 23));
  }
}

TEST_CASE("a short dispatch limit cuts a sort into more dispatches with the same result") {
  // Two waves of runs, or of tiles, on all compute units.
  const bool has_runs = BuildQueue(test_device(), 1).shape() == BuildShape::runs;
  const Numbers keys = random_numbers(test_device().info().compute_units * (has_runs ? 1 << 17 : 1 << 12), 255);
  BuildQueue patient(test_device(), 10), hurried(test_device(), 1e-9);
  CHECK(sorts_like_stable_sort(patient, keys, 8));
  CHECK(sorts_like_stable_sort(hurried, keys, 8));
  CHECK(hurried.finish().size() > patient.finish().size());
}
