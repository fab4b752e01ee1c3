#include "formats/vox/graph.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/text.h"

namespace raykiln::vox {
namespace {

constexpr size_t deepest = 1000, most_visits = 1 << 20;

// Two bits for the column of each of the first two rows' one entry, and then a sign for each row.
Transform rotation_from(const Chunk& chunk, double code) {
  const int bits = code >= 0 && code < 128 ? int(code) : 0, first = bits & 3, second = bits >> 2 & 3;
  if (first == second || first == 3 || second == 3) throw chunk.error("_r is ", code, ", which is not a rotation");
  const int column_of_row[] = {first, second, 3 - first - second};
  Vec3 columns[3];
  for (int row = 0; row < 3; row++) columns[column_of_row[row]][row] = (bits >> (4 + row) & 1) != 0 ? -1 : 1;
  return {columns[0], columns[1], columns[2], {}};
}

Transform transform_from(const Chunk& chunk, const Dictionary& frame) {
  constexpr int unturned = 4;
  Transform transform = rotation_from(chunk, chunk.value(frame, "_r", unturned));
  if (const auto text = frame.find("_t"); text != frame.end()) {
    auto words = split(trim(text->second), ' ');
    std::erase(words, "");
    for (int axis = 0; axis < 3; axis++) {
      const auto offset = words.size() >= 3 ? parse_integer(words[axis]) : std::nullopt;
      if (!offset || !std::in_range<int32_t>(*offset)) throw chunk.error("_t is not three whole numbers");
      transform.origin[axis] = double(*offset);
    }
  }
  return transform;
}

}  // namespace

Graph::Node& Graph::read_node(Chunk& chunk) {
  const auto [found, is_new] = nodes_.try_emplace(chunk.number());
  if (!is_new) throw chunk.error("there is a node ", found->first, " already");
  found->second.hidden = chunk.value(chunk.dictionary(), "_hidden", 0) != 0;
  return found->second;
}

void Graph::read_transform(Chunk& chunk) {
  Node& node = read_node(chunk);
  node.children = {chunk.number()};
  chunk.number();  // reserved
  node.layer = chunk.number();
  double earliest = infinity;
  for (auto count = chunk.number<uint32_t>(); count > 0; count--) {
    const Dictionary frame = chunk.dictionary();
    if (const double time = chunk.value(frame, "_f", 0); time < earliest)
      earliest = time, node.transform = transform_from(chunk, frame);
  }
}

void Graph::read_group(Chunk& chunk) {
  Node& node = read_node(chunk);
  for (auto count = chunk.number<uint32_t>(); count > 0; count--) node.children.push_back(chunk.number());
}

void Graph::read_shape(Chunk& chunk) {
  Node& node = read_node(chunk);
  double earliest = infinity;
  for (auto count = chunk.number<uint32_t>(); count > 0; count--) {
    const auto model = chunk.number<uint32_t>();
    if (const double time = chunk.value(chunk.dictionary(), "_f", 0); time < earliest)
      earliest = time, node.models = {model};
  }
}

void Graph::read_layer(Chunk& chunk) {
  const int32_t layer = chunk.number();
  if (chunk.value(chunk.dictionary(), "_hidden", 0) != 0 && layer >= 0) hidden_layers_.insert(layer);
}

std::vector<Placement> Graph::placements(const std::string& file) const {
  std::vector<Placement> placed;
  std::vector<int32_t> ancestors;
  size_t visits = 0;
  const std::function<void(int32_t, const Transform&)> visit = [&](int32_t id, const Transform& above) {
    const auto found = nodes_.find(id);
    if (found == nodes_.end()) throw input_error(file, ": the scene graph refers to node ", id, ", which is missing");
    if (std::ranges::find(ancestors, id) != ancestors.end())
      throw input_error(file, ": node ", id, " of the scene graph contains itself");
    if (ancestors.size() == deepest) throw input_error(file, ": the scene graph is more than ", deepest, " nodes deep");
    if (++visits > most_visits)
      throw input_error(file, ": the scene graph unfolds to more than ", most_visits, " nodes");
    const Node& node = found->second;
    if (node.hidden || hidden_layers_.contains(node.layer)) return;

    const Transform transform = above * node.transform;
    for (const uint32_t model : node.models) placed.push_back({model, transform});
    ancestors.push_back(id);
    for (const int32_t child : node.children) visit(child, transform);
    ancestors.pop_back();
  };
  visit(nodes_.begin()->first, {});
  return placed;
}

}  // namespace raykiln::vox
