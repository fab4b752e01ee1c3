// Numbers, vectors, transforms and paths as the JSON reader takes them.
#pragma once

#include <charconv>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "core/transform.h"

namespace raykiln::written {

using Json = nlohmann::ordered_json;

inline Json value(uint32_t number) { return number; }

inline Json value(double number) {
  constexpr double largest_whole = 1e15;
  return std::abs(number) < largest_whole && number == std::floor(number) ? Json(int64_t(number)) : Json(number);
}

// In the few digits that a float needs.
inline Json value(float number) {
  char digits[32];
  return value(parse_number({digits, std::to_chars(digits, std::end(digits), number).ptr}).value_or(0));
}

template <class Number>
Json value(Vector3<Number> v) {
  return {value(v.x), value(v.y), value(v.z)};
}

template <class Number, size_t size>
Json value(const std::array<Number, size>& numbers) {
  Json list = Json::array();
  for (const Number number : numbers) list.push_back(value(number));
  return list;
}

inline Json value(const Transform& t) {
  const auto& [x, y, z, origin] = t;
  if (Transform{x, y, z, {}} == Transform{}) return {{"translate", value(origin)}};
  return {{"matrix", value(std::array<double, 16>{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, origin.x,
                                                  origin.y, origin.z, 1})}};
}

// Absolute, since nothing says where the scene will be saved.
inline std::string path_text(const std::filesystem::path& path) { return std::filesystem::absolute(path).string(); }

// Leaves out what the reader assumes.
template <class Value>
void set_unless(Json& object, const char* key, const Value& given, const std::type_identity_t<Value>& usual) {
  if (given != usual) object[key] = value(given);
}

}  // namespace raykiln::written
