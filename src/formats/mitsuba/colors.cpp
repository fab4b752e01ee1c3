#include "formats/mitsuba/colors.h"

#include "formats/file_limits.h"
#include "formats/imported/spectra.h"
#include "formats/input.h"
#include "formats/text/text_encoding.h"
#include "formats/text/word_reader.h"

namespace raykiln::mitsuba {
namespace {

constexpr Range temperatures{1, 1e6};

// Of <rgb> and <srgb>.
Color read_channels(const Element& element) {
  const std::string_view text = trim(element.attribute("value"));
  const auto each = [](Color c, double (*curve)(double)) { return Color{curve(c.x), curve(c.y), curve(c.z)}; };
  try {
    const Color given = text.starts_with('#') ? each(color_from(text), linear_to_srgb) : element.to_triple(text);
    return element.tag == "srgb" ? each(given, srgb_to_linear) : given;
  } catch (const BadValue&) {
    throw element.error(quoted_word(text), " is not a colour of the form #rrggbb");
  }
}

Spectrum read_spectrum_file(const std::filesystem::path& path) {
  const std::string bytes = narrowed(read_input(path, file_limits::scene_bytes));
  Spectrum spectrum;
  for (WordReader text(path, bytes); !text.at_end(); text.next_line())
    if (const std::string_view first = text.word(); !first.empty() && !first.starts_with('#'))
      spectrum.push_back({text.to_finite(first), text.to_finite(text.word())});
  return spectrum;
}

// As in "400:0.1, 700:0.8".
Spectrum read_pairs(const Element& element) {
  const std::vector<double> numbers =
      element.to_numbers(replace_all(std::string(element.attribute("value")), ":", " "));
  if (numbers.size() % 2 != 0) throw element.error("a spectrum needs pairs of WAVELENGTH:VALUE");
  Spectrum spectrum;
  for (size_t i = 0; i < numbers.size(); i += 2) spectrum.push_back({numbers[i], numbers[i + 1]});
  return spectrum;
}

// Of the plug-ins `regular` and `irregular`.
Spectrum read_table(const Element& plugin) {
  const auto list = [&](std::string_view name) { return plugin.to_numbers(plugin.at(name).attribute("value")); };
  const std::vector<double> values = list("values");
  std::vector<double> wavelengths;
  if (plugin.type() == "irregular") {
    wavelengths = list("wavelengths");
  } else {
    const double first = plugin.number("wavelength_min", plugin.number("lambda_min", 360));
    const double last = plugin.number("wavelength_max", plugin.number("lambda_max", 830));
    for (size_t i = 0; i < values.size(); i++)
      wavelengths.push_back(std::lerp(first, last, double(i) / double(values.size() - 1)));
  }
  if (wavelengths.size() != values.size()) throw plugin.error("a spectrum needs as many values as wavelengths");
  Spectrum spectrum;
  for (size_t i = 0; i < values.size(); i++) spectrum.push_back({wavelengths[i], values[i]});
  return spectrum;
}

Color color_of_spectrum(const Spectrum& spectrum, Meaning meaning, const Element& element) {
  if (spectrum.size() < 2 || !std::ranges::is_sorted(spectrum, {}, &SpectrumPoint::wavelength))
    throw element.error("a spectrum needs two wavelengths or more, in rising order");
  return meaning == Meaning::light ? color_of_light(spectrum) : color_of_surface(spectrum);
}

Color read_spectrum_tag(const Element& element, Meaning meaning, Import& import) {
  if (const auto name = element.find_attribute("filename"))
    return color_of_spectrum(read_spectrum_file(import.files.find(element, *name)), meaning, element);
  const std::string_view text = element.attribute("value");
  if (text.find(':') != std::string_view::npos) return color_of_spectrum(read_pairs(element), meaning, element);
  // For Mitsuba 3, light of equal power at each wavelength is a little redder than white.
  const bool is_tinted = meaning == Meaning::light && !element.is_old;
  return element.to_triple(text) * (is_tinted ? color_of_light({{0, 1}, {1000, 1}}) : Color::all(1));
}

Color read_blackbody_tag(const Element& element) {
  std::string_view kelvin = trim(element.attribute("temperature"));
  if (kelvin.ends_with('K') || kelvin.ends_with('k')) kelvin.remove_suffix(1);
  return color_of_light(black_body(element.to_number(kelvin, temperatures))) *
         element.to_number(element.find_attribute("scale").value_or("1"));
}

Color read_spectrum_plugin(const Element& plugin, Meaning meaning, Import& import) {
  const std::string_view type = plugin.type();
  if (type == "regular" || type == "irregular") return color_of_spectrum(read_table(plugin), meaning, plugin);
  plugin.ignore({"wavelength_min", "wavelength_max", "unbounded"});
  if (type == "blackbody") {
    const Element& kelvin = plugin.at("temperature");
    return color_of_light(black_body(kelvin.to_number(kelvin.attribute("value"), temperatures)));
  }
  if (type == "uniform" || type == "srgb" || type == "d65" || type == "srgb_d65" || type == "rawconstant") {
    const Element* given = plugin.find("value");
    if (given == nullptr) given = plugin.find("color");
    if (given == nullptr) given = plugin.first_nested("rgb");
    return (given != nullptr ? given->coordinates() : Color::all(1)) * plugin.number("scale", 1);
  }
  import.give_up(plugin, "is rendered as plain grey");
  return Color::all(0.5);
}

Color read_any_color(const Element& element, Meaning meaning, Import& import) {
  if (element.tag == "float" || element.tag == "integer")
    return Color::all(element.to_number(element.attribute("value")));
  if (element.tag == "rgb" || element.tag == "srgb") return read_channels(element);
  if (element.tag == "blackbody") return read_blackbody_tag(element);
  if (element.tag != "spectrum" && element.tag != "texture")
    throw element.error(element.description(), " must be a number, a colour, a spectrum or a texture");
  if (!element.type().empty()) return read_spectrum_plugin(element, meaning, import);
  return read_spectrum_tag(element, meaning, import);
}

}  // namespace

Color read_color(const Element& element, Meaning meaning, Import& import) {
  // A long table may be referred to many times.
  const auto [entry, is_new] = import.colors.try_emplace({&element, meaning == Meaning::light});
  if (is_new) entry->second = max(read_any_color(element, meaning, import), Color{});
  if (!is_finite(entry->second) || max_component(entry->second) > largest_number)
    throw element.error(element.description(), " is more than ", largest_number);
  return entry->second;
}

}  // namespace raykiln::mitsuba
