#include "formats/imported/substances.h"

#include "core/text.h"

namespace raykiln {
namespace {

constexpr Substance substances[] = {
    // Jensen, Marschner, Levoy and Hanrahan 2001, "A Practical Model for Subsurface Light Transport".
    {"Apple", {2.29, 2.39, 1.97}, {0.003, 0.0034, 0.046}, 1.3},
    {"Chicken1", {0.15, 0.21, 0.38}, {0.015, 0.077, 0.19}, 1.3},
    {"Chicken2", {0.19, 0.25, 0.32}, {0.018, 0.088, 0.2}, 1.3},
    {"Cream", {7.38, 5.47, 3.15}, {0.0002, 0.0028, 0.0163}, 1.3},
    {"Ketchup", {0.18, 0.07, 0.03}, {0.061, 0.97, 1.45}, 1.3},
    {"Marble", {2.19, 2.62, 3}, {0.0021, 0.0041, 0.0071}, 1.5},
    {"Potato", {0.68, 0.7, 0.55}, {0.0024, 0.009, 0.12}, 1.3},
    {"Skimmilk", {0.7, 1.22, 1.9}, {0.0014, 0.0025, 0.0142}, 1.3},
    {"Skin1", {0.74, 0.88, 1.01}, {0.032, 0.17, 0.48}, 1.3},
    {"Skin2", {1.09, 1.59, 1.79}, {0.013, 0.07, 0.145}, 1.3},
    {"Spectralon", {11.6, 20.4, 14.9}, {0, 0, 0}, 1.3},
    {"Wholemilk", {2.55, 3.21, 3.77}, {0.0011, 0.0024, 0.014}, 1.3},
    // Narasimhan et al. 2006, "Acquiring Scattering Properties of Participating Media by Dilution".
    {"Lowfat Milk", {0.8919, 1.514, 2.532}, {0.002875, 0.00575, 0.0115}},
    {"Reduced Milk", {2.486, 3.167, 4.521}, {0.002556, 0.005111, 0.01278}},
    {"Regular Milk", {4.551, 5.829, 7.136}, {0.001533, 0.0046, 0.01993}},
    {"Espresso", {0.7238, 0.8456, 1.025}, {4.798, 6.575, 8.849}},
    {"Mint Mocha Coffee", {0.316, 0.3854, 0.4813}, {3.772, 5.823, 7.82}},
    {"Lowfat Soy Milk", {0.3058, 0.3423, 0.6166}, {0.001437, 0.007188, 0.03594}},
    {"Regular Soy Milk", {0.5922, 0.7387, 1.469}, {0.001917, 0.009583, 0.06517}},
    {"Lowfat Chocolate Milk", {0.6492, 0.8392, 1.106}, {0.0115, 0.0368, 0.1564}},
    {"Regular Chocolate Milk", {1.458, 2.129, 2.953}, {0.01006, 0.04312, 0.1437}},
    {"Coke", {8.905e-5, 8.372e-5, 0}, {0.1001, 0.165, 0.2468}},
    {"Pepsi", {6.17e-5, 4.256e-5, 0}, {0.09164, 0.1416, 0.2073}},
    {"Sprite", {6.031e-6, 6.414e-6, 6.55e-6}, {0.001886, 0.001831, 0.002002}},
    {"Gatorade", {0.002457, 0.003007, 0.003733}, {0.02479, 0.01929, 0.008878}},
    {"Chardonnay", {1.798e-5, 1.376e-5, 1.202e-5}, {0.01078, 0.01185, 0.024}},
    {"White Zinfandel", {1.75e-5, 1.907e-5, 1.288e-5}, {0.01207, 0.01618, 0.01984}},
    {"Merlot", {2.113e-5, 0, 0}, {0.1163, 0.2519, 0.2943}},
    {"Budweiser Beer", {2.436e-5, 2.408e-5, 1.056e-5}, {0.01149, 0.02491, 0.05779}},
    {"Coors Light Beer", {5.092e-5, 4.301e-5, 0}, {0.006164, 0.01398, 0.03498}},
    {"Clorox", {0.002403, 0.003137, 0.003991}, {0.003354, 0.01489, 0.0263}},
    {"Apple Juice", {0.0001361, 0.0001584, 0.000227}, {0.01296, 0.02374, 0.05218}},
    {"Cranberry Juice", {0.000104, 0.0001165, 7.814e-5}, {0.03944, 0.09422, 0.1243}},
    {"Grape Juice", {5.382e-5, 0, 0}, {0.104, 0.2396, 0.2933}},
    {"Ruby Grapefruit Juice", {0.011, 0.01093, 0.01104}, {0.08587, 0.1831, 0.2526}},
    {"White Grapefruit Juice", {0.2283, 0.24, 0.3275}, {0.0138, 0.01883, 0.05678}},
    {"Shampoo", {0.0007176, 0.0008303, 0.0009016}, {0.01411, 0.04569, 0.06172}},
    {"Strawberry Shampoo", {0.0001567, 0.0001595, 1.518e-5}, {0.01449, 0.05796, 0.07582}},
    {"Head & Shoulders Shampoo", {0.0238, 0.0288, 0.03431}, {0.08462, 0.1569, 0.2036}},
    {"Lemon Tea Powder", {0.04022, 0.04526, 0.05108}, {2.429, 4.576, 7.213}},
    {"Orange Powder", {0.0001562, 0.0001748, 0.0001762}, {0.001449, 0.003441, 0.007863}},
    {"Pink Lemonade Powder", {0.000121, 0.0001307, 0.0001253}, {0.001165, 0.002366, 0.003195}},
    {"Cappuccino Powder", {1.844, 2.585, 2.166}, {35.84, 49.55, 61.08}},
    {"Salt Powder", {0.02733, 0.03245, 0.03198}, {0.2842, 0.3257, 0.3415}},
    {"Sugar Powder", {0.0002227, 0.0002551, 0.000271}, {0.01264, 0.03105, 0.05012}},
    {"Suisse Mocha Powder", {2.798, 3.545, 4.337}, {17.5, 27, 35.43}},
    {"Pacific Ocean Surface Water", {0.0001764, 0.000321, 0.0001962}, {0.03184, 0.03132, 0.03015}},
};

// Mitsuba's spellings.
constexpr std::pair<std::string_view, std::string_view> substance_aliases[] = {
    {"budweiser beder", "budweiser beer"}, {"orange juice powder", "orange powder"}};

}  // namespace

std::optional<Substance> substance_named(std::string_view name) {
  std::string wanted = lower_case(name);
  for (const auto& [alias, usual] : substance_aliases)
    if (wanted == alias) wanted = usual;
  for (const Substance& substance : substances)
    if (lower_case(substance.name) == wanted) return substance;
  return std::nullopt;
}

std::vector<std::string_view> substance_names() {
  std::vector<std::string_view> names;
  for (const Substance& substance : substances) names.push_back(substance.name);
  return names;
}

}  // namespace raykiln
