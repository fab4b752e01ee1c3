#include "formats/mitsuba/definitions.h"

#include "formats/mitsuba/scene_limits.h"
#include "formats/text/word_reader.h"

namespace raykiln::mitsuba {

Definitions::Definitions(const std::vector<std::string>& given) {
  for (const std::string& text : given) {
    const size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos) throw usage_error("-D ", text, ": write it as NAME=VALUE");
    by_name_[text.substr(0, equals)].value = text.substr(equals + 1);
  }
}

void Definitions::add_default(const Element& element) {
  const std::string_view name = element.attribute("name"), value = element.attribute("value");
  if (name.empty() || name.size() > limits::name_bytes || value.size() > limits::value_bytes)
    throw element.error("a <default> needs a name of 1 to ", limits::name_bytes, " bytes, and a value of at most ",
                        limits::value_bytes);
  by_name_.try_emplace(std::string(name), Definition{std::string(value)}).first->second.is_known = true;
}

const std::string& Definitions::take(std::string_view& text, const Element& user) {
  // Nothing ends a name, so the longest that fits is meant.
  const std::string_view word = text.substr(0, limits::name_bytes).substr(0, text.find_first_of("$, "));
  for (size_t size = word.size(); size > 0; size--) {
    const auto found = by_name_.find(word.substr(0, size));
    if (found == by_name_.end()) continue;
    text.remove_prefix(size);
    found->second.is_known = true;
    return found->second.value;
  }
  throw user.error(quoted_word(concat("$", word)), " has no value; give it one with -D NAME=VALUE or a <default>");
}

void Definitions::refuse_unknown(const std::filesystem::path& scene) const {
  std::vector<std::string_view> known;
  for (const auto& [name, definition] : by_name_)
    if (definition.is_known) known.push_back(name);
  for (const auto& [name, definition] : by_name_)
    if (!definition.is_known)
      throw usage_error("-D ", name, ": ", scene.string(), " has no $", name, "; ", suggest(name, known));
}

}  // namespace raykiln::mitsuba
