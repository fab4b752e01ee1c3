#include "staging/volumes/field.h"

#include "core/text.h"

namespace raykiln {
namespace {

ValueSample sample_of(const VolumeGrid& grid, GridSubject subject) {
  const ValueSample values(grid);
  return subject == GridSubject::electrons || subject == GridSubject::level_set ? values : values.without_artefacts();
}

bool has_two_signs(const VolumeGrid& grid, const ValueSample& values, GridSubject subject) {
  if (grid.low >= 0 || subject == GridSubject::level_set) return false;
  const auto negative_share = [&](double power) {
    return values.sum([&](double value) { return value < 0 ? std::pow(-value, power) : 0; }) /
           values.sum([&](double value) { return std::pow(std::abs(value), power); });
  };
  // The nuclei's peaks have nearly all the squares of an electrostatic potential.
  if (subject == GridSubject::electrons) return negative_share(2) > 0.01 || negative_share(1) > 0.05;
  // It has negative peaks like its positive ones, and they are peaks, unlike the air of a CT scan.
  return negative_share(4) > 0.25 && values.quantile(0.1) > values.quantile(0) / 2;
}

// To two digits of the number, or of the span if that is less, so that it can be typed again.
double tidied(double number, double span) {
  const double size = std::min(std::abs(number), span);
  if (!(size > 0)) return number;
  const double step = std::pow(10.0, std::floor(std::log10(size)) - 1);
  return parse_number(concat(std::round(number / step) * step)).value_or(number);
}

double exact_level(const Field& field) {
  const ValueSample& values = field.values;
  if (field.is_signed) {
    // The squares of an orbital are its probability. Those of a difference map are mostly noise, up to three sigma.
    const ValueSample magnitudes = values.magnitudes();
    const double level = magnitudes.level_enclosing(2.0 / 3, square<double>);
    if (field.subject == GridSubject::map) return std::max(level, magnitudes.quantile(0.997));
    return std::min(level, 0.6 * std::min(field.grid->high, -field.grid->low));
  }
  if (field.subject == GridSubject::electrons) {
    // A heavy atom's charge is mostly in its core, which its ball hides. In a metal, most of it takes most of the cell.
    constexpr double room_of_an_atom = 3;  // in cubic ångströms
    const double room =
        std::abs(field.grid->from_cells.determinant()) * double(CellRange{{}, field.grid->size}.count());
    const double round_atoms =
        field.atom_count > 0 ? values.quantile(1 - room_of_an_atom * double(field.atom_count) / room) : infinity;
    const double round_charge = values.level_enclosing(0.7, [](double value) { return std::max(value, 0.0); });
    return std::max(std::min(round_charge, round_atoms), values.quantile(0.75));
  }
  if (field.subject == GridSubject::map) {
    // About 1.4 sigma in a crystal's map, and more the more solvent there is round a particle. In a raw tomogram, the
    // particle is the darker.
    const double solvent = values.quantile(0.5);
    const auto peaks = [&](double sign) {
      return values.sum([&](double value) { return std::pow(std::max(sign * (value - solvent), 0.0), 4); });
    };
    if (peaks(-1) > 4 * peaks(1))
      return values.level_enclosing(0.4, [&](double value) { return square(std::min(value - solvent, 0.0)); });
    return values.level_enclosing(0.6, [&](double value) { return square(std::max(value - solvent, 0.0)); });
  }
  const auto [background, object] = values.class_means();
  return (background + object) / 2;
}

}  // namespace

Field::Field(SharedGrid shown, const VolumeFrame& frame)
    : grid(std::move(shown)),
      subject(frame.subject),
      surface_level(frame.surface_level),
      atom_count(frame.atoms ? frame.atoms->positions.size() : 0),
      values(sample_of(*grid, subject)),
      is_signed(has_two_signs(*grid, values, subject)) {}

std::optional<double> Field::least_label() const {
  constexpr size_t most_labels = 128, most_in_a_row = 16;
  const std::vector<double> labels = values.distinct_values(most_labels);
  if (labels.size() < 2 || labels[0] != 0 || grid->low < 0) return std::nullopt;
  // A dim scan has few values too, but they follow each other.
  const bool are_labels = subject == GridSubject::scan &&
                          std::ranges::all_of(labels, [](double label) { return label == std::round(label); }) &&
                          (labels.size() <= most_in_a_row || labels.back() > 4 * double(labels.size()));
  return labels.size() == 2 || are_labels ? std::optional(labels[1]) : std::nullopt;
}

// Among electrons, even a slight dip below 0 is a place of its own.
bool Field::is_below_background(double level) const {
  if (subject == GridSubject::level_set) return false;
  if (is_signed || subject == GridSubject::electrons) return level < 0;
  return (level < 0 || subject == GridSubject::map) && level < values.quantile(0.5);
}

double Field::customary_level() const {
  const double low = is_signed ? 0 : grid->low, high = is_signed ? std::max(grid->high, -grid->low) : grid->high;
  if (const std::optional<double> label = least_label()) return tidied(*label / 2, *label / 4);
  if (low == 0 && high == 0) return 1;  // later frames may have something
  const double level = tidied(exact_level(*this), (high - low) / 4);
  return level > low && level < high ? level : tidied((low + high) / 2, (high - low) / 4);
}

std::array<double, 2> Field::telling_range() const {
  const bool is_peaked = subject == GridSubject::electrons || subject == GridSubject::map;
  double low = is_signed ? 0 : is_peaked ? values.quantile(0.5) : values.quantile(0.01);
  if (low >= grid->high && !is_signed) low = grid->low;
  double high = (is_signed ? values.magnitudes() : values).level_enclosing(0.02, [&](double value) {
    return std::max(value - low, 0.0);
  });
  // The cusps at the nuclei would take up the whole range.
  if (subject == GridSubject::electrons) high = std::min(high, low + 4 * (exact_level(*this) - low));
  if (!(high > low)) high = low + std::max(1.0, std::abs(low));
  const double span = high - low;
  high = tidied(high, span);
  return {is_signed ? -high : std::abs(low) < span / 100 ? 0 : tidied(low, span), high};
}

}  // namespace raykiln
