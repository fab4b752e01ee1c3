#include "formats/obj/mtl_library.h"

#include <set>
#include <utility>

#include "formats/input.h"
#include "formats/obj/mtl_statements.h"
#include "formats/text/word_reader.h"

namespace raykiln {

namespace fs = std::filesystem;

namespace {

// Words gather into a name until it ends in ".mtl" or is a file's, or is longer than any file's.
std::vector<std::string> library_names(const fs::path& obj_path, const std::string& line, const LinkFinder& links) {
  if (links.find(obj_path, line).exists) return {line};
  constexpr size_t longest_name = 255;
  std::vector<std::string> names;
  std::string name;
  WordReader words(obj_path, line);
  for (std::string_view word; !(word = words.word()).empty();) {
    name.append(name.empty() ? "" : " ").append(word);
    if (extension_within_gzip(name) == ".mtl" || words.at_end() || name.size() > longest_name ||
        links.find(obj_path, name).exists)
      names.push_back(std::exchange(name, {}));
  }
  return names;
}

}  // namespace

MtlLibrary read_mtl_library(const fs::path& obj_path, const std::vector<std::string>& library_lines,
                            const ReadContext& context) {
  const LinkFinder links(obj_path, context);
  MtlLibrary library;
  std::set<std::string> seen;
  for (const std::string& line : library_lines)
    for (const std::string& name : library_names(obj_path, line, links)) {
      if (!seen.insert(name).second) continue;
      if (const Link link = links.find(obj_path, name); link.file) {
        for (const Mtl& mtl : read_mtl_statements(*link.file, links)) library.materials.try_emplace(mtl.name, mtl);
      } else {
        library.complete = false;
        context.warn(concat(obj_path.string(), ": the material library \"", name, "\" ", link.fault));
      }
    }
  return library;
}

}  // namespace raykiln
