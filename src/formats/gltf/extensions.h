// Which extensions are supported, and reading the untyped values in which tinygltf leaves them.
#pragma once

#include <tiny_gltf.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/vector.h"

namespace raykiln::gltf {

bool is_supported(std::string_view extension_name);

// The library that the extension needs, if this build has left it out.
std::string_view missing_library(std::string_view extension_name);

// A JSON object, or false. A member that is absent or of the wrong type reads as its fallback.
class Properties {
 public:
  Properties() = default;
  explicit Properties(const tinygltf::Value& value) : value_(value.IsObject() ? &value : nullptr) {}

  explicit operator bool() const { return value_ != nullptr; }
  Properties object(const std::string& key) const { return Properties(member(key)); }
  std::vector<Properties> objects(const std::string& key) const;
  // Whether an array holds this number.
  bool lists(const std::string& key, double number) const;
  double number(const std::string& key, double fallback) const;
  // An item of an array.
  double number_at(const std::string& key, int place, double fallback) const;
  bool flag(const std::string& key, bool fallback) const;
  int index(const std::string& key, int fallback = -1) const;
  // 0 when absent.
  size_t size(const std::string& key) const;
  std::string text(const std::string& key) const;
  // Of two or three numbers.
  Vec3 vector(const std::string& key, Vec3 fallback) const;
  // An object of indices, such as the accessor of each attribute.
  std::map<std::string, int> indices(const std::string& key) const;

 private:
  const tinygltf::Value& member(const std::string& key) const;

  const tinygltf::Value* value_ = nullptr;
};

// False also for one that is not supported, so that the file's fallback is used.
template <class Owner>
Properties extension(const Owner& owner, const std::string& name) {
  const auto found = owner.extensions.find(name);
  return found == owner.extensions.end() || !is_supported(name) ? Properties() : Properties(found->second);
}

}  // namespace raykiln::gltf
