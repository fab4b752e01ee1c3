#include "formats/pbrt/definitions.h"

#include "formats/text/word_reader.h"

namespace raykiln::pbrt {

Undefined::Undefined(const Statement& user, std::string_view kind, std::string_view name)
    : Error(user.error("no ", kind, " is named ", quoted_word(name))) {}

void Definitions::define(const std::string& name, const Statement& definition, size_t depth) {
  History& history = histories_[name];
  if (!history.empty()) hidden_.push_back({&history, history.rbegin()->second, depth});
  history[definition.order] = &definition;
}

void Definitions::close_blocks(const Statement& end, size_t depth) {
  for (; !hidden_.empty() && hidden_.back().depth > depth; hidden_.pop_back())
    (*hidden_.back().history)[end.order] = hidden_.back().definition;
}

const Statement* Definitions::find(const std::string& name, const Statement& user) const {
  const auto found = histories_.find(name);
  if (found == histories_.end()) return nullptr;
  const auto later = found->second.lower_bound(user.order);
  return (later == found->second.begin() ? later : std::prev(later))->second;
}

}  // namespace raykiln::pbrt
