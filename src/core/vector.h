// Three-vectors and boxes: double for the scene, float for bulk data.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace raykiln {

constexpr double pi = std::numbers::pi;
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double radians(double degrees) { return degrees * pi / 180; }
template <class T>
constexpr T square(T x) {
  return x * x;
}

template <class T>
struct Vector3 {
  T x = 0, y = 0, z = 0;

  static constexpr Vector3 all(T value) { return {value, value, value}; }
  template <class U>
  constexpr Vector3<U> as() const {
    return {U(x), U(y), U(z)};
  }
  constexpr T& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  constexpr T operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  constexpr bool operator==(const Vector3&) const = default;

  friend constexpr Vector3 operator-(Vector3 a) { return {-a.x, -a.y, -a.z}; }
  friend constexpr Vector3 operator+(Vector3 a, Vector3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Vector3 operator-(Vector3 a, Vector3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr Vector3 operator*(Vector3 a, Vector3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
  friend constexpr Vector3 operator*(Vector3 a, T s) { return {a.x * s, a.y * s, a.z * s}; }
  friend constexpr Vector3 operator/(Vector3 a, T s) { return {a.x / s, a.y / s, a.z / s}; }
  friend constexpr Vector3& operator+=(Vector3& a, Vector3 b) { return a = a + b; }

  friend constexpr T dot(Vector3 a, Vector3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend constexpr Vector3 cross(Vector3 a, Vector3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
  friend T length(Vector3 a) { return std::sqrt(dot(a, a)); }
  friend Vector3 normalize(Vector3 a) { return a / length(a); }
  friend constexpr Vector3 min(Vector3 a, Vector3 b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
  }
  friend constexpr Vector3 max(Vector3 a, Vector3 b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
  }
  friend Vector3 abs(Vector3 a) { return {std::abs(a.x), std::abs(a.y), std::abs(a.z)}; }
  friend constexpr T max_component(Vector3 a) { return std::max({a.x, a.y, a.z}); }
  friend constexpr T min_component(Vector3 a) { return std::min({a.x, a.y, a.z}); }
  friend constexpr T mean(Vector3 a) { return (a.x + a.y + a.z) / 3; }
  friend bool is_finite(Vector3 a) { return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z); }
};

using Vec3 = Vector3<double>;
using Vec3f = Vector3<float>;

// With Y up: azimuth 0 is +Z and turns toward +X. In radians.
inline Vec3 direction_at(double azimuth, double elevation) {
  return {std::sin(azimuth) * std::cos(elevation), std::sin(elevation), std::cos(azimuth) * std::cos(elevation)};
}

// Starts empty.
template <class T>
struct Box3 {
  Vector3<T> lower = Vector3<T>::all(std::numeric_limits<T>::infinity());
  Vector3<T> upper = Vector3<T>::all(-std::numeric_limits<T>::infinity());

  void extend(Vector3<T> point) { extend(Box3{point, point}); }
  void extend(const Box3& box) {
    lower = min(lower, box.lower);
    upper = max(upper, box.upper);
  }
  bool empty() const { return lower.x > upper.x; }
  Vector3<T> center() const { return (lower + upper) * T(0.5); }
  Vector3<T> size() const { return upper - lower; }
  Vector3<T> corner(int index) const {
    return {index & 1 ? upper.x : lower.x, index & 2 ? upper.y : lower.y, index & 4 ? upper.z : lower.z};
  }
  int longest_axis() const {
    const Vector3<T> extent = size();
    return extent.x >= extent.y && extent.x >= extent.z ? 0 : extent.y >= extent.z ? 1 : 2;
  }
};

using Box = Box3<double>;
using Boxf = Box3<float>;

}  // namespace raykiln
