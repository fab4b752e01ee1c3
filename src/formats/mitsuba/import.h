// What the parts of the Mitsuba reader share while they fill a Document.
#pragma once

#include <set>

#include "formats/document.h"
#include "formats/mitsuba/search_path.h"

namespace raykiln::mitsuba {

class Import {
 public:
  Import(const std::filesystem::path& scene, const ReadContext& read_context)
      : context(read_context), files(scene, read_context) {}

  // Says each thing once, with the first line that it holds for.
  template <class... Parts>
  void warn(const Element& about, const Parts&... parts) {
    const auto [message, is_new] = warnings_.insert(concat(parts...));
    if (is_new) context.warn(about.place() + *message);
  }
  // For a plug-in whose parameters then need no warnings of their own.
  template <class... Parts>
  void give_up(const Element& plugin, const Parts&... outcome) {
    warn(plugin, plugin.description(), " ", outcome...);
    plugin.ignore_the_rest();
  }

  const ReadContext context;
  Document document;
  SearchPath files;
  std::map<std::string, int> textures;                      // their places in the scene's list
  std::map<std::pair<const Element*, bool>, Color> colors;  // by element, and whether it is read as a light

 private:
  std::set<std::string> warnings_;
};

}  // namespace raykiln::mitsuba
