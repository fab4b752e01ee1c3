#include "formats/mitsuba/phases.h"

#include "formats/mitsuba/scene_limits.h"

namespace raykiln::mitsuba {
namespace {

// The table is linear in the cosine, from backward to forward.
double tabulated_mean_cosine(const Element& phase) {
  const std::vector<double> values = phase.to_numbers(phase.at("values").attribute("value"));
  double sum = 0, moment = 0;
  for (size_t i = 0; i + 1 < values.size(); i++) {
    const double step = 2 / double(values.size() - 1), from = double(i) * step - 1;
    sum += (values[i] + values[i + 1]) / 2;
    moment += from * (values[i] + values[i + 1]) / 2 + step * (values[i] + 2 * values[i + 1]) / 6;
  }
  if (!(sum > 0)) throw phase.error(phase.description(), " needs two values or more, with a sum above 0");
  return moment / sum;
}

std::vector<double> phase_weights(const Element& phase) {
  if (phase.type() == "mixturephase") return phase.to_numbers(replace_all(phase.word("weights", ""), ";", " "));
  const Element* given = phase.find("weight");
  const double second = given != nullptr && given->tag == "float" ? phase.number("weight", 0, zero_to_one) : 0.5;
  return {1 - second, second};
}

double mean_cosine(const Element& phase, size_t& count) {
  if (++count > limits::nested_plugins)
    throw phase.error("a phase function refers to itself, or has more than ", limits::nested_plugins, " parts");
  const std::string_view type = phase.attribute("type");
  if (type == "hg") return phase.number("g", 0.8, {-1, 1});
  if (type == "tabphase") return tabulated_mean_cosine(phase);
  // The others, such as Rayleigh's and those of flakes, scatter about as much backward as forward.
  if (type != "blendphase" && type != "mixturephase") return 0;
  const std::vector<const Element*> parts = phase.nested("phase");
  const std::vector<double> weights = phase_weights(phase);
  if (parts.size() != weights.size()) throw phase.error(phase.description(), " needs ", weights.size(), " phases");
  double sum = 0;
  for (size_t i = 0; i < parts.size(); i++) sum += weights[i] * mean_cosine(*parts[i], count);
  return sum;
}

}  // namespace

double anisotropy_of(const Element& medium, Import& import) {
  const Element* phase = medium.first_nested("phase");
  if (phase == nullptr) return 0;
  size_t count = 0;
  const double cosine = mean_cosine(*phase, count);
  if (phase->type() != "hg" && phase->type() != "isotropic")
    import.give_up(*phase, "is rendered as \"hg\" of the same mean cosine");
  return cosine;
}

}  // namespace raykiln::mitsuba
