// A glTF file, parsed and decompressed, with checked access to its parts.
#pragma once

#include <tiny_gltf.h>

#include <deque>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "formats/linked_file.h"
#include "scene/scene.h"

namespace raykiln::gltf {

struct ImageSource {
  std::string uri;
  int view = -1;  // used when there is no URI
};

class Document {
 public:
  // `content` is the file's, or what it has been converted to.
  Document(const std::filesystem::path& file, std::string content, const ReadContext& context);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  std::filesystem::path path;
  UpAxis up = UpAxis::y;
  // Without buffers and images. tinygltf would open whatever a URI names, decode every image, and refuse the
  // placeholder buffers of compressed files.
  tinygltf::Model model;
  std::vector<ImageSource> images;
  std::set<std::string> extension_names;  // all that the file declares or holds

  // The bytes of a buffer view, after decompression.
  std::string_view view(int index) const { return at(views_, index, "buffer view"); }
  // Returns the new view's index.
  int add_view(std::string bytes);
  // Of all buffers and decompressed views.
  size_t byte_count() const { return byte_count_; }

  // The content of a data URI, and the local file that any other names.
  std::string read_data_uri(std::string_view uri) const;
  Link find_file(std::string_view uri) const;

  template <class... Parts>
  std::string message(const Parts&... parts) const {
    return concat(path.string(), ": ", parts...);
  }
  template <class... Parts>
  Error error(const Parts&... parts) const {
    return input_error(message(parts...));
  }

  void check_limit(double count, uint64_t limit, std::string_view what) const {
    if (count > double(limit)) throw error("it has more than the limit of ", limit, " ", what);
  }

  // Follows an index that the file gives.
  template <class Item>
  const Item& at(const std::vector<Item>& items, int index, std::string_view kind) const {
    if (index < 0 || size_t(index) >= items.size()) throw error(kind, " ", index, " does not exist");
    return items[index];
  }

 private:
  struct Buffer {
    std::string uri;
    size_t length = 0;
    std::optional<std::string_view> bytes;  // read on first use, so never for a fallback buffer
  };

  std::vector<Buffer> parse(std::string_view json);
  std::string_view slice(std::vector<Buffer>& buffers, int index, size_t offset, size_t length);
  std::string read_buffer(const std::string& uri) const;
  std::string_view keep(std::string bytes);

  LinkFinder links_;
  std::deque<std::string> storage_;
  std::vector<std::string_view> views_;
  size_t byte_count_ = 0;
};

}  // namespace raykiln::gltf
