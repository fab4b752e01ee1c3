#include "formats/json/object_writer.h"

#include "formats/file_limits.h"
#include "formats/json/words.h"

namespace raykiln::written {
namespace {

Json shape(const Sphere& s) { return {{"type", "sphere"}, {"center", value(s.center)}, {"radius", value(s.radius)}}; }

Json shape(const Quad& q) {
  return {{"type", "quad"}, {"corner", value(q.corner)}, {"edge_u", value(q.edge_u)}, {"edge_v", value(q.edge_v)}};
}

Json shape(const Disc& d) {
  return {{"type", "disc"}, {"center", value(d.center)}, {"normal", value(d.normal)}, {"radius", value(d.radius)}};
}

Json shape(const Cylinder& c) {
  return {{"type", "cylinder"},
          {"from", value(c.from)},
          {"to", value(c.to)},
          {"radius", value(c.radius)},
          {"ends", word_for(c.ends)}};
}

void check_length(size_t count, std::string_view what) {
  if (count > file_limits::json_items)
    throw BadValue(concat("it has ", count, " ", what, ", and a JSON scene's lists hold ", file_limits::json_items));
}

template <class Item>
void set_list(Json& object, const char* key, const std::vector<Item>& items) {
  check_length(items.size(), concat(key, " in one mesh"));
  if (items.empty()) return;
  Json& list = object[key];
  for (const Item& item : items) list.push_back(value(item));
}

Json triangles(const Mesh& mesh, const std::vector<const Instance*>& instances, const std::vector<std::string>& names) {
  check_length(instances.size(), "instances of one mesh");
  Json object{{"type", "triangles"}, {"material", names[mesh.material]}}, placements;
  for (const Instance* instance : instances) {
    Json& placement = placements.emplace_back(Json::object());
    set_unless(placement, "transform", instance->transform, {});
    if (instance->material.value_or(mesh.material) != mesh.material) placement["material"] = names[*instance->material];
  }
  if (placements.size() == 1 && !placements[0].contains("material"))
    object.update(placements[0]);
  else
    object["instances"] = std::move(placements);
  set_list(object, "positions", mesh.positions);
  set_list(object, "normals", mesh.normals);
  set_list(object, "tangents", mesh.tangents);
  set_list(object, "uvs", mesh.uvs[0]);
  set_list(object, "second_uvs", mesh.uvs[1]);
  set_list(object, "colors", mesh.colors);
  set_list(object, "indices", mesh.triangles);
  return object;
}

Json model(const PlacedModel& placed, const std::vector<std::string>& names) {
  const PlacedFile& file = placed.file;
  Json object{{"type", "mesh"}, {"file", path_text(file.name)}};
  if (file.format != nullptr && file.format != detect_format(file.name)) object["format"] = file.format->name;
  if (file.up) object["up"] = *file.up == UpAxis::y ? "y" : "z";
  if (placed.material) object["material"] = names[*placed.material];
  set_unless(object, "transform", file.transform, {});
  if (placed.changes.part) object["part"] = *placed.changes.part;
  if (placed.changes.shading != Shading::as_given) object["shading"] = word_for(placed.changes.shading);
  for (const auto& [key, member] : mesh_switches)
    if (placed.changes.*member) object[std::string(key)] = true;
  return object;
}

}  // namespace

Json objects(const Document& document, const std::vector<std::string>& names) {
  const Scene& scene = document.scene;
  Json list = Json::array();
  const auto add = [&](const auto& given) { list.emplace_back(shape(given))["material"] = names[given.material]; };
  std::ranges::for_each(scene.spheres, add);
  std::ranges::for_each(scene.quads, add);
  for_each_general_shape(scene, add);

  std::vector<std::vector<const Instance*>> instances(scene.meshes.size());
  for (const Instance& instance : scene.instances) instances[instance.mesh].push_back(&instance);
  for (size_t i = 0; i < scene.meshes.size(); i++)
    if (!instances[i].empty() && !scene.meshes[i].triangles.empty())
      list.push_back(triangles(scene.meshes[i], instances[i], names));

  for (const PlacedModel& placed : document.models) list.push_back(model(placed, names));
  check_length(list.size(), "objects");
  return list;
}

}  // namespace raykiln::written
