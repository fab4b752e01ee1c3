#include "formats/obj/mtl_statements.h"

#include <algorithm>

#include "core/text.h"
#include "formats/input.h"
#include "formats/obj/obj_statements.h"
#include "formats/text/text_encoding.h"
#include "formats/text/word_reader.h"

namespace raykiln {
namespace {

// Checkpoints identify a material by its numbers to six digits.
float to_six_digits(double value) { return float(parse_number(concat(value)).value_or(0)); }

// Options begin with a dash, and their arguments are numbers, "on" or "off", or one word. The name is what follows.
MtlMap parse_map(std::string_view rest) {
  const auto first_word = [&] { return rest.substr(0, rest.find_first_of(" \t")); };
  const auto take_word = [&] {
    const std::string_view word = first_word();
    rest = trim(rest.substr(word.size()));
    return lower_case(word);
  };
  MtlMap map;
  while (rest.starts_with('-') && first_word() != rest) {
    const std::string option = take_word();
    Vec3f numbers = Vec3f::all(option == "-o" ? 0 : 1);
    int count = 0;
    for (; count < 3 && first_word() != rest && field_number(first_word()); count++)
      numbers[count] = to_six_digits(field_number(take_word()).value_or(0));
    const std::string word = count == 0 && first_word() != rest ? take_word() : "";
    if (option == "-s") map.scale = numbers;
    if (option == "-o") map.offset = numbers;
    if (option == "-bm") map.bump_multiplier = numbers.x;
    if (option == "-clamp") map.clamp = word == "on";
  }
  map.name = rest;
  return map;
}

class MtlParser {
 public:
  MtlParser(const std::filesystem::path& path, std::string_view file, const LinkFinder& links)
      : path_(path), text_(path, file), links_(links) {}

  std::vector<Mtl> parse() {
    for (; !text_.at_end(); text_.next_line()) read_statement(text_.keyword());
    settle_opacities();
    settle_blenders_models();
    std::vector<Mtl> materials;
    for (Entry& entry : entries_)
      if (!entry.mtl.name.empty()) materials.push_back(std::move(entry.mtl));
    return materials;
  }

 private:
  enum class Blender { none, old, recent };  // from 3.1 on, it names its version

  struct Entry {
    Mtl mtl;
    std::optional<float> d, tr, ka;
  };

  void read_statement(const std::string& key) {
    static const std::map<std::string, Vec3f Mtl::*> colors{
        {"ks", &Mtl::specular}, {"ke", &Mtl::emission}, {"tf", &Mtl::transmittance}};
    static const std::map<std::string, float Mtl::*> scalars{
        {"ns", &Mtl::shininess}, {"ni", &Mtl::ior},       {"pr", &Mtl::roughness},
        {"pm", &Mtl::metallic},  {"pc", &Mtl::clearcoat}, {"pcr", &Mtl::clearcoat_roughness}};
    static const std::map<std::string, MtlMap Mtl::*> maps{
        {"map_kd", &Mtl::diffuse_map},   {"map_d", &Mtl::opacity_map},   {"map_ke", &Mtl::emission_map},
        {"map_pr", &Mtl::roughness_map}, {"map_pm", &Mtl::metallic_map}, {"norm", &Mtl::normal_map},
        {"bump", &Mtl::bump_map},        {"map_bump", &Mtl::bump_map}};
    Entry& entry = entries_.back();
    if (key == "newmtl") {
      entries_.push_back({{.name = printable_utf8(without_comment(text_.rest_of_line()))}});
    } else if (key.starts_with('#')) {
      const std::string comment = lower_case(text_.rest_of_line());
      is_from_meshlab_ |= comment.find("meshlab") != std::string::npos;
      if (comment.starts_with("blender ") && comment.find("mtl file") != std::string::npos)
        blender_ = comment.starts_with("blender mtl") ? Blender::old : Blender::recent;
    } else if (maps.contains(key)) {
      entry.mtl.*maps.at(key) = read_map();
    } else if (key.starts_with("map_") || key == "disp" || key == "decal" || key == "refl") {
      read_map();  // only to note its file as an input, which no output may replace
    } else if (WordReader(text_).keyword() == "spectral") {
      return;
    } else if (key == "kd") {
      entry.mtl.diffuse = read_numbers(3);
    } else if (key == "ka" && blender_ == Blender::recent) {
      entry.ka = read_numbers(3).x;
    } else if (colors.contains(key)) {
      entry.mtl.*colors.at(key) = read_numbers(3);
    } else if (scalars.contains(key)) {
      entry.mtl.*scalars.at(key) = read_numbers(1).x;
    } else if (key == "d" || key == "tr") {
      (key == "d" ? entry.d : entry.tr) = read_numbers(1).x;
    } else if (key == "illum") {
      entry.mtl.illum = int(std::clamp(read_numbers(1).x, 0.0F, 99.0F));
    }
  }

