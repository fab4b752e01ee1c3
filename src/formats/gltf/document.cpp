#include "formats/gltf/document.h"

#include <climits>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/built_with.h"
#include "core/os/files.h"
#include "formats/file_limits.h"
#include "formats/gltf/compression.h"
#include "formats/gltf/extensions.h"
#include "formats/input.h"
#include "formats/json/syntax.h"
#include "formats/scalars.h"
#include "formats/text/uri.h"

namespace raykiln::gltf {
namespace {

using Json = nlohmann::json;

struct Chunks {
  std::string_view json;
  std::optional<std::string_view> binary;
};

// A GLB file is a magic word, a version and a length, then chunks, each a length, a type and data.
Chunks split_chunks(const Document& document, std::string_view file) {
  if (!file.starts_with("glTF")) return {file};
  constexpr size_t header_size = 12, chunk_header_size = 8;
  if (file.size() < header_size) throw document.error("the file is cut off in its header");
  const size_t version = load<uint32_t>(&file[4]), length = load<uint32_t>(&file[8]);
  if (version != 2) throw document.error("GLB version ", version, " is not supported: convert the file to glTF 2.0");
  if (length > file.size())
    throw document.error("the file is cut off: its header promises ", length, " bytes but it holds ", file.size());

  Chunks chunks;
  for (size_t at = header_size; at + chunk_header_size <= length;) {
    const size_t size = load<uint32_t>(&file[at]);
    const std::string_view type = file.substr(at + 4, 4);
    at += chunk_header_size;
    if (size > length - at) throw document.error("the file is cut off: a chunk of ", size, " bytes runs past its end");
    if (type == "JSON") chunks.json = file.substr(at, size);
    if (type.starts_with("BIN")) chunks.binary = file.substr(at, size);
    at += size;
  }
  if (chunks.json.empty()) throw document.error("the file has no JSON chunk");
  return chunks;
}

// The specification lets an integer be written as 3.0 or 3e0, which tinygltf would refuse or pass over.
void respell_integers(Json& json) {
  if (json.is_structured()) {
    for (Json& item : json) respell_integers(item);
  } else if (json.is_number_float()) {
    const double value = json.get<double>();
    if (value >= 0 && value <= INT_MAX && value == std::floor(value)) json = unsigned(value);
  }
}

// Writers leave some extensions out of "extensionsUsed". What lies in "extras" is the user's own.
void gather_extension_names(const Json& json, std::set<std::string>& names) {
  if (!json.is_structured()) return;
  for (auto item = json.begin(); item != json.end(); ++item) {
    const std::string_view key = json.is_object() ? std::string_view(item.key()) : "";
    if (key == "extensions" && item->is_object())
      for (const auto& extension : item->items()) names.insert(extension.key());
    if (key != "extras") gather_extension_names(*item, names);
  }
}

void check_supported(const Document& document, const Json& root) {
  if (!root.contains("asset")) throw document.error("not a glTF file: it has no \"asset\"");
  const std::string version = root["asset"].value("version", "");
  if (!version.starts_with('2'))
    throw document.error("glTF version \"", version, "\" is not supported: convert the file to glTF 2.0");
  if (const std::string least = root["asset"].value("minVersion", "2.0"); parse_number(least) > 2)
    throw document.error("it requires glTF ", least, ", and only 2.0 is supported");
  for (const std::string& name : root.value("extensionsRequired", std::vector<std::string>())) {
    if (const std::string_view library = missing_library(name); !library.empty())
      throw document.error("it requires the extension ", name, ", and this raykiln was built without ", library);
    if (!is_supported(name)) throw document.error("it requires the extension ", name, ", which is not supported");
  }
}

// The library would cast a number that is too large, which is undefined.
template <class Whole>
Whole whole_number(const Document& document, const Json& owner, const char* key) {
  const double value = owner.at(key).get<double>();
  if (value < 0 || value > std::min(double(std::numeric_limits<Whole>::max()), 0x1p53))
    throw document.error("not valid glTF: a ", key, " of ", value, " is out of range");
  return Whole(value);
}

// Removes an array from the root.
Json take_array(Json& root, const char* key) {
  Json items = root.contains(key) ? std::move(root[key]) : Json::array();
  root.erase(key);
  return items;
}

tinygltf::Model parse_model(const Document& document, Json& root) {
  // tinygltf refuses a stride that is no multiple of 4, such as the 6 that three.js has written for three shorts.
  std::vector<size_t> strides;
  for (Json& view : root["bufferViews"]) {
    strides.push_back(view.contains("byteStride") ? whole_number<uint8_t>(document, view, "byteStride") : 0);
    view.erase("byteStride");
  }
  // It also refuses indices without a buffer view, which is what Draco files have. It gets a stand-in.
  const size_t stand_in = root["bufferViews"].size();
  root["bufferViews"].push_back({{"buffer", 0}, {"byteLength", 0}});
  for (Json& accessor : root["accessors"]) accessor.emplace("bufferView", stand_in);

  const std::string text = root.dump();
  tinygltf::Model model;
  std::string failure, remarks;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &failure, &remarks, text.data(), unsigned(text.size()), ""))
    throw document.error("not valid glTF: ", replace_all(std::string(trim(failure)), "\n", " "));

