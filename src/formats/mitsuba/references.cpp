#include "formats/mitsuba/references.h"

#include <map>

#include "formats/text/word_reader.h"

namespace raykiln::mitsuba {
namespace {

using Ids = std::map<std::string_view, const Element*>;

const Element& element_named(const Ids& ids, const Element& user) {
  const std::string_view id = user.attribute("id");
  if (const auto found = ids.find(id); found != ids.end()) return *found->second;
  throw user.error("nothing has the id ", quoted_word(id));
}

void declare(Ids& ids, std::string_view id, const Element& meaning, const Element& declaration) {
  const auto [entry, is_new] = ids.try_emplace(id, &meaning);
  if (!is_new)
    throw declaration.error("the id ", quoted_word(id), " is taken, by line ", entry->second->line, " of ",
                            entry->second->file->string());
}

void collect_ids(const Element& element, Ids& ids) {
  if (element.tag == "alias") {
    element.is_read = true;
    declare(ids, element.attribute("as"), element_named(ids, element), element);
  } else if (const auto id = element.find_attribute("id"); id && element.tag != "ref") {
    declare(ids, *id, element, element);
  }
  for (const Element& child : element.children) collect_ids(child, ids);
}

void link_to_ids(Element& element, const Ids& ids) {
  if (element.tag == "ref") element.target = &element_named(ids, element);
  for (Element& child : element.children) link_to_ids(child, ids);
}

}  // namespace

void link_references(Element& scene) {
  Ids ids;
  for (const Element& child : scene.children) collect_ids(child, ids);
  link_to_ids(scene, ids);
}

}  // namespace raykiln::mitsuba