  // Up to `most` of them. The first stands in for those that are missing, since one alone means grey.
  Vec3f read_numbers(int most) {
    const auto next_word = [&] {
      const std::string_view word = text_.word();
      if (word.find('#') != std::string_view::npos) text_.rest_of_line();
      return word.substr(0, word.find('#'));
    };
    std::string_view word = next_word();
    if (lower_case(word) == "xyz" || lower_case(word) == "-halo") word = next_word();
    Vec3f numbers = Vec3f::all(to_six_digits(text_.to_finite(word)));
    for (int i = 1; i < most && !(word = next_word()).empty(); i++) numbers[i] = to_six_digits(text_.to_finite(word));
    return numbers;
  }

  MtlMap read_map() {
    MtlMap map = parse_map(without_comment(text_.rest_of_line()));
    map.link = links_.find(path_, map.name);
    return map;
  }

  // Tr is transparency, but MeshLab and others have written opacity there, and so 1 on all that is solid. A Tr of 1
  // hides a material only where the file shows that it means so: by a Tr of 0, or by an illum that lets light through.
  void settle_opacities() {
    const auto is_solid_at_one = [](const Entry& entry) { return entry.tr == 1 && !entry.d && entry.mtl.illum <= 3; };
    const bool one_is_solid = std::ranges::any_of(entries_, is_solid_at_one) &&
                              std::ranges::none_of(entries_, [](const Entry& entry) { return entry.tr == 0; });
    for (Entry& entry : entries_) {
      const bool is_opacity = one_is_solid && (is_from_meshlab_ || is_solid_at_one(entry));
      entry.mtl.opacity = entry.d.value_or(is_opacity ? entry.tr.value_or(1) : 1 - entry.tr.value_or(0));
    }
  }

  // Blender's illum 9 is a surface that is only faded. Lately its 3 is a metal, by the share Ka, and its 6 is both.
  void settle_blenders_models() {
    if (blender_ == Blender::none) return;
    for (Entry& entry : entries_) {
      Mtl& mtl = entry.mtl;
      const bool is_metal = blender_ == Blender::recent && (mtl.illum == 3 || mtl.illum == 6);
      if (is_metal && mtl.metallic < 0) mtl.metallic = entry.ka.value_or(1);
      if ((is_metal || mtl.illum == 9) && max_component(mtl.transmittance) == 0) mtl.illum = 2;
    }
  }

  const std::filesystem::path& path_;
  WordReader text_;
  const LinkFinder& links_;
  std::vector<Entry> entries_{1};  // the first takes what comes before any newmtl
  bool is_from_meshlab_ = false;
  Blender blender_ = Blender::none;
};

}  // namespace

std::vector<Mtl> read_mtl_statements(const std::filesystem::path& path, const LinkFinder& links) {
  const std::string file = narrowed(read_input(path));
  return MtlParser(path, file, links).parse();
}

}  // namespace raykiln
