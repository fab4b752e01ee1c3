#include "formats/particles/readers/cif_blocks.h"

#include <algorithm>
#include <gemmi/cif.hpp>

namespace raykiln {
namespace {

// Newer dictionaries put a dot after the category, older ones an underscore.
std::string key_of(const std::string& tag) {
  std::string key = gemmi::to_lower(tag);
  std::replace(key.begin(), key.end(), '.', '_');
  return key;
}

}  // namespace

std::vector<CifBlock> parse_cif_blocks(const std::string& text, const std::string& path) {
  namespace cif = gemmi::cif;
  const cif::Document document = cif::read_memory(text.data(), text.size(), path.c_str());
  std::vector<CifBlock> blocks;
  for (const cif::Block& parsed : document.blocks) {
    CifBlock& block = blocks.emplace_back();
    for (const cif::Item& item : parsed.items) {
      if (item.type == cif::ItemType::Pair) block[key_of(item.pair[0])] = {cif::as_string(item.pair[1])};
      if (item.type != cif::ItemType::Loop) continue;
      for (size_t column = 0; column < item.loop.width(); column++) {
        std::vector<std::string>& values = block[key_of(item.loop.tags[column])];
        for (size_t row = 0; row < item.loop.length(); row++)
          values.push_back(cif::as_string(item.loop.val(row, column)));
      }
    }
  }
  return blocks;
}

}  // namespace raykiln
