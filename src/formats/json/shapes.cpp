#include "formats/json/shapes.h"

#include "formats/json/triangles.h"
#include "formats/json/words.h"

namespace raykiln {
namespace {

void add_sphere(const Node& node, const MaterialOf& material_of, Scene& scene) {
  node.allow_keys({"type", "name", "visibility", "center", "radius", "material"});
  scene.spheres.push_back({node.at("center").vector(), node.at("radius").number(positive), material_of(node)});
}

void add_quad(const Node& node, const MaterialOf& material_of, Scene& scene) {
  node.allow_keys({"type", "name", "visibility", "corner", "edge_u", "edge_v", "material"});
  scene.quads.push_back(
      {node.at("corner").vector(), node.at("edge_u").vector(), node.at("edge_v").vector(), material_of(node)});
}

void add_disc(const Node& node, const MaterialOf& material_of, Scene& scene) {
  node.allow_keys({"type", "name", "visibility", "center", "normal", "radius", "material"});
  scene.discs.push_back({node.at("center").vector(), node.at("normal").direction(), node.at("radius").number(positive),
                         material_of(node)});
}

void add_cylinder(const Node& node, const MaterialOf& material_of, Scene& scene) {
  node.allow_keys({"type", "name", "visibility", "from", "to", "radius", "ends", "material"});
  const Cylinder cylinder{node.at("from").vector(), node.at("to").vector(), node.at("radius").number(positive),
                          word_or(node, "ends", CylinderEnds::capped), material_of(node)};
  if (length(cylinder.to - cylinder.from) == 0) throw node.at("to").error("is the same point as \"from\"; move one");
  scene.cylinders.push_back(cylinder);
}

constexpr ShapeReader readers_of_shapes[] = {{"sphere", add_sphere},
                                             {"quad", add_quad},
                                             {"disc", add_disc},
                                             {"cylinder", add_cylinder},
                                             {"triangles", add_triangles}};

}  // namespace

std::span<const ShapeReader> shape_readers() { return readers_of_shapes; }

}  // namespace raykiln
