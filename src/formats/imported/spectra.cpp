#include "formats/imported/spectra.h"

#include <array>

#include "formats/images/primaries.h"

namespace raykiln {
namespace {

constexpr int shortest_wavelength = 360, longest_wavelength = 830;

// CIE standard illuminant D65, every 10 nm from 360.
constexpr double daylight_table[] = {46.64,  52.09,  49.98,  54.65,  82.75,  91.49,  93.43,  86.68,  104.87, 117.01,
                                     117.81, 114.86, 115.92, 108.81, 109.35, 107.80, 104.79, 107.69, 104.41, 104.05,
                                     100.00, 96.33,  95.79,  88.69,  90.01,  89.60,  87.70,  83.29,  83.70,  80.03,
                                     80.21,  82.28,  78.28,  69.72,  71.61,  74.35,  61.60,  69.89,  75.09,  63.59,
                                     46.42,  66.81,  63.38,  64.30,  59.45,  51.96,  57.44,  60.31};

// The CIE 1931 observer, by the multi-lobe fit of Wyman, Sloan and Shirley, "Simple Analytic Approximations to the CIE
// XYZ Color Matching Functions", JCGT 2(2), 2013.
Vec3 observer_at(double wavelength) {
  const auto lobe = [&](double peak, double left, double right) {
    return std::exp(-square((wavelength - peak) * (wavelength < peak ? left : right)) / 2);
  };
  return {
      0.362 * lobe(442.0, 0.0624, 0.0374) + 1.056 * lobe(599.8, 0.0264, 0.0323) - 0.065 * lobe(501.1, 0.049, 0.0382),
      0.821 * lobe(568.8, 0.0213, 0.0247) + 0.286 * lobe(530.9, 0.0613, 0.0322),
      1.217 * lobe(437.0, 0.0845, 0.0278) + 0.681 * lobe(459.0, 0.0385, 0.0725)};
}

// What each nanometre of a spectrum adds to its colour.
using Response = std::array<Color, longest_wavelength - shortest_wavelength>;

double middle_of_band(size_t band) { return shortest_wavelength + double(band) + 0.5; }

Response response_to_light() {
  const Transform to_srgb = to_srgb_from(xyz_primaries);
  Vec3 sum;
  Response response;
  for (size_t band = 0; band < response.size(); band++) sum += response[band] = observer_at(middle_of_band(band));
  // The true curves have equal areas, which the fit misses by a thousandth.
  for (Color& band : response) band = to_srgb.vector({band.x / sum.x, band.y / sum.y, band.z / sum.z});
  return response;
}

Response response_to_surface() {
  Color white;
  Response response = response_to_light();
  for (size_t band = 0; band < response.size(); band++) {
    const double daylight = std::lerp(daylight_table[band / 10], daylight_table[band / 10 + 1], (band % 10 + 0.5) / 10);
    white += response[band] = response[band] * daylight;
  }
  for (Color& band : response) band = {band.x / white.x, band.y / white.y, band.z / white.z};
  return response;
}

Color color_through(const Response& response, const Spectrum& spectrum) {
  Color sum;
  size_t next = 0;
  for (size_t band = 0; band < response.size(); band++) {
    const double wavelength = middle_of_band(band);
    while (next < spectrum.size() && spectrum[next].wavelength <= wavelength) next++;
    if (next == 0 || next == spectrum.size()) continue;
    const SpectrumPoint &from = spectrum[next - 1], &to = spectrum[next];
    const double along = (wavelength - from.wavelength) / (to.wavelength - from.wavelength);
    sum += response[band] * std::lerp(from.value, to.value, along);
  }
  return max(sum, Color{});
}

}  // namespace

Color color_of_light(const Spectrum& spectrum) {
  static const Response response = response_to_light();
  return color_through(response, spectrum);
}

Color color_of_surface(const Spectrum& spectrum) {
  static const Response response = response_to_surface();
  return color_through(response, spectrum);
}

Spectrum black_body(double kelvin) {
  constexpr double first_constant = 1.191042972e20, second_constant = 1.438776877e7;  // 2hc² and hc/k, in nanometres
  Spectrum spectrum;
  for (int step = shortest_wavelength; step <= longest_wavelength; step += 5) {
    const double wavelength = step, photons = kelvin > 0 ? 1 / std::expm1(second_constant / (wavelength * kelvin)) : 0;
    spectrum.push_back({wavelength, first_constant / std::pow(wavelength, 5) * photons});
  }
  return spectrum;
}

}  // namespace raykiln
