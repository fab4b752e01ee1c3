#include "formats/json/textures.h"

#include "formats/file_limits.h"
#include "formats/images/textures.h"
#include "formats/json/material_words.h"
#include "formats/text/uri.h"
#include "scene/texels.h"

namespace raykiln {
namespace {

void read_lookup(const Node& node, TextureUse& use) {
  if (const auto scale = node.find("scale")) {
    const std::vector<double> times = scale->is_number() ? std::vector(2, scale->number()) : scale->numbers(2);
    use.uv_transform = {float(times[0]), 0, 0, 0, float(times[1]), 0};
  }
  if (const auto matrix = node.find("matrix")) {
    if (node.find("scale")) throw matrix->error("give either a matrix or a scale");
    std::ranges::transform(matrix->numbers(6), use.uv_transform.begin(), [](double value) { return float(value); });
  }
  if (const auto wrap = node.find("wrap")) use.wrap_u = use.wrap_v = wrap->choice(words_for<Wrap>);
  if (const auto wrap = node.find("wrap_v")) use.wrap_v = wrap->choice(words_for<Wrap>);
  if (const auto second = node.find("second_uvs")) use.uv_set = int(second->boolean());
  if (const auto nearest = node.find("nearest")) use.nearest = nearest->boolean();
}

// Unlike a colour, it may be negative, for a range that is cut off at 0.
Color end_of_range(const Node& node) {
  return node.is_string() ? node.color() : node.is_number() ? Color::all(node.number()) : node.vector();
}

void read_adjustments(const Node& node, TextureUse& use) {
  if (const auto srgb = node.find("srgb")) use.is_srgb = srgb->boolean();
  if (const auto channel = node.find("channel")) use.channel = channel->choice(words_for<Channel>);
  if (const auto low = node.find("low")) use.low = end_of_range(*low);
  if (const auto high = node.find("high")) use.high = end_of_range(*high);
  use.power = node.number_or("power", 1, {0.01, 100});
}

}  // namespace

TextureUse JsonTextures::read_use(const Node& node, TextureSlot slot) {
  TextureUse use = read_source(node);
  if (has_alpha_.contains(use.texture) && !has_alpha_[use.texture] && falls_back_on_luminance(slot))
    use.channel = Channel::luminance;
  if (node.is_string()) return use;
  read_lookup(node, use);
  read_adjustments(node, use);
  return use;
}

TextureUse JsonTextures::read_source(const Node& node) {
  if (node.is_string()) return {.texture = texture_in(node)};
  node.allow_keys({"file", "checker", "vertex_colors", "scale", "matrix", "wrap", "wrap_v", "nearest", "second_uvs",
                   "srgb", "channel", "low", "high", "power"});
  const auto file = node.find("file"), checker = node.find("checker"), vertex_colors = node.find("vertex_colors");
  const bool of_vertices = vertex_colors && vertex_colors->boolean();
  if (int(file.has_value()) + int(checker.has_value()) + int(of_vertices) != 1)
    throw node.error(R"(needs just one of "file", "checker" and "vertex_colors": true)");
  if (file) return {.texture = texture_in(*file)};
  if (of_vertices) return {.texture = texture_of_kind({.kind = TextureKind::vertex_colors})};
  const std::vector<Node> squares = checker->items();
  if (squares.size() != 2) throw checker->error("needs two colours or numbers, as in [0.1, 0.8]");
  return {.texture = texture_of_kind(checker_texture()), .low = squares[0].color(), .high = squares[1].color()};
}

int JsonTextures::texture_of_kind(const Texture& texture) {
  const auto [entry, is_new] = by_kind_.try_emplace(texture.kind, int(textures_.size()));
  if (is_new) textures_.push_back(texture);
  return entry->second;
}

// The user named it, so unlike a model's, an image that cannot be read is an error.
int JsonTextures::texture_in(const Node& file) {
  const bool is_embedded = gltf::is_data_uri(file.string());
  const std::filesystem::path path = is_embedded ? "the data URI" : file.path();
  const auto [entry, is_new] = by_file_.try_emplace(is_embedded ? file.string() : path.string(), int(textures_.size()));
  if (!is_new) return entry->second;
  const auto fail = [&](const std::string& message) { throw file.error(message); };
  const EncodedImage image =
      is_embedded ? EncodedImage{"data:", gltf::decode_data_uri(file.string()), "is not base64"} : named_image(path);
  const Texture& texture = textures_.emplace_back(std::move(decode_textures({image}, path, fail)[0]));
  has_alpha_[entry->second] = has_alpha(texture);
  texels_ += uint64_t(texture.width) * texture.height;
  if (texels_ > file_limits::model_texels)
    throw file.error(
        concat("the scene's textures have more than ", file_limits::model_texels, " texels; scale them down"));
  return entry->second;
}

}  // namespace raykiln
