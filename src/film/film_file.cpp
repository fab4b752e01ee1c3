#include "film/film_file.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/error.h"
#include "core/hash.h"
#include "film/film_header.h"

namespace raykiln {
namespace {

static_assert(std::endian::native == std::endian::little, "arrays are stored as they lie in memory");

// The line end shows when a transfer has treated the file as text.
constexpr std::string_view signature = "RKFILM\r\n";
constexpr uint32_t format_version = 1;

template <class Value>
void append(std::string& bytes, const Value* values, size_t count) {
  bytes.append(reinterpret_cast<const char*>(values), count * sizeof(Value));
}

template <class... Values>
void append_arrays(std::string& bytes, const std::vector<Values>&... arrays) {
  (append(bytes, arrays.data(), arrays.size()), ...);
}

template <class Value>
void append_one(std::string& bytes, Value value) {
  append(bytes, &value, 1);
}

// A shard has samples in few tiles, and only those are stored.
template <class Visit>
void for_each_stored_pixel(const Film& film, Visit visit) {
  for (uint32_t y = 0; y < film.height; y++)
    for (uint32_t x = 0; x < film.width; x++)
      if (film.samples[film.tiling().tile_of(x, y)] > 0) visit((size_t(y) * film.width + x) * film.channels);
}

size_t stored_sum_count(const Film& film) {
  size_t pixels = 0;
  for (uint32_t tile = 0; tile < film.samples.size(); tile++)
    pixels += film.samples[tile] > 0 ? film.tiling().pixels_in(tile) : 0;
  return pixels * film.channels;
}

class Reader {
 public:
  Reader(std::string_view bytes, const std::string& name) : bytes_(bytes), name_(name) {}

  void require(bool condition) const {
    if (!condition)
      throw input_error(name_,
                        " is damaged or cut short, and was left as it is; restore it, or remove it to start over");
  }

  std::string_view take(size_t size) {
    require(size <= bytes_.size());
    const std::string_view taken = bytes_.substr(0, size);
    bytes_.remove_prefix(size);
    return taken;
  }

  template <class Value>
  std::vector<Value> array(size_t count) {
    const std::string_view bytes = take(count * sizeof(Value));
    std::vector<Value> values(count);
    std::memcpy(static_cast<void*>(values.data()), bytes.data(), bytes.size());
    return values;
  }

  template <class Value>
  Value one() {
    return array<Value>(1)[0];
  }

  size_t left() const { return bytes_.size(); }

 private:
  std::string_view bytes_;
  const std::string& name_;
};

void read_film(Reader& reader, Film& film) {
  film.samples = reader.array<uint32_t>(film.tiling().tile_count());
  reader.require(*std::max_element(film.samples.begin(), film.samples.end()) <= most_samples);
  Reader sums = reader;
  if (reader.take(stored_sum_count(film) * sizeof(uint64_t)).empty()) return;
  film.sums.resize(film.sum_count());
  const size_t pixel_bytes = film.channels * sizeof(uint64_t);
  for_each_stored_pixel(
      film, [&](size_t first) { std::memcpy(&film.sums[first], sums.take(pixel_bytes).data(), pixel_bytes); });
}

Image read_image(Reader& reader, const Film& film) {
  Image image;
  image.values = reader.array<float>(size_t(film.width) * film.height * 3);
  image.width = film.width;
  image.height = film.height;
  return image;
}

}  // namespace

std::string encode_film_file(const RenderState& state) {
  const Film& film = state.film;
  const AovLayers& layers = state.layers;
  const std::string header = encode_film_header(state);
  std::string bytes(signature);
  bytes.reserve(64 + header.size() + 8 * stored_sum_count(film) +
                4 * (4 * film.samples.size() + state.noise.colors.size() + 8 * layers.id.size()));
  append_one(bytes, format_version);
  append_one(bytes, uint32_t(header.size()));
  bytes += header;
  append_arrays(bytes, film.samples);
  for_each_stored_pixel(film, [&](size_t first) { append(bytes, &film.sums[first], film.channels); });
  append_arrays(bytes, state.noise.tiles, state.noise.colors);
  if (!layers.albedo.empty()) append_arrays(bytes, layers.albedo.values, layers.normal.values, layers.depth, layers.id);
  append_one(bytes, hash_bytes(bytes));
  return bytes;
}

RenderState decode_film_file(std::string_view bytes, const std::string& name) {
  if (!bytes.starts_with(signature))
    throw input_error(name, " is not a checkpoint or a shard, or is damaged at its start; it was left as it is");
  Reader reader(bytes.substr(signature.size()), name);
  const auto version = reader.one<uint32_t>(), header_size = reader.one<uint32_t>();
  const size_t checked_size = bytes.size() - sizeof(uint64_t);
  reader.require(Reader(bytes.substr(checked_size), name).one<uint64_t>() == hash_bytes(bytes.substr(0, checked_size)));
  if (version != format_version)
    throw input_error(name, " has format version ", version, ", and this raykiln reads ", format_version,
                      "; use a newer one");

  std::optional<FilmHeader> header = decode_film_header(reader.take(header_size));
  reader.require(header.has_value());
  RenderState& state = header->state;
  const Film& film = state.film;
  const size_t pixels = size_t(film.width) * film.height;
  read_film(reader, state.film);
  if (header->has_noise) {
    state.noise.tiles = reader.array<TileNoise>(film.samples.size());
    state.noise.colors = reader.array<float>(pixels * 3);
  }
  if (header->has_layers)
    state.layers = {read_image(reader, film), read_image(reader, film), reader.array<float>(pixels),
                    reader.array<uint32_t>(pixels), std::move(state.layers.id_names)};
  reader.require(reader.left() == sizeof(uint64_t));
  return std::move(state);
}

}  // namespace raykiln
