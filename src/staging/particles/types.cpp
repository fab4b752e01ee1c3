#include "staging/particles/types.h"

#include "formats/options/values.h"
#include "staging/particles/elements.h"

namespace raykiln {

const Column* element_column(const ParticleFrame& frame) {
  if (const Column* column = find_column(frame, "element"); column != nullptr && !column->is_numeric()) return column;
  const Column* types = find_column(frame, "type");
  const auto is_element = [](const std::string& label) { return element_style(label).has_value(); };
  return types != nullptr && !types->is_numeric() && std::ranges::all_of(types->labels, is_element) ? types : nullptr;
}

TypeName find_type(const ParticleFrame& frame, const std::vector<std::string>& columns, const std::string& name) {
  std::vector<std::string> known;
  for (const std::string& column_name : columns) {
    const Column* column = find_column(frame, column_name);
    if (column == nullptr) continue;
    const Categories categories(*column);
    if (const auto label = find_label(categories.names(), name)) return {column_name, *label};
    known.insert(known.end(), categories.names().begin(), categories.names().end());
  }
  throw BadValue(
      concat("no particle has the type or element \"", name, "\"; ", suggest(name, {known.begin(), known.end()})));
}

}  // namespace raykiln
