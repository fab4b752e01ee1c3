#include "formats/obj/obj_statements.h"

#include <map>
#include <numeric>

#include "formats/input.h"
#include "formats/local_origin.h"
#include "formats/model.h"
#include "formats/text/text_encoding.h"
#include "formats/text/word_reader.h"

namespace raykiln {
namespace {

class ObjParser {
 public:
  ObjParser(const std::filesystem::path& path, std::string_view file) : text_(path, file) {}

  ObjFile parse() {
    use_material("");
    for (; !text_.at_end(); text_.next_line()) read_statement(text_.keyword());
    for (const Reach* reach : {&position_reach_, &uv_reach_, &normal_reach_})
      if (reach->error) throw Error(*reach->error);
    // Scanners write clouds of points as bare vertices.
    if (!has_elements_) {
      std::vector<uint32_t>& points = obj_.surfaces[0].points;
      points.resize(positions_.size());
      std::iota(points.begin(), points.end(), 0);
    }
    std::erase_if(obj_.surfaces, [](const ObjSurface& surface) {
      return surface.faces.empty() && surface.points.empty() && surface.lines.empty();
    });
    convert_colors();
    obj_.origin = local_origin(positions_);
    obj_.positions = relative_to(obj_.origin, positions_);
    return std::move(obj_);
  }

  bool skipped_shapes() const { return skipped_shapes_; }

 private:
  // A face may name a vertex that is yet to come. This is the furthest such index, with the error to throw if
  // the file never gets that far.
  struct Reach {
    size_t index = 0;
    std::optional<Error> error;

    void arrive(size_t count) {
      if (count == index) error.reset();
    }
  };

  void read_statement(std::string_view keyword) {
    if (keyword == "v") {
      read_vertex();
      position_reach_.arrive(positions_.size());
    } else if (keyword == "vn") {
      obj_.normals.push_back(Vec3{number(), number(), number()}.as<float>());
      normal_reach_.arrive(obj_.normals.size());
    } else if (keyword == "vt") {
      const double u = number();
      const std::string_view v = argument();
      obj_.uvs.push_back(uv_from_bottom_left(u, v.empty() ? 0 : text_.to_number(v)));
      uv_reach_.arrive(obj_.uvs.size());
    } else if (keyword == "f") {
      read_face();
    } else if (keyword == "s") {
      const std::string_view group = argument();
      smoothing_group_ = uint32_t(parse_integer(group).value_or(lower_case(group) == "on" ? 1 : 0));
    } else if (keyword == "usemtl") {
      use_material(printable_utf8(without_comment(text_.rest_of_line())));
    } else if (keyword == "mtllib") {
      obj_.library_lines.emplace_back(without_comment(text_.rest_of_line()));
    } else if (keyword == "p" || keyword == "l") {
      read_wire(keyword == "l");
    } else if (keyword == "curv" || keyword == "surf") {
      skipped_shapes_ = has_elements_ = true;
    }
  }

  // Empty at the end of the statement. A backslash carries the statement on to the next line.
  std::string_view argument() {
    std::string_view word = text_.word();
    for (; word == "\\"; word = text_.word()) text_.next_line();
    if (const size_t comment = word.find('#'); comment != std::string_view::npos) {
      text_.rest_of_line();
      return word.substr(0, comment);
    }
    if (word.ends_with('\\')) {
      text_.next_line();
      word.remove_suffix(1);
    }
    return word;
  }

  double number() { return text_.to_number(argument()); }

  // Three more numbers are a colour. One alone is a weight, which only curves use.
  void read_vertex() {
    const auto coordinate = [&] { return to_coordinate(text_, argument()); };
    positions_.push_back({coordinate(), coordinate(), coordinate()});
    const std::string_view red = argument(), green = argument(), blue = argument();
    if (blue.empty()) return;
    colors_.resize(positions_.size(), no_color);
    colors_.back() = Vec3{text_.to_number(red), text_.to_number(green), text_.to_number(blue)}.as<float>();
  }

