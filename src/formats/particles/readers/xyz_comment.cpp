#include "formats/particles/readers/xyz_comment.h"

#include <algorithm>
#include <string>

#include "formats/particles/readers/limits.h"
#include "formats/text/fields.h"
#include "formats/text/word_reader.h"

namespace raykiln {
namespace {

// The value at the start of the text: a word, or all that its quotation marks or brackets enclose.
std::string_view take_value(std::string_view& text) {
  const size_t kind = text.empty() ? std::string_view::npos : std::string_view("\"'{[").find(text[0]);
  const bool enclosed = kind != std::string_view::npos;
  size_t end = enclosed ? 1 : 0;
  for (int depth = 1; end < text.size(); end++) {
    if (enclosed ? text[end] == "\"'}]"[kind] && text[end - 1] != '\\' && --depth == 0 : is_blank_byte(text[end]))
      break;
    if (enclosed && text[0] == '[' && text[end] == '[') depth++;
  }
  const std::string_view value = text.substr(0, end).substr(enclosed ? 1 : 0);
  text.remove_prefix(std::min(end + 1, text.size()));
  return value;
}

std::optional<std::string_view> value_of(std::string_view comment, std::string_view key) {
  for (size_t equals = comment.find('='); equals != std::string_view::npos; equals = comment.find('=')) {
    const Fields before = fields_of(comment.substr(0, equals));
    comment = without_blanks(comment.substr(equals + 1));
    const std::string_view value = take_value(comment);
    if (!before.empty() && lower_case(before.back()) == key) return value;
  }
  return std::nullopt;
}

// Empty unless the value is just `count` vectors.
std::vector<Vec3> vectors_in(std::string_view value, size_t count) {
  std::string text(value);
  std::ranges::replace_if(
      text, [](char c) { return c == ',' || c == '[' || c == ']'; }, ' ');
  const Fields fields = fields_of(text);
  if (fields.size() != 3 * count) return {};
  std::vector<Vec3> vectors(count);
  for (size_t i = 0; i < fields.size(); i++) vectors[i / 3][int(i % 3)] = field_number(fields[i]).value_or(infinity);
  if (!std::ranges::all_of(vectors, [](Vec3 vector) { return is_finite(vector); })) return {};
  return vectors;
}

// Free text may say "lattice=fcc", so a value that is not nine numbers is no error.
std::optional<UnitCell> read_lattice(std::string_view comment) {
  const auto edges = vectors_in(value_of(comment, "lattice").value_or(""), 3);
  if (std::ranges::all_of(edges, [](Vec3 edge) { return edge == Vec3{}; })) return std::nullopt;
  const auto corner = vectors_in(value_of(comment, "origin").value_or(""), 1);
  return UnitCell{corner.empty() ? Vec3{} : corner[0], {edges[0], edges[1], edges[2]}};
}

void add_property(std::vector<FieldRole>& roles, const std::string& name, bool is_label, size_t width) {
  for (size_t i = 0; i < width; i++) {
    const std::string part = width == 1 ? name : width == 3 ? name + "_" + "xyz"[i] : concat(name, "_", i + 1);
    if ((name == "pos" || name == "positions") && (width == 2 || width == 3))
      roles.push_back({FieldRole::Kind(i), std::string(1, "xyz"[i])});
    else if (part == "species" || part == "element")
      roles.push_back({FieldRole::label, "element"});
    else
      roles.push_back({is_label ? FieldRole::label : FieldRole::number, part == "z" ? "atomic_number" : part});
  }
}

std::vector<FieldRole> read_properties(const LineStream& lines, std::string_view value) {
  const auto parts = split(value, ':');
  std::vector<FieldRole> roles;
  for (size_t i = 0; i < parts.size(); i += 3) {
    const int64_t width = i + 2 < parts.size() ? parse_integer(parts[i + 2]).value_or(0) : 0;
    const std::string type = width > 0 ? lower_case(parts[i + 1]) : "";
    if (type != "s" && type != "r" && type != "i" && type != "l")
      throw lines.error("the property ", quoted_word(parts[i]),
                        " needs a type (S, R, I or L) and a count, as in pos:R:3");
    if (roles.size() + width > particle_limits::columns)
      throw lines.error("Properties lists more than the limit of ", particle_limits::columns, " columns");
    add_property(roles, lower_case(parts[i]), type == "s" || type == "l", width);
  }
  if (std::ranges::none_of(roles, &FieldRole::is_coordinate))
    throw lines.error("Properties lacks the positions, pos:R:3");
  const auto numbers = std::ranges::find(roles, "atomic_number", &FieldRole::name);
  if (numbers != roles.end() && std::ranges::count(roles, "element", &FieldRole::name) == 0)
    *numbers = {FieldRole::label, "element"};
  return roles;
}

}  // namespace

XyzComment read_xyz_comment(const LineStream& lines) {
  const std::string_view text = without_blanks(lines.line().text);
  XyzComment comment{.cell = read_lattice(text), .numbers_are_types = lower_case(text).starts_with("atoms. timestep")};
  if (const auto properties = value_of(text, "properties"); properties && properties->find(':') != std::string::npos)
    comment.roles = read_properties(lines, *properties);
  comment.time = parse_number(value_of(text, "time").value_or(""));
  return comment;
}

}  // namespace raykiln
