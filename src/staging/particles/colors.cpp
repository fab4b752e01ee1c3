#include "staging/particles/colors.h"

#include "formats/file_pattern.h"
#include "formats/options/values.h"
#include "staging/particles/elements.h"

namespace raykiln {
namespace {

bool has_channels(const ParticleFrame& frame) {
  return std::ranges::all_of(channel_names, [&](std::string_view name) { return has_numbers(frame, name); });
}

// The column of --color-by, if it holds kinds rather than amounts. Numbered types and molecules do, unless a map is
// asked for.
const Column* chosen_categories(const ParticleSettings& settings, const ParticleFrame& frame) {
  const Column* column = settings.color_by ? find_column(frame, *settings.color_by) : nullptr;
  if (column == nullptr || !column->is_numeric()) return column;
  const bool numbers_kinds = std::ranges::count(std::array{"type", "mol", "molecule", "chain"}, column->name) > 0;
  return numbers_kinds && !settings.colormap && !settings.color_range ? column : nullptr;
}

std::vector<std::string> sorted(std::vector<std::string> labels) {
  std::sort(labels.begin(), labels.end(), in_numeric_order);
  return labels;
}

std::vector<std::string> labels_shown(const Categories& categories, size_t count, const Mask& shown) {
  std::vector<bool> is_seen(categories.names().size());
  for (size_t i = 0; i < count; i++)
    if (is_shown(shown, i)) is_seen[categories[i]] = true;
  std::vector<std::string> labels;
  for (size_t i = 0; i < is_seen.size(); i++)
    if (is_seen[i]) labels.push_back(categories.names()[i]);
  return labels;
}

std::optional<Srgb> structure_color(std::string_view label) {
  if (label == "helix") return srgb_from_hex(0xd9484a);
  if (label == "sheet") return srgb_from_hex(0xedbd3f);
  if (label == "nucleic") return srgb_from_hex(0xee8f35);
  if (label == "base") return srgb_from_hex(0x4f8fd6);
  return label == "coil" ? std::optional(srgb_from_hex(0xb4bcc4)) : std::nullopt;
}

}  // namespace

std::vector<std::string> type_columns(const ParticleSettings& settings, const ParticleFrame& frame) {
  std::vector<std::string> columns{"element", "type"};
  if (const Column* chosen = chosen_categories(settings, frame))
    std::erase(columns, chosen->name), columns.insert(columns.begin(), chosen->name);
  return columns;
}

ColorRule::ColorRule(const ParticleSettings& settings, const ParticleFrame& frame, const Mask& shown)
    : colormap_(settings.colormap.value_or("viridis")) {
  const Column* chosen = chosen_categories(settings, frame);
  for (const auto& [name, color] : settings.color.types) {
    const TypeName type = find_type(frame, type_columns(settings, frame), name);
    of_types_[type.column][type.label] = srgb_from_linear(color);
  }

  if (chosen != nullptr) {
    use_categories(*chosen, frame, shown);
  } else if (settings.color_by) {
    use_numbers(settings, Numbers(frame, *settings.color_by), shown);
  } else if (settings.color.all) {
    source_ = Source::uniform;
    uniform_ = srgb_from_linear(*settings.color.all);
  } else if (has_channels(frame)) {
    source_ = Source::channels;
  } else if (const Column* elements = element_column(frame)) {
    use_categories(*elements, frame, shown);
  } else if (const Column* types = find_column(frame, "type")) {
    use_categories(*types, frame, shown);
  }
}

void ColorRule::use_categories(const Column& column, const ParticleFrame& frame, const Mask& shown) {
  source_ = Source::categories;
  column_ = column.name;
  are_elements_ = &column == element_column(frame);
  const Categories categories(column);
  for (const std::string& label : sorted(categories.names())) ranks_.emplace(label, ranks_.size() + 1);

  const std::vector<std::string> labels = sorted(labels_shown(categories, frame.positions.size(), shown));
  legend_ = Legend{.title = column_, .omitted = labels.size() - std::min(labels.size(), Legend::most_swatches)};
  for (size_t i = 0; i + legend_->omitted < labels.size(); i++)
    legend_->swatches.emplace_back(labels[i], color_of(labels[i]));
}

void ColorRule::use_numbers(const ParticleSettings& settings, const Numbers& numbers, const Mask& shown) {
  source_ = Source::numbers;
  column_ = *settings.color_by;
  const auto range_of = [&](const Numbers& source) {
    return settings.color_range ? Interval{(*settings.color_range)[0], (*settings.color_range)[1]}
                                : source.range(shown);
  };
  range_ = range_of(numbers.rounded());
  needs_details_ = range_.highest - range_.lowest < std::abs(range_.highest) / 1024;
  if (needs_details_) range_ = range_of(numbers);
  if (range_.empty()) throw BadValue(concat("the column \"", column_, "\" has no finite number; give --color-range"));
  legend_ = bar_legend(column_, colormap_, range_);
}

Srgb ColorRule::color_of(const std::string& label) const {
  if (const auto given = of_types_.find(column_); given != of_types_.end() && given->second.contains(label))
    return given->second.at(label);
  if (const auto style = are_elements_ ? element_style(label) : std::nullopt) return style->color;
  if (const auto color = column_ == "structure" ? structure_color(label) : std::nullopt) return *color;
  // Type 2 has the same colour in every file, and a label that turns up later has the same in every frame.
  if (const auto number = parse_integer(label); number && *number >= 0) return category_color(*number);
  if (const auto rank = ranks_.find(label); rank != ranks_.end()) return category_color(rank->second);
  uint16_t hash = 0;
  for (const char letter : label) hash = uint16_t(hash * 31 + uint8_t(letter));
  return category_color(ranks_.size() + 1 + hash);
}

Colors::Colors(const ColorRule& rule, const ParticleFrame& frame) : rule_(rule), overrides_(rule.of_types_, frame) {
  using enum ColorRule::Source;
  if (rule.source_ == numbers) {
    const Numbers column(frame, rule.column_);
    numbers_.push_back(rule.needs_details_ ? column : column.rounded());
  }
  if (rule.source_ == channels && has_channels(frame))
    for (const std::string_view name : channel_names) numbers_.emplace_back(frame, name);
  if (const Column* column = rule.source_ == categories ? find_column(frame, rule.column_) : nullptr)
    categories_.emplace(*column, [&](const std::string& label) { return rule.color_of(label); });
}

}  // namespace raykiln
