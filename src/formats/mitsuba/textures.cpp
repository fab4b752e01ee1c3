#include "formats/mitsuba/textures.h"

#include "formats/mitsuba/scene_limits.h"
#include "formats/mitsuba/transforms.h"
#include "formats/text/word_reader.h"

namespace raykiln::mitsuba {
namespace {

std::array<float, 6> uv_transform_of(const Element& plugin) {
  Transform t = transform_of(plugin, "to_uv");
  if (plugin.is_old) {
    const double both = plugin.number("uvscale", 1);
    t = translation({plugin.number("uoffset", 0), plugin.number("voffset", 0), 0}) *
        scaling({plugin.number("uscale", both), plugin.number("vscale", both), 1}) * t;
  }
  const Vec3f x = t.x.as<float>(), y = t.y.as<float>(), origin = t.origin.as<float>();
  return {x.x, y.x, origin.x, x.y, y.y, origin.y};
}

constexpr uint32_t grid_size = 400;

// Black, with a white frame of that many texels.
Texture grid_texture(uint32_t line) {
  Texture grid{.width = grid_size, .height = grid_size, .is_linear = true};
  for (uint32_t y = 0; y < grid_size; y++)
    for (uint32_t x = 0; x < grid_size; x++) {
      const uint8_t level = std::min({x, y, grid_size - 1 - x, grid_size - 1 - y}) < line ? 255 : 0;
      grid.rgba.insert(grid.rgba.end(), {level, level, level, 255});
    }
  return grid;
}

// Reads one parameter, with the textures that are nested in it.
class PaintReader {
 public:
  PaintReader(Meaning meaning, Import& import) : meaning_(meaning), import_(import) {}

  Paint read(const Element& element) {
    if (++count_ > limits::nested_plugins)
      throw element.error("a texture refers to itself, or has more than ", limits::nested_plugins, " parts");
    const std::string_view type = element.type();
    if (type == "bitmap") return read_bitmap(element);
    if (type == "checkerboard") return read_checkerboard(element);
    if (type == "gridtexture") return read_grid(element);
    if (type == "mesh_attribute" || type == "vertexcolors") return read_attribute(element);
    if (type == "scale") return read_scaled(element);
    const Color color = read_color(element, meaning_, import_);
    return {meaning_ == Meaning::number ? Color::all(mean(color)) : color};
  }

  Color constant(const Element& plugin, std::string_view parameter, double fallback) {
    const Element* given = plugin.find(parameter);
    if (given == nullptr) return Color::all(fallback);
    const Paint paint = read(*given);
    if (paint.is_constant()) return paint.factor;
    import_.warn(*given, "\"", parameter, "\" of ", plugin.description(), " cannot vary, and is taken at half way");
    return paint.factor * (paint.use.low + paint.use.high) / 2;
  }

 private:
  // `make` is called only for the first use.
  template <class Make>
  TextureUse use_of(const std::string& key, const Make& make) {
    std::vector<Texture>& textures = import_.document.scene.textures;
    const auto [entry, is_new] = import_.textures.try_emplace(key, int(textures.size()));
    if (is_new) textures.push_back(make());
    return {.texture = entry->second, .channel = meaning_ == Meaning::number ? Channel::luminance : Channel::own};
  }

  Wrap wrap_of(const Element& plugin, std::string_view parameter) {
    const std::string mode = plugin.word(parameter, plugin.word("wrap_mode", "repeat"));
    if (mode == "repeat") return Wrap::repeat;
    if (mode == "mirror") return Wrap::mirror;
    if (mode != "clamp") import_.warn(plugin, "the wrap mode ", quoted_word(mode), " is rendered as \"clamp\"");
    return Wrap::clamp;
  }

