#include "formats/off/off.h"

#include "formats/input.h"
#include "formats/local_origin.h"
#include "formats/model.h"
#include "formats/polygon.h"
#include "formats/text/text_encoding.h"
#include "formats/text/word_reader.h"

namespace raykiln {
namespace {

class OffParser {
 public:
  OffParser(const std::filesystem::path& path, std::string_view file) : text_(path, file) {}

  Scene parse() {
    std::string_view word = first_word("OFF");
    const std::string heading = lower_case(word);
    // Some writers run the first count into the heading, or leave that out.
    const size_t end = heading.find("off");
    const std::string flags = heading.substr(0, end == std::string::npos ? 0 : end);
    if (flags.find_first_not_of("stcn") != std::string::npos) throw text_.unexpected(word, "OFF in three dimensions");
    word.remove_prefix(end == std::string::npos ? 0 : end + 3);
    const uint32_t vertices = count_from(word.empty() ? first_word("the count of vertices") : word),
                   faces = count_from(text_.word());
    for (uint32_t i = 0; i < vertices; i++) read_vertex(flags);
    const Vec3 origin = local_origin(places_);
    mesh_.positions = relative_to(origin, places_);
    for (uint32_t i = 0; i < faces; i++) read_face();
    return scene_of(colored_mesh(), UpAxis::y, origin);
  }

 private:
  // Past blank lines and comments.
  std::string_view first_word(std::string_view wanted) {
    for (; !text_.at_end(); text_.next_line())
      if (const std::string_view word = text_.word(); !word.empty() && !word.starts_with('#')) return word;
    throw text_.unexpected("", wanted);
  }

  uint32_t count_from(std::string_view word, uint32_t limit = UINT32_MAX) const {
    const auto count = parse_integer(word);
    if (!count || *count < 0 || *count >= limit)
      throw text_.unexpected(word, limit == UINT32_MAX ? "a count" : "the index of a vertex");
    return uint32_t(*count);
  }

  // What is left of the line, if it has three numbers. One alone is an index into a map that the file does not hold.
  std::optional<Vec3> rest_as_color() {
    std::vector<double> numbers;
    for (std::string_view word; numbers.size() < 3 && !(word = text_.word()).empty() && !word.starts_with('#');)
      numbers.push_back(text_.to_number(word));
    if (numbers.size() < 3) return std::nullopt;
    const Vec3 color{numbers[0], numbers[1], numbers[2]};
    has_bytes_ |= max_component(color) >= 2;
    return color;
  }

  void read_vertex(const std::string& flags) {
    text_.next_line();
    places_.push_back({to_coordinate(text_, first_word("a vertex")), to_coordinate(text_, text_.word()),
                       to_coordinate(text_, text_.word())});
    const auto number = [&] { return text_.to_number(text_.word()); };
    if (flags.find('n') != std::string::npos) mesh_.normals.push_back(Vec3{number(), number(), number()}.as<float>());
    vertex_colors_.push_back(flags.find('c') != std::string::npos ? rest_as_color() : std::nullopt);
  }

  void read_face() {
    text_.next_line();
    std::vector<uint32_t> outline;
    for (const uint32_t corners = count_from(first_word("a face")); outline.size() < corners;)
      outline.push_back(count_from(text_.word(), uint32_t(places_.size())));
    const size_t first = mesh_.triangles.size();
    if (outline.size() >= 3) triangulate(mesh_.positions, outline, mesh_.triangles);
    for (size_t i = first; i < mesh_.triangles.size(); i++)
      for (uint32_t& place : mesh_.triangles[i]) place = outline[place];
    face_colors_.resize(mesh_.triangles.size(), rest_as_color());
  }

  // A face's colour needs corners of its own.
  Mesh colored_mesh() {
    const auto is_given = [](const std::optional<Vec3>& color) { return color.has_value(); };
    const auto linear = [&](const std::optional<Vec3>& color) {
      return vertex_color_from_srgb(color ? *color / (has_bytes_ ? 255 : 1) : Vec3::all(0.8));
    };
    if (std::ranges::none_of(face_colors_, is_given)) {
      if (std::ranges::any_of(vertex_colors_, is_given))
        std::ranges::transform(vertex_colors_, std::back_inserter(mesh_.colors), linear);
      return std::move(mesh_);
    }
    Mesh apart;
    for (uint32_t i = 0; i < mesh_.triangles.size(); i++) {
      for (const uint32_t vertex : mesh_.triangles[i]) {
        apart.positions.push_back(mesh_.positions[vertex]);
        apart.colors.push_back(linear(face_colors_[i] ? face_colors_[i] : vertex_colors_[vertex]));
        if (!mesh_.normals.empty()) apart.normals.push_back(mesh_.normals[vertex]);
      }
      apart.triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
    }
    return apart;
  }

  WordReader text_;
  std::vector<Vec3> places_;
  Mesh mesh_;
  std::vector<std::optional<Vec3>> vertex_colors_, face_colors_;  // the second for each triangle
  bool has_bytes_ = false;                                        // colours run to 255 rather than 1
};

}  // namespace

bool looks_like_off(const FileHead& head) { return head.first_row() == "OFF" || head.first_row() == "COFF"; }

Scene read_off(const std::filesystem::path& path, const ReadContext& /*context*/) {
  const std::string file = narrowed(read_input(path));
  return OffParser(path, file).parse();
}

}  // namespace raykiln
