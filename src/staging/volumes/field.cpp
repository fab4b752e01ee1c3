#include "staging/volumes/field.h"

#include "core/text.h"

namespace raykiln {
namespace {

bool has_two_signs(const VolumeGrid& grid, const ValueSample& values, GridSubject subject) {
  if (grid.low >= 0 || subject == GridSubject::level_set) return false;
  const auto negative_share = [&](double power) {
    return values.sum([&](double value) { return value < 0 ? std::pow(-value, power) : 0; }) /
           values.sum([&](double value) { return std::pow(std::abs(value), power); });
  };
  if (subject == GridSubject::electrons) return negative_share(2) > 0.01;
  // It has negative peaks like its positive ones, and they are peaks, unlike the air of a CT scan.
  return negative_share(4) > 0.25 && values.quantile(0.1) > grid.low / 2;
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
    return field.subject == GridSubject::map ? std::max(level, magnitudes.quantile(0.997)) : level;
  }
  if (field.subject == GridSubject::electrons) {
    // In a metal, most of the charge would take most of the cell.
    return std::max(values.level_enclosing(0.7, [](double value) { return std::max(value, 0.0); }),
                    values.quantile(0.75));
  }
  if (field.subject == GridSubject::map) {
    // About 1.4 sigma in a crystal's map, and more the more solvent there is round a particle.
    const double solvent = values.quantile(0.5);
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
      values(*grid),
      is_signed(has_two_signs(*grid, values, subject)) {}

bool Field::is_mask() const {
  return grid->low == 0 && values.sum([&](double value) { return double(value != 0 && value != grid->high); }) == 0;
}

double Field::customary_level() const {
  const double low = is_signed ? 0 : grid->low, high = is_signed ? std::max(grid->high, -grid->low) : grid->high;
  const double level = tidied(exact_level(*this), (high - low) / 4);
  // A mask has nothing but its two ends.
  return level > low && level < high ? level : tidied((low + high) / 2, (high - low) / 4);
}

std::array<double, 2> Field::telling_range() const {
  const bool is_peaked = subject == GridSubject::electrons || subject == GridSubject::map;
  double low = is_signed ? 0 : is_peaked ? values.quantile(0.5) : values.quantile(0.01);
  if (low >= grid->high && !is_signed) low = grid->low;
  double high = (is_signed ? values.magnitudes() : values).level_enclosing(0.02, [&](double value) {
    return std::max(value - low, 0.0);
  });
  if (!(high > low)) high = low + std::max(1.0, std::abs(low));
  const double span = high - low;
  high = tidied(high, span);
  return {is_signed ? -high : std::abs(low) < span / 100 ? 0 : tidied(low, span), high};
}

}  // namespace raykiln