  Paint read_bitmap(const Element& plugin) {
    const std::filesystem::path file = import_.files.file_of(plugin);
    TextureUse use = use_of(concat("file ", file.string()), [&] { return Texture{.file = file}; });
    use.wrap_u = wrap_of(plugin, "wrap_mode_u");
    use.wrap_v = wrap_of(plugin, "wrap_mode_v");
    use.nearest = plugin.word("filter_type", "bilinear") == "nearest";
    use.uv_transform = uv_transform_of(plugin);
    const double gamma = plugin.number("gamma", 0, {-1, 10});
    use.is_srgb = !plugin.boolean("raw", false) && gamma <= 0;
    if (gamma > 0) use.power = gamma;
    constexpr std::pair<std::string_view, Channel> channels[] = {
        {"r", Channel::red}, {"g", Channel::green}, {"b", Channel::blue}, {"a", Channel::alpha}};
    for (const auto& [name, channel] : channels)
      if (plugin.word("channel", "") == name) use.channel = channel;
    plugin.ignore({"accel", "format", "max_anisotropy", "cache"});
    return {Color::all(1), use};
  }

  Paint in_two_colors(const Element& plugin, TextureUse use, double first, double second) {
    use.low = constant(plugin, "color0", first);
    use.high = constant(plugin, "color1", second);
    use.uv_transform = uv_transform_of(plugin);
    use.nearest = true;
    return {Color::all(1), use};
  }

  Paint read_checkerboard(const Element& plugin) {
    Paint paint = in_two_colors(plugin, use_of("checker", checker_texture), 0.4, 0.2);
    // Mitsuba 3 has the squares the other way round where it wants a number.
    if (meaning_ == Meaning::number && !plugin.is_old) std::swap(paint.use.low, paint.use.high);
    return paint;
  }

  Paint read_grid(const Element& plugin) {
    const auto line = uint32_t(std::lround(grid_size * plugin.number("line_width", 0.01, zero_to_one)));
    return in_two_colors(plugin, use_of(concat("grid ", line), [&] { return grid_texture(line); }), 0.2, 0.4);
  }

  Paint read_attribute(const Element& plugin) {
    const std::string name = plugin.word("name", "vertex_color");
    double scale = plugin.number("scale", 1, non_negative);
    constexpr std::string_view color_names[] = {"vertex_color", "face_color", "vertex_col", "vertex_attribute"};
    if (std::ranges::count(color_names, name) == 0) {
      import_.warn(plugin, "the mesh attribute ", quoted_word(name), " is rendered as plain grey");
      return {Color::all(0.5)};
    }
    // Mitsuba 3 leaves colours of one byte between 0 and 255, for the scene to scale. Here they are fractions already.
    if (scale < 0.01) scale *= 255;
    TextureUse use = use_of("vertex colours", [] { return Texture{.kind = TextureKind::vertex_colors}; });
    return {Color::all(scale), use};
  }

  Paint read_scaled(const Element& plugin) {
    const Color scale = constant(plugin, "scale", 1);
    const Element* inner = plugin.find("value");
    if (inner == nullptr) inner = plugin.first_nested("texture");
    if (inner == nullptr) throw plugin.error(plugin.description(), " needs a texture to scale");
    Paint paint = read(*inner);
    paint.factor = min(paint.factor * scale, Color::all(largest_number));
    return paint;
  }

  Meaning meaning_;
  Import& import_;
  size_t count_ = 0;
};

}  // namespace

Paint Paint::remapped(double at_zero, double at_one) const {
  const auto remap = [&](Color value) { return Color::all(at_zero) + value * (at_one - at_zero); };
  if (is_constant()) return {remap(factor)};
  Paint result{Color::all(1), use};
  result.use.low = remap(factor * use.low);
  result.use.high = remap(factor * use.high);
  return result;
}

Paint Paint::square_root() const {
  Paint result{{std::sqrt(factor.x), std::sqrt(factor.y), std::sqrt(factor.z)}, use};
  if (!is_constant()) result.use.power /= 2;
  return result;
}

Paint read_paint(const Element& element, Meaning meaning, Import& import) {
  return PaintReader(meaning, import).read(element);
}

Paint paint_of(const Element& plugin, std::string_view parameter, double fallback, Meaning meaning, Import& import) {
  const Element* given = plugin.find(parameter);
  return given != nullptr ? read_paint(*given, meaning, import) : Paint{Color::all(fallback)};
}

Color color_of(const Element& plugin, std::string_view parameter, double fallback, Meaning meaning, Import& import) {
  return PaintReader(meaning, import).constant(plugin, parameter, fallback);
}

}  // namespace raykiln::mitsuba
