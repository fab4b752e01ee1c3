#include "scene/metals.h"

#include "core/text.h"

namespace raykiln {
namespace {

struct NamedMetal {
  std::string_view name;
  Metal metal;
};

// Measured spectra (Palik's Handbook of Optical Constants of Solids, and the database of Luxpop) reduced to RGB, with
// the values that Mitsuba gives them. A name that ends in _palik is listed only where that source differs.
constexpr NamedMetal metals[] = {
    {"Ag", {{0.1553, 0.1167, 0.1384}, {4.828, 3.122, 2.147}}},
    {"Al", {{1.658, 0.8804, 0.5212}, {9.224, 6.27, 4.837}}},
    {"AlAs", {{3.605, 3.233, 2.216}, {0.0006794, 0, 0.007513}}},
    {"AlSb", {{0.001, 4.139, 4.669}, {0, 0.09401, 1.301}}},
    {"Au", {{0.143, 0.3753, 1.442}, {3.983, 2.386, 1.603}}},
    {"Be", {{4.185, 3.185, 2.784}, {3.835, 3.01, 2.869}}},
    {"Cr", {{4.37, 2.917, 1.655}, {5.207, 4.231, 3.755}}},
    {"CsI", {{2.145, 1.702, 1.662}, {0, 0, 0}}},
    {"Cu", {{0.201, 0.9237, 1.102}, {3.913, 2.453, 2.142}}},
    {"Cu2O", {{3.552, 2.95, 2.752}, {0.1142, 0.1939, 0.6061}}},
    {"CuO", {{3.248, 2.448, 2.21}, {0.5211, 0.57, 0.7222}}},
    {"CuZn", {{0.444, 0.527, 1.094}, {3.695, 2.765, 1.829}}},
    {"Cu_palik", {{0.2132, 0.9197, 1.102}, {3.922, 2.457, 2.137}}},
    {"Hg", {{2.399, 1.44, 0.9096}, {6.328, 4.372, 3.422}}},
    {"HgTe", {{4.779, 3.231, 2.66}, {1.632, 1.581, 1.729}}},
    {"Ir", {{3.086, 2.082, 1.618}, {5.592, 4.067, 3.267}}},
    {"K", {{0.06404, 0.04641, 0.03818}, {2.104, 1.349, 0.9131}}},
    {"Li", {{0.2658, 0.1956, 0.2209}, {3.54, 2.311, 1.669}}},
    {"MgO", {{2.09, 1.651, 1.595}, {0, 0, 0}}},
    {"Mo", {{4.484, 3.525, 2.776}, {4.111, 3.421, 3.151}}},
    {"Na", {{0.06027, 0.05614, 0.06199}, {3.179, 2.112, 1.579}}},
    {"Nb", {{3.42, 2.79, 2.396}, {3.441, 2.738, 2.58}}},
    {"Ni", {{2.367, 1.663, 1.467}, {4.499, 3.05, 2.345}}},
    {"Rh", {{2.586, 1.86, 1.554}, {6.782, 4.703, 3.976}}},
    {"Se", {{4.058, 2.843, 2.821}, {0.754, 0.6384, 0.5218}}},
    {"Se-e", {{5.723, 4.166, 4.081}, {0.8711, 1.105, 1.565}}},
    {"SiC", {{3.172, 2.526, 2.479}, {0, 0, 0}}},
    {"SnTe", {{4.524, 1.982, 1.282}, {0, 0, 0}}},
    {"Ta", {{2.063, 2.393, 2.628}, {2.408, 1.741, 1.947}}},
    {"Te", {{7.39, 4.482, 2.637}, {3.256, 3.527, 3.292}}},
    {"Te-e", {{7.509, 4.296, 2.37}, {5.584, 4.947, 3.998}}},
    {"ThF4", {{1.831, 1.442, 1.388}, {0, 0, 0}}},
    {"TiC", {{3.701, 2.837, 2.582}, {3.266, 2.352, 2.173}}},
    {"TiN", {{1.648, 1.151, 1.38}, {3.368, 1.943, 1.102}}},
    {"TiO2", {{3.457, 2.802, 2.905}, {0.0001053, 0, 0.0006529}}},
    {"TiO2-e", {{3.107, 2.513, 2.582}, {0, 0, 0.0001827}}},
    {"V", {{4.278, 3.513, 2.761}, {3.491, 2.889, 3.112}}},
    {"VC", {{3.658, 2.753, 2.533}, {3.068, 2.199, 1.963}}},
    {"VN", {{2.866, 2.119, 1.94}, {3.032, 2.056, 1.616}}},
    {"W", {{4.371, 3.3, 2.998}, {3.501, 2.605, 2.273}}},
    {"a-C", {{2.944, 2.227, 1.968}, {0.8875, 0.7993, 0.8153}}},
    {"d-C", {{2.709, 2.319, 2.229}, {0, 0, 0}}},
};

constexpr std::pair<std::string_view, std::string_view> common_metals[] = {
    {"aluminium", "Al"}, {"aluminum", "Al"}, {"brass", "CuZn"}, {"chrome", "Cr"}, {"copper", "Cu"},
    {"gold", "Au"},      {"mercury", "Hg"},  {"nickel", "Ni"},  {"silver", "Ag"}, {"tungsten", "W"}};

}  // namespace

std::optional<Metal> metal_named(std::string_view name) {
  const std::string wanted = lower_case(name);
  for (const auto& [common, chemical] : common_metals)
    if (common == wanted) return metal_named(chemical);
  for (const NamedMetal& entry : metals)
    if (lower_case(entry.name) == wanted) return entry.metal;
  constexpr std::string_view source = "_palik";
  return wanted.ends_with(source) ? metal_named(name.substr(0, name.size() - source.size())) : std::nullopt;
}

std::vector<std::string_view> metal_names() {
  std::vector<std::string_view> names;
  for (const auto& entry : common_metals) names.push_back(entry.first);
  for (const NamedMetal& entry : metals) names.push_back(entry.name);
  return names;
}

}  // namespace raykiln
