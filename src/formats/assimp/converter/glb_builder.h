// A GLB file as it is put together.
#pragma once

#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <vector>

namespace raykiln {

constexpr int gl_repeat = 10497, gl_clamp = 33071, gl_mirror = 33648;

class GlbBuilder {
 public:
  nlohmann::json root{{"asset", {{"version", "2.0"}}}};

  // Each returns the index of what it has added.
  size_t add(const char* list, nlohmann::json item) {
    root[list].push_back(std::move(item));
    return root[list].size() - 1;
  }
  size_t add_view(const void* bytes, size_t size) {
    const size_t start = binary_.size();
    binary_.append(static_cast<const char*>(bytes), size).resize((start + size + 3) / 4 * 4);
    return add("bufferViews", {{"buffer", 0}, {"byteOffset", start}, {"byteLength", size}});
  }
  size_t add_texture(size_t image, int wrap_u, int wrap_v) {
    return add("textures", {{"source", image}, {"sampler", add("samplers", {{"wrapS", wrap_u}, {"wrapT", wrap_v}})}});
  }
  // Of floats, or of 16-bit or 32-bit whole numbers, `width` to an element.
  template <class Number>
  size_t add_accessor(const std::vector<Number>& numbers, size_t width) {
    const int type = std::is_same_v<Number, float> ? 5126 : sizeof(Number) == 2 ? 5123 : 5125;
    return add("accessors", {{"bufferView", add_view(numbers.data(), numbers.size() * sizeof(Number))},
                             {"componentType", type},
                             {"count", numbers.size() / width},
                             {"type", width == 1    ? "SCALAR"
                                      : width == 16 ? "MAT4"
                                                    : "VEC" + std::to_string(width)}});
  }

  std::string file() {
    if (!binary_.empty()) add("buffers", {{"byteLength", binary_.size()}});
    std::string text = root.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    text.resize((text.size() + 3) / 4 * 4, ' ');
    constexpr size_t headers = 28;
    if (headers + text.size() + binary_.size() > UINT32_MAX)
      throw std::length_error("its meshes and textures take more than 4 GiB");
    const auto word = [](size_t value) {
      return std::string{char(value), char(value >> 8), char(value >> 16), char(value >> 24)};
    };
    return "glTF" + word(2) + word(headers + text.size() + binary_.size()) + word(text.size()) + "JSON" + text +
           word(binary_.size()) + std::string("BIN") + '\0' + binary_;
  }

 private:
  std::string binary_;
};

}  // namespace raykiln
