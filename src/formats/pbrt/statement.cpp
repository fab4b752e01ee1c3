#include "formats/pbrt/statement.h"

#include "formats/options/values.h"

namespace raykiln::pbrt {

const Parameter* Statement::find(std::string_view name) const {
  const Parameter* found = nullptr;
  for (const Parameter& parameter : parameters) {
    if (parameter.name != name) continue;
    parameter.is_used = true;
    if (found == nullptr) found = &parameter;
  }
  return found != nullptr || defaults == nullptr ? found : defaults->find(name);
}

std::span<const double> Statement::unchecked_numbers(std::string_view name, size_t group) const {
  const Parameter* parameter = find(name);
  if (parameter == nullptr) return {};
  if (!parameter->strings.empty()) throw error_in(*parameter, "needs numbers");
  if (parameter->numbers.size() % group != 0)
    throw error_in(*parameter, "has ", parameter->numbers.size(), " numbers, which is not a multiple of ", group);
  return parameter->numbers;
}

std::span<const double> Statement::numbers(std::string_view name, size_t group) const {
  const std::span<const double> values = unchecked_numbers(name, group);
  for (const double value : values)
    if (!(std::abs(value) <= largest_number)) throw error_in(*find(name), "has ", value, ", which is out of range");
  return values;
}

double Statement::number(std::string_view name, double fallback) const {
  const std::span<const double> values = numbers(name);
  if (values.size() > 1) throw error_in(*find(name), "needs one number, and has ", values.size());
  return values.empty() ? fallback : values[0];
}

int64_t Statement::integer(std::string_view name, int64_t fallback, int64_t lowest, int64_t highest) const {
  const double value = number(name, double(fallback));
  if (value < double(lowest) || value > double(highest))
    throw error("\"", name, "\" is ", value, ", but must be from ", lowest, " to ", highest);
  return int64_t(value);
}

Vec3 Statement::vector(std::string_view name, Vec3 fallback) const {
  const std::span<const double> values = numbers(name);
  if (values.empty()) return fallback;
  if (values.size() != 3) throw error_in(*find(name), "needs three numbers, and has ", values.size());
  return {values[0], values[1], values[2]};
}

std::string Statement::text(std::string_view name, std::string_view fallback) const {
  const Parameter* parameter = find(name);
  if (parameter == nullptr) return std::string(fallback);
  if (parameter->strings.size() != 1) throw error_in(*parameter, "needs one string");
  return parameter->strings[0];
}

bool Statement::flag(std::string_view name, bool fallback) const {
  const Parameter* parameter = find(name);
  if (parameter == nullptr) return fallback;
  const std::vector<std::string>& words = parameter->strings;
  if (words.size() != 1 || (words[0] != "true" && words[0] != "false"))
    throw error_in(*parameter, "must be true or false");
  return words[0] == "true";
}

void Statement::ignore(std::initializer_list<std::string_view> harmless) const {
  for (const std::string_view name : harmless) find(name);
}

std::string Statement::type() const { return keyword.starts_with("MakeNamed") ? text("type") : names.back(); }

}  // namespace raykiln::pbrt
