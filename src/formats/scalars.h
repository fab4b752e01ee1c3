// Numbers as binary files store them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>

namespace raykiln {

// The bytes need no alignment.
template <class T>
T load(const char* bytes, std::endian order = std::endian::little) {
  std::array<char, sizeof(T)> copy;
  std::memcpy(copy.data(), bytes, sizeof(T));
  if (order != std::endian::native) std::ranges::reverse(copy);
  return std::bit_cast<T>(copy);
}

enum class ScalarType { int8, uint8, int16, uint16, int32, uint32, float32, float64 };

// Calls `action` with a zero of the C++ type that `type` names.
template <class Action>
auto with_type(ScalarType type, const Action& action) {
  switch (type) {
    // NOLINTNEXTLINE(bugprone-branch-clone): the branches differ in type
    case ScalarType::int8: return action(int8_t());
    case ScalarType::uint8: return action(uint8_t());
    case ScalarType::int16: return action(int16_t());
    case ScalarType::uint16: return action(uint16_t());
    case ScalarType::int32: return action(int32_t());
    case ScalarType::uint32: return action(uint32_t());
    case ScalarType::float32: return action(float());
    default: return action(double());
  }
}

inline size_t size_of(ScalarType type) {
  return with_type(type, [](auto zero) { return sizeof(zero); });
}

// The value that stands for 1 where the type holds fractions.
inline double full_scale(ScalarType type) {
  return with_type(type, []<class T>(T) { return std::is_integral_v<T> ? double(std::numeric_limits<T>::max()) : 1; });
}

// A double holds every value of every type exactly.
inline double load_scalar(ScalarType type, const char* bytes, std::endian order = std::endian::little) {
  return with_type(type, [&]<class T>(T) { return double(load<T>(bytes, order)); });
}

}  // namespace raykiln
