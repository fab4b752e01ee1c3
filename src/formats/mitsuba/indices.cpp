#include "formats/mitsuba/indices.h"

#include "formats/text/word_reader.h"

namespace raykiln::mitsuba {
namespace {

// At 589 nm, mostly from Hecht's Optics.
// clang-format off
constexpr std::pair<std::string_view, double> named_indices[] = {
    {"acetone", 1.36},   {"acrylic glass", 1.49},    {"air", 1.000277},           {"amber", 1.55},
    {"benzene", 1.501},  {"bk7", 1.5046},            {"bromine", 1.661},          {"carbon dioxide", 1.00045},
    {"diamond", 2.419},  {"ethanol", 1.361},         {"fused quartz", 1.458},     {"carbon tetrachloride", 1.461},
    {"glycerol", 1.4729}, {"helium", 1.000036},      {"hydrogen", 1.000132},      {"pet", 1.575},
    {"pyrex", 1.47},     {"polypropylene", 1.49},    {"silicone oil", 1.52045},   {"sodium chloride", 1.544},
    {"vacuum", 1},       {"water", 1.333},           {"water ice", 1.31}};
// clang-format on

}  // namespace

double index_of(const Element& bsdf, std::string_view parameter, std::string_view fallback) {
  const std::string text = bsdf.word(parameter, fallback);
  if (parse_number(text)) return bsdf.number(parameter, 1, positive);
  std::vector<std::string_view> names;
  for (const auto& [name, index] : named_indices) {
    if (name == text) return index;
    names.push_back(name);
  }
  throw bsdf.at(parameter).error("no index of refraction is named ", quoted_word(text), "; ",
                                 suggest(text.substr(0, 32), names));
}

}  // namespace raykiln::mitsuba
