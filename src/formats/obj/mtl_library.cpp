#include "formats/obj/mtl_library.h"

#include <set>
#include <sstream>
#include <utility>

#include "core/os/files.h"
#include "formats/linked_file.h"
#include "formats/obj/obj_statements.h"
#include "formats/text/text_encoding.h"
#include "formats/text/word_reader.h"

namespace raykiln {

namespace fs = std::filesystem;

namespace {

// Words gather into a name until it ends in ".mtl" or is a file's, or is longer than any file's.
std::vector<std::string> library_names(const fs::path& obj_path, const std::string& line) {
  if (find_linked_file(obj_path, line)) return {line};
  constexpr size_t longest_name = 255;
  std::vector<std::string> names;
  std::string name;
  WordReader words(obj_path, line);
  for (std::string_view word; !(word = words.word()).empty();) {
    name.append(name.empty() ? "" : " ").append(word);
    if (extension_of(name) == ".mtl" || words.at_end() || name.size() > longest_name ||
        find_linked_file(obj_path, name))
      names.push_back(std::exchange(name, {}));
  }
  return names;
}

// Always three numbers, since one alone means grey. Keys that take one ignore the others.
std::string normalized_numbers(WordReader& text, bool is_color) {
  bool in_comment = false;
  const auto next_word = [&] {
    const std::string_view word = in_comment ? "" : text.word();
    const size_t comment = word.find('#');
    in_comment |= comment != std::string_view::npos;
    return word.substr(0, comment);
  };
  std::string_view first = next_word();
  if (lower_case(first) == "xyz" || lower_case(first) == "-halo") first = next_word();
  std::string result;
  for (const std::string_view word : {first, next_word(), next_word()})
    result += concat(' ', text.to_finite(is_color && !word.empty() ? word : first));
  return result;
}

// Gives -s, -o and -t all three of their numbers, or tinyobjloader would take the file's name for one.
std::string normalized_map(std::string_view rest) {
  const auto first_word = [&] { return rest.substr(0, rest.find_first_of(" \t")); };
  const auto at_number = [&] { return field_number(first_word()).has_value(); };
  const auto at_switch = [&] { return lower_case(first_word()) == "on" || lower_case(first_word()) == "off"; };
  const auto take_word = [&] {
    const std::string_view word = first_word();
    rest = trim(rest.substr(word.size()));
    const auto number = field_number(word);
    return number ? concat(' ', *number) : concat(' ', lower_case(word));
  };
  std::string result;
  // Options begin with a dash, and their arguments are numbers, "on" or "off". The name is what follows.
  while (rest.starts_with('-') || (!result.empty() && (at_number() || at_switch()))) {
    const std::string word = lower_case(first_word());
    result += take_word();
    for (int i = 0; i < 3 && (word == "-s" || word == "-o" || word == "-t"); i++)
      result += at_number() ? take_word() : word == "-s" ? " 1" : " 0";
  }
  return concat(result, ' ', rest);
}

struct NormalizedMtl {
  std::string text;                // its materials are numbered, as some tinyobjloaders cut a name at its first space
  std::vector<std::string> names;  // by that number
};

// Rewrites a file in the one spelling that tinyobjloader reads rightly, with only the keys that are used. Each
// material starts from values that tell an absent key from a zero.
NormalizedMtl normalized_mtl(const fs::path& path) {
  const auto spelling = [](std::string_view word, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys)
      if (lower_case(key) == word) return key;
    return std::string_view();
  };
  const std::string file = narrowed(read_file(path));
  NormalizedMtl result;
  for (WordReader text(path, file); !text.at_end(); text.next_line()) {
    const std::string word = text.keyword();
    const auto numbers =
        spelling(word, {"Kd", "Ks", "Ke", "Tf", "Ns", "Ni", "d", "Tr", "Pr", "Pm", "Pc", "Pcr", "illum"});
    const auto map = spelling(word, {"map_Kd", "map_d", "map_Ke", "map_Pr", "map_Pm", "norm", "bump", "map_bump"});
    if (word == "newmtl") {
      result.text += concat("newmtl ", result.names.size(), "\nKd -1 -1 -1\nPr -1\nPm -1\nillum 2\n");
      result.names.push_back(printable_utf8(without_comment(text.rest_of_line())));
    } else if (!numbers.empty() && WordReader(text).keyword() != "spectral") {
      result.text += concat(numbers, normalized_numbers(text, word.starts_with('k') || word == "tf"), '\n');
    } else if (!map.empty()) {
      result.text += concat(map, normalized_map(without_comment(text.rest_of_line())), '\n');
    }
  }
  return result;
}

}  // namespace

MtlLibrary read_mtl_library(const fs::path& obj_path, const std::vector<std::string>& library_lines,
                            const MessageSink& warn) {
  MtlLibrary library;
  std::set<std::string> seen;
  for (const std::string& line : library_lines)
    for (const std::string& name : library_names(obj_path, line)) {
      if (!seen.insert(name).second) continue;
      const auto path = find_linked_file(obj_path, name);
      if (!path) {
        library.complete = false;
        warn(concat(obj_path.string(), ": the material library \"", name, "\" was not found",
                    valid_utf8(name) == name ? "" : "; its name is not UTF-8"));
        continue;
      }
      const NormalizedMtl file = normalized_mtl(*path);
      std::istringstream stream(file.text);
      std::map<std::string, int> indices;
      std::vector<tinyobj::material_t> materials;
      std::string remarks;  // only that d overrides Tr
      tinyobj::LoadMtl(&indices, &materials, &stream, &remarks, &remarks);
      for (size_t number = 0; number < file.names.size(); number++) {
        tinyobj::material_t& material = materials.at(indices.at(std::to_string(number)));
        material.name = file.names[number];
        if (!material.name.empty()) library.entries.try_emplace(material.name, MtlEntry{material, *path});
      }
    }
  return library;
}

}  // namespace raykiln
