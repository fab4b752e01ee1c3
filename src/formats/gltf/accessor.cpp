#include "formats/gltf/accessor.h"

#include "formats/scalars.h"

namespace raykiln::gltf {
namespace {

// Elements in a buffer view, known to lie inside it.
struct Strided {
  const char* bytes;
  size_t stride;

  const char* operator[](size_t i) const { return bytes + i * stride; }
};

class AccessorReader {
 public:
  AccessorReader(const Document& document, int index)
      : document_(document),
        index_(index),
        accessor_(document.at(document.model.accessors, index, "accessor")),
        type_(to_type(accessor_.componentType)),
        component_size_(size_of(type_)),
        components_(tinygltf::GetNumComponentsInType(accessor_.type)) {}

  template <class Element>
  std::vector<Element> read() const {
    constexpr int wanted = sizeof(Element) / 4;
    if (components_ != wanted && !(wanted == 4 && components_ == 3))
      throw error("has ", components_, " components where ", wanted, " are needed");
    if (std::is_integral_v<Element>) check_unsigned(type_);

    std::vector<Element> elements;
    if (accessor_.bufferView >= 0) {
      const Strided data = locate(accessor_.bufferView, accessor_.byteOffset, accessor_.count, element_size());
      elements.reserve(accessor_.count);
      for (size_t i = 0; i < accessor_.count; i++) elements.push_back(load_element<Element>(data[i]));
    } else {
      // Zeros take no room in the file, but they belong to vertices that do.
      if (accessor_.count > document_.byte_count()) throw error("promises more elements than the file has bytes");
      elements.resize(accessor_.count);
      if constexpr (std::is_same_v<Element, Float4>)
        for (Float4& element : elements) element[3] = components_ == 3 ? 1.0F : 0.0F;
    }
    if (accessor_.sparse.isSparse) apply_sparse(elements);
    return elements;
  }

 private:
  template <class... Parts>
  Error error(const Parts&... parts) const {
    return document_.error("accessor ", index_, " ", parts...);
  }

  ScalarType to_type(int component_type) const {
    if (component_type < TINYGLTF_COMPONENT_TYPE_BYTE || component_type > TINYGLTF_COMPONENT_TYPE_FLOAT)
      throw error("has a component type that is not valid");
    return ScalarType(component_type - TINYGLTF_COMPONENT_TYPE_BYTE);  // both lists have the same order
  }

  void check_unsigned(ScalarType type) const {
    if (type != ScalarType::uint8 && type != ScalarType::uint16 && type != ScalarType::uint32)
      throw error("has indices that are not unsigned integers");
  }

  size_t element_size() const { return component_size_ * components_; }

  Strided locate(int view, size_t offset, size_t count, size_t size) const {
    const std::string_view bytes = document_.view(view);
    const size_t stride = std::max(document_.model.bufferViews[view].byteStride, size);
    const size_t room = bytes.size() - std::min(offset, bytes.size());
    if (count > (room < size ? 0 : (room - size) / stride + 1))
      throw error("with its ", count, " elements runs past the end of buffer view ", view);
    return {bytes.data() + bytes.size() - room, stride};
  }

  template <class Element>
  Element load_element(const char* bytes) const {
    if constexpr (std::is_integral_v<Element>) {
      return Element(load_scalar(type_, bytes));
    } else {
      Element element{};
      if constexpr (std::is_same_v<Element, Float4>) element[3] = 1;
      for (int i = 0; i < components_; i++) {
        const double value = load_scalar(type_, bytes + i * component_size_);
        const bool is_fraction = accessor_.normalized && type_ != ScalarType::float32;
        element[i] = float(is_fraction ? std::max(value / full_scale(type_), -1.0) : value);
      }
      return element;
    }
  }

  template <class Element>
  void apply_sparse(std::vector<Element>& elements) const {
    const auto& sparse = accessor_.sparse;
    const auto count = size_t(sparse.count);
    const ScalarType index_type = to_type(sparse.indices.componentType);
    check_unsigned(index_type);
    const Strided indices = locate(sparse.indices.bufferView, sparse.indices.byteOffset, count, size_of(index_type));
    const Strided values = locate(sparse.values.bufferView, sparse.values.byteOffset, count, element_size());
    for (size_t i = 0; i < count; i++) {
      const auto target = size_t(load_scalar(index_type, indices[i]));
      if (target >= elements.size()) throw error("has the sparse index ", target, ", which is out of range");
      elements[target] = load_element<Element>(values[i]);
    }
  }

  const Document& document_;
  int index_;
  const tinygltf::Accessor& accessor_;
  ScalarType type_;
  size_t component_size_;
  int components_;
};

}  // namespace

template <class Element>
std::vector<Element> read_accessor(const Document& document, int index) {
  return AccessorReader(document, index).read<Element>();
}

template std::vector<uint32_t> read_accessor(const Document&, int);
template std::vector<Float1> read_accessor(const Document&, int);
template std::vector<Float2> read_accessor(const Document&, int);
template std::vector<Vec3f> read_accessor(const Document&, int);
template std::vector<Float4> read_accessor(const Document&, int);
template std::vector<Float16> read_accessor(const Document&, int);

}  // namespace raykiln::gltf