  void read_face() {
    ObjSurface& surface = obj_.surfaces[surface_];
    uint32_t count = 0;
    for (std::string_view word; !(word = argument()).empty(); count++) surface.corners.push_back(to_corner(word));
    if (count < 3) throw text_.unexpected("", "a face of at least three corners");
    surface.faces.push_back({count, smoothing_group_});
    has_elements_ = true;
  }

  void read_wire(bool is_line) {
    ObjSurface& surface = obj_.surfaces[surface_];
    std::optional<uint32_t> last;
    for (std::string_view word; !(word = argument()).empty(); has_elements_ = true) {
      const uint32_t position = to_corner(word).position;
      if (!is_line) surface.points.push_back(position);
      if (is_line && last) surface.lines.push_back({*last, position});
      last = position;
    }
  }

  // From v, v/vt, v//vn or v/vt/vn.
  ObjCorner to_corner(std::string_view word) {
    const auto next_part = [&] {
      const std::string_view part = word.substr(0, word.find('/'));
      word.remove_prefix(std::min(word.size(), part.size() + 1));
      return part;
    };
    const std::string_view position = next_part(), uv = next_part(), normal = next_part();
    // Some writers put 0 for an attribute that they do not have.
    const auto given = [](std::string_view part) { return !part.empty() && part != "0"; };
    ObjCorner corner{to_index(position, positions_.size(), position_reach_, "vertex")};
    if (given(uv)) corner.uv = to_index(uv, obj_.uvs.size(), uv_reach_, "texture coordinate");
    if (given(normal)) corner.normal = to_index(normal, obj_.normals.size(), normal_reach_, "normal");
    return corner;
  }

  uint32_t to_index(std::string_view word, size_t count, Reach& reach, std::string_view kind) const {
    const auto index = parse_integer(word);
    if (!index) throw text_.unexpected(word, "an index");
    const auto out_of_range = [&] { return text_.error("the ", kind, " index ", *index, " is out of range"); };
    if (*index == 0 || *index < -int64_t(count)) throw out_of_range();
    if (*index < 0) return uint32_t(int64_t(count) + *index);
    if (size_t(*index) > std::max(count, reach.index)) reach = {size_t(*index), out_of_range()};
    return uint32_t(*index - 1);
  }

  void use_material(const std::string& name) {
    const auto [entry, is_new] = surface_of_material_.try_emplace(name, obj_.surfaces.size());
    if (is_new) obj_.surfaces.push_back({name});
    surface_ = entry->second;
  }

  // Colours run up to 1, or in some files up to 255.
  void convert_colors() {
    if (colors_.empty()) return;
    colors_.resize(positions_.size(), no_color);
    const bool bytes = std::ranges::any_of(colors_, [](Vec3f color) { return max_component(color) >= 2; });
    obj_.colors.reserve(colors_.size());
    for (const Vec3f color : colors_)
      obj_.colors.push_back(
          vertex_color_from_srgb(color == no_color ? Color::all(1) : color.as<double>() / (bytes ? 255 : 1)));
  }

  static constexpr Vec3f no_color = Vec3f::all(-1);

  WordReader text_;
  ObjFile obj_;
  std::vector<Vec3> positions_;
  std::vector<Vec3f> colors_;
  std::map<std::string, size_t> surface_of_material_;
  size_t surface_ = 0;
  uint32_t smoothing_group_ = 0;
  Reach position_reach_, uv_reach_, normal_reach_;
  bool skipped_shapes_ = false, has_elements_ = false;
};

}  // namespace

std::string_view without_comment(std::string_view name) {
  return trim(name.substr(0, std::min(name.find(" # "), name.find("\t# "))));
}

ObjFile read_obj_statements(const std::filesystem::path& path, const MessageSink& warn) {
  const std::string file = narrowed(read_input(path));
  ObjParser parser(path, file);
  ObjFile obj = parser.parse();
  if (obj.surfaces.empty()) throw input_error(path.string(), ": the file has no faces");
  if (parser.skipped_shapes()) warn(concat(path.string(), ": its free-form shapes are left out"));
  return obj;
}

}  // namespace raykiln