  model.bufferViews.pop_back();
  for (size_t i = 0; i < strides.size(); i++) model.bufferViews.at(i).byteStride = strides[i];
  for (tinygltf::Accessor& accessor : model.accessors) {
    if (accessor.bufferView > int(stand_in))
      throw document.error("buffer view ", accessor.bufferView, " does not exist");
    if (accessor.bufferView == int(stand_in)) accessor.bufferView = -1;
  }
  return model;
}

}  // namespace

Document::Document(const std::filesystem::path& file, std::string content, const ReadContext& context)
    : path(file), links_(file, context) {
  const Chunks chunks = split_chunks(*this, keep(std::move(content)));
  std::vector<Buffer> buffers = parse(chunks.json);
  if (!buffers.empty() && buffers[0].uri.empty()) buffers[0].bytes = chunks.binary;
  // Finding a file notes it as an input, which no output may replace even if it is never read.
  for (const Buffer& buffer : buffers) find_file(buffer.uri);
  for (const ImageSource& image : images) find_file(image.uri);

  double unpacked_bytes = 0;
  for (const tinygltf::BufferView& view : model.bufferViews) {
    const Properties packed = extension(view, "EXT_meshopt_compression");
    unpacked_bytes += double(packed.size("count")) * double(packed.size("byteStride"));
  }
  check_limit(unpacked_bytes, file_limits::meshopt_bytes, "bytes once its meshopt data is unpacked");

  for (const tinygltf::BufferView& view : model.bufferViews) {
    if (const Properties packed = extension(view, "EXT_meshopt_compression")) {
      [[maybe_unused]] const auto bytes =
          slice(buffers, packed.index("buffer"), packed.size("byteOffset"), packed.size("byteLength"));
      if constexpr (built_with::meshopt) views_.push_back(keep(decode_meshopt(*this, packed, bytes)));
    } else {
      views_.push_back(slice(buffers, view.buffer, view.byteOffset, view.byteLength));
    }
  }
  if constexpr (built_with::draco) decode_draco_primitives(*this);
}

std::vector<Document::Buffer> Document::parse(std::string_view json) try {
  Json root = parse_json_text(std::string(json), path.string(), RepeatedKeys::last_counts);
  respell_integers(root);
  check_supported(*this, root);
  for (const Json& name : take_array(root, "extensionsUsed"))
    if (name.is_string()) extension_names.insert(name.get<std::string>());
  gather_extension_names(root, extension_names);
  std::vector<Buffer> buffers;
  for (const Json& buffer : take_array(root, "buffers"))
    buffers.push_back({buffer.value("uri", ""), whole_number<size_t>(*this, buffer, "byteLength")});
  for (const Json& image : take_array(root, "images"))
    images.push_back(
        {image.value("uri", ""), image.contains("bufferView") ? whole_number<int>(*this, image, "bufferView") : -1});
  model = parse_model(*this, root);
  return buffers;
} catch (const Json::exception& failure) {
  // The message begins with the exception's name in brackets.
  const std::string_view cause = failure.what();
  throw error("not valid glTF: ", cause.substr(cause.find(' ') + 1));
}

std::string_view Document::slice(std::vector<Buffer>& buffers, int index, size_t offset, size_t length) {
  const Buffer& buffer = at(buffers, index, "buffer");
  if (!buffer.bytes) {
    if (buffer.uri.empty()) throw error("buffer ", index, " has no data");
    buffers[index].bytes = keep(read_buffer(buffer.uri));
  }
  const size_t held = buffer.bytes->size();
  if (held < buffer.length) {
    const bool is_file = !buffer.uri.empty() && !is_data_uri(buffer.uri);
    throw error("buffer ", index, is_file ? " (" + buffer.uri + ")" : "", " is cut off: it holds ", held, " of ",
                buffer.length, " bytes");
  }
  if (offset > held || length > held - offset) throw error("a buffer view runs past the end of buffer ", index);
  return buffer.bytes->substr(offset, length);
}

std::string_view Document::keep(std::string bytes) {
  byte_count_ += bytes.size();
  return storage_.emplace_back(std::move(bytes));
}

int Document::add_view(std::string bytes) {
  model.bufferViews.emplace_back();
  views_.push_back(keep(std::move(bytes)));
  return int(views_.size() - 1);
}

std::string Document::read_buffer(const std::string& uri) const {
  if (is_data_uri(uri)) return read_data_uri(uri);
  const Link link = find_file(uri);
  if (!link.file) throw error("the buffer \"", uri, "\" ", link.fault, link.exists ? "" : " among the local files");
  // A buffer may begin with any bytes, so only its name can tell that it is gzipped.
  return extension_of(*link.file) == ".gz" ? read_input(*link.file) : read_file(*link.file);
}

std::string Document::read_data_uri(std::string_view uri) const {
  auto bytes = decode_data_uri(uri);
  if (!bytes) throw error("a data URI is damaged");
  return std::move(*bytes);
}

Link Document::find_file(std::string_view uri) const {
  if (uri.empty() || is_data_uri(uri)) return {};
  // Some writers do not escape a percent sign.
  const Link link = links_.find(path, percent_decode(uri));
  return link.exists ? link : links_.find(path, uri);
}

}  // namespace raykiln::gltf
