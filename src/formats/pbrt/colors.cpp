#include "formats/pbrt/colors.h"

#include "formats/images/primaries.h"
#include "formats/imported/spectra.h"
#include "formats/text/word_reader.h"
#include "scene/metals.h"

namespace raykiln::pbrt {
namespace {

// At 550 nm, from Schott's catalogue. pbrt's F5, F10 and F11 are its SF glasses.
constexpr std::pair<std::string_view, double> glass_indices[] = {
    {"glass-BK7", 1.5185}, {"glass-BAF10", 1.6734}, {"glass-FK51A", 1.4879}, {"glass-LASF9", 1.8565},
    {"glass-F5", 1.6776},  {"glass-F10", 1.7343},   {"glass-F11", 1.7919}};

struct Illuminant {
  std::string_view name;
  double x, y;
};

// The chromaticities of CIE 15, and the white of ACES.
constexpr Illuminant illuminants[] = {
    {"stdillum-A", 0.44757, 0.40745},   {"stdillum-D50", 0.34567, 0.35850}, {"stdillum-D65", 0.3127, 0.329},
    {"stdillum-F1", 0.31310, 0.33727},  {"stdillum-F2", 0.37208, 0.37529},  {"stdillum-F3", 0.40910, 0.39430},
    {"stdillum-F4", 0.44018, 0.40329},  {"stdillum-F5", 0.31379, 0.34531},  {"stdillum-F6", 0.37790, 0.38835},
    {"stdillum-F7", 0.31292, 0.32933},  {"stdillum-F8", 0.34588, 0.35875},  {"stdillum-F9", 0.37417, 0.37281},
    {"stdillum-F10", 0.34609, 0.35986}, {"stdillum-F11", 0.38052, 0.37713}, {"stdillum-F12", 0.43695, 0.40441},
    {"illum-acesD60", 0.32168, 0.33767}};

Color from_xyz(Vec3 xyz) { return to_srgb_from(xyz_primaries).vector(xyz); }
Color from_chromaticity(double x, double y) { return from_xyz({x / y, 1, (1 - x - y) / y}); }

std::optional<Color> named_spectrum(std::string_view name) {
  for (const auto& [glass, index] : glass_indices)
    if (glass == name) return Color::all(index);
  for (const Illuminant& illuminant : illuminants)
    if (illuminant.name == name) return from_chromaticity(illuminant.x, illuminant.y);
  const std::vector<std::string_view> parts = split(name, '-');
  if (parts.size() != 3 || parts[0] != "metal" || (parts[2] != "eta" && parts[2] != "k")) return std::nullopt;
  const std::optional<Metal> metal = metal_named(parts[1]);
  if (!metal) return std::nullopt;
  return parts[2] == "k" ? metal->k : metal->eta;
}

// pbrt 3 works in RGB, and takes every spectrum for that of a light.
Color color_of(const Spectrum& spectrum, ColorUse use, bool is_v3) {
  return use == ColorUse::light || is_v3 ? color_of_light(spectrum) : color_of_surface(spectrum);
}

Color sampled_color(std::span<const double> pairs, ColorUse use, bool is_v3) {
  Spectrum spectrum;
  for (size_t i = 0; i + 1 < pairs.size(); i += 2) spectrum.push_back({pairs[i], pairs[i + 1]});
  std::ranges::stable_sort(spectrum, {}, &SpectrumPoint::wavelength);
  // pbrt 3 continues a spectrum beyond its ends.
  if (!spectrum.empty() && (is_v3 || spectrum.size() == 1)) {
    spectrum.insert(spectrum.begin(), {std::min(0.0, spectrum.front().wavelength), spectrum.front().value});
    spectrum.push_back({std::max(1e3, spectrum.back().wavelength), spectrum.back().value});
  }
  return color_of(spectrum, use, is_v3);
}

double black_body_peak(double kelvin) { return 4.09567e-15 * std::pow(kelvin, 5); }

// Its peak is 1, or the number that follows the temperature.
Color black_body_color(std::span<const double> values, ColorUse use, bool is_v3) {
  const double kelvin = std::clamp(values[0], 1.0, 1e9), scale = values.size() > 1 ? values[1] : 1;
  return color_of(black_body(kelvin), use, is_v3) * (scale / black_body_peak(kelvin));
}

Color spectrum_color(Reading& reading, const Statement& statement, const Parameter& parameter, ColorUse use) {
  if (parameter.strings.empty()) return sampled_color(statement.numbers(parameter.name, 2), use, reading.is_v3);
  const std::string name = statement.text(parameter.name);
  if (const auto color = named_spectrum(name)) return *color;
  const auto [entry, is_new] = reading.spectrum_files.try_emplace(concat(int(use), name));
  if (is_new) entry->second = sampled_color(reading.numbers_in_file(statement, name), use, reading.is_v3);
  return entry->second;
}

}  // namespace

Color read_color(Reading& reading, const Statement& statement, std::string_view name, Color fallback, ColorUse use) {
  const Parameter* parameter = statement.find(name);
  if (parameter == nullptr || (parameter->numbers.empty() && parameter->strings.empty())) return fallback;
  const std::string& type = parameter->type;
  if (type == "float" || type == "integer") return Color::all(statement.number(name, 0));
  if (type == "rgb" || type == "color") return statement.vector(name, fallback);
  if (type == "xyz") return from_xyz(statement.vector(name, fallback));
  if (type != "spectrum" && type != "blackbody") throw statement.error_in(*parameter, "cannot give a colour here");

  const Color color = type == "spectrum" ? spectrum_color(reading, statement, *parameter, use)
                                         : black_body_color(statement.numbers(name), use, reading.is_v3);
  const bool has_own_scale = reading.is_v3 || (type == "blackbody" && parameter->numbers.size() > 1);
  const double luminance = luminance_of(color);
  return use == ColorUse::light && !has_own_scale && luminance > 0 ? color / luminance : color;
}

Transform color_space(const Statement& statement) {
  const std::string name = lower_case(statement.names[0]);
  if (name == "srgb") return {};
  if (name == "dci-p3") return to_srgb_from({0.68, 0.32, 0.265, 0.69, 0.15, 0.06, 0.3127, 0.329});
  if (name == "rec2020") return to_srgb_from({0.708, 0.292, 0.17, 0.797, 0.131, 0.046, 0.3127, 0.329});
  if (name == "aces2065-1") return to_srgb_from({0.7347, 0.2653, 0, 1, 0.0001, -0.077, 0.32168, 0.33767});
  throw statement.error(quoted_word(name), " is not one of: srgb, dci-p3, rec2020, aces2065-1");
}

Color peaked_black_body(double kelvin) { return color_of_light(black_body(kelvin)) / black_body_peak(kelvin); }

// The CIE's daylight locus, which begins at 4000 K.
Color daylight_color(double kelvin) {
  if (kelvin < 4000) {
    const Color color = color_of_light(black_body(std::max(kelvin, 2000.0)));
    return color / luminance_of(color);
  }
  const double t = 1000 / kelvin;
  const double x = kelvin <= 7000 ? 0.244063 + t * (0.09911 + t * (2.9678 - t * 4.607))
                                  : 0.23704 + t * (0.24748 + t * (1.9018 - t * 2.0064));
  return from_chromaticity(x, -3 * x * x + 2.87 * x - 0.275);
}

}  // namespace raykiln::pbrt
