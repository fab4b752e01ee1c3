#include "formats/mitsuba/element.h"

#include "formats/text/word_reader.h"

namespace raykiln::mitsuba {

std::vector<std::string_view> words_of(std::string_view list) {
  constexpr std::string_view separators = ", \t\n";
  std::vector<std::string_view> words;
  for (size_t start = list.find_first_not_of(separators); start != std::string_view::npos;) {
    const size_t end = list.find_first_of(separators, start);
    words.push_back(list.substr(start, end - start));
    start = list.find_first_not_of(separators, end);
  }
  return words;
}

std::string Element::description() const {
  if (!type().empty()) return concat("the ", tag, " ", quoted_word(type()));
  return name().empty() ? concat("<", tag, ">") : quoted_word(name());
}

std::optional<std::string_view> Element::find_attribute(std::string_view key) const {
  for (const auto& [own_key, value] : attributes)
    if (own_key == key) return value;
  return std::nullopt;
}

std::string_view Element::attribute(std::string_view key) const {
  if (const auto value = find_attribute(key)) return *value;
  throw error(description(), " needs the attribute \"", key, "\"");
}

double Element::to_number(std::string_view text, Range range) const {
  const auto value = parse_number(text);
  if (!value) throw error(description(), ": ", quoted_word(text), " is not a finite number");
  try {
    return check_range(*value, range);
  } catch (const BadValue& fault) {
    throw error(description(), " ", fault.what());
  }
}

std::vector<double> Element::to_numbers(std::string_view list) const {
  std::vector<double> numbers;
  for (const std::string_view text : words_of(list)) numbers.push_back(to_number(text));
  return numbers;
}

Vec3 Element::to_triple(std::string_view list) const {
  const std::vector<double> numbers = to_numbers(list);
  if (numbers.size() == 1) return Vec3::all(numbers[0]);
  if (numbers.size() != 3) throw error(description(), " needs one number or three, not ", numbers.size());
  return {numbers[0], numbers[1], numbers[2]};
}

Vec3 Element::coordinates(double missing) const {
  if (const auto value = find_attribute("value")) return to_triple(*value);
  const auto along = [&](std::string_view axis) {
    const std::string_view text = find_attribute(axis).value_or("");
    return text.empty() ? missing : to_number(text);
  };
  return {along("x"), along("y"), along("z")};
}

const Element* Element::find(std::string_view parameter) const {
  const Element* found = nullptr;
  for (const Element& child : children) {
    if (child.name() != parameter) continue;
    found = &child.resolved();
    child.is_read = found->is_read = true;
  }
  return found;
}

const Element& Element::at(std::string_view parameter) const {
  if (const Element* found = find(parameter)) return *found;
  throw error(description(), " needs the parameter \"", parameter, "\"");
}

std::vector<const Element*> Element::nested(std::string_view kind) const {
  std::vector<const Element*> found;
  for (const Element& child : children) {
    if (child.resolved().tag != kind) continue;
    found.push_back(&child.resolved());
    child.is_read = found.back()->is_read = true;
  }
  return found;
}

const Element* Element::first_nested(std::string_view kind) const {
  const auto child = std::ranges::find(
      children, kind, [](const Element& e) -> auto& { return e.resolved().tag; });
  if (child == children.end()) return nullptr;
  child->is_read = child->resolved().is_read = true;
  return &child->resolved();
}

double Element::number(std::string_view parameter, double fallback, Range range) const {
  const Element* given = find(parameter);
  return given != nullptr ? given->to_number(given->attribute("value"), range) : fallback;
}

bool Element::boolean(std::string_view parameter, bool fallback) const {
  const std::string text = word(parameter, fallback ? "true" : "false");
  if (text != "true" && text != "false")
    throw at(parameter).error("\"", parameter, "\" must be true or false, not ", quoted_word(text));
  return text == "true";
}

std::string Element::word(std::string_view parameter, std::string_view fallback) const {
  const Element* given = find(parameter);
  return lower_case(given != nullptr ? trim(given->attribute("value")) : fallback);
}

void Element::ignore(std::initializer_list<std::string_view> parameters) const {
  for (const std::string_view parameter : parameters)
    if (const Element* given = find(parameter)) given->ignore_the_rest();
}

void Element::ignore_the_rest() const {
  for (const Element& child : children) {
    child.is_read = true;
    child.ignore_the_rest();
  }
}

}  // namespace raykiln::mitsuba
