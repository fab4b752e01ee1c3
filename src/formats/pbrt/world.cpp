#include "formats/pbrt/world.h"

#include "formats/file_limits.h"
#include "formats/imported/mesh_changes.h"
#include "formats/tangents.h"

namespace raykiln::pbrt {
namespace {

bool is_invertible(const Transform& transform) { return std::isnormal(transform.determinant()); }

// The front of pbrt's triangles is where their normals point, unless ReverseOrientation turns both round.
MeshChanges orientation(bool is_reversed) { return {.faces_follow_normals = true, .flips_faces = is_reversed}; }

void append(Mesh& mesh, const Mesh& more) {
  const auto first = uint32_t(mesh.positions.size());
  for (const auto& [a, b, c] : more.triangles) mesh.triangles.push_back({first + a, first + b, first + c});
  const auto extend = [](auto& list, const auto& tail) { list.insert(list.end(), tail.begin(), tail.end()); };
  extend(mesh.positions, more.positions), extend(mesh.normals, more.normals);
  extend(mesh.uvs[0], more.uvs[0]), extend(mesh.uvs[1], more.uvs[1]);
}

}  // namespace

void World::add_shape(Statement shape, const ShapeState& state) {
  try {
    build(shape, state);
  } catch (const Undefined&) {
    if (reading_.is_v3) throw;
    waiting_.emplace_back(std::move(shape), state);
  }
}

void World::add_object(const Statement& begin) { object_names_.define(begin.names[0], begin, 0); }

void World::add_instance(Statement instance) { instances_.push_back(std::move(instance)); }

void World::build(const Statement& shape, const ShapeState& state) {
  Geometry geometry = read_geometry(reading_, shape);
  if (const auto* mesh = std::get_if<Mesh>(&geometry); mesh != nullptr && mesh->triangles.empty()) return;
  const Statement* light = state.dressing.area_light;
  const bool has_power = light != nullptr && light->number("power", 0) > 0;
  const auto surface = surfaces_.of(shape, state.dressing, has_power ? area_per_light(reading_, shape, geometry) : 0);
  reading_.warn_of_unused_parameters(shape);
  if (!surface) return;
  if (surface->projection || !is_invertible(shape.to_world)) load_linked_mesh(reading_, geometry);

  const auto piece_of = [&]<class Shape>(Shape& own) -> std::optional<Piece> {
    if constexpr (std::is_same_v<Shape, Mesh>) {
      return mesh_piece(std::move(own), shape, state, *surface);
    } else {
      if (surface->projection) reading_.warn(shape, "only meshes take projected textures; this shape uses its UVs");
      Piece piece{std::move(own), {shape.to_world, surface->material, state.is_reversed}};
      // pbrt's v runs upward, and only a sphere's begins at the bottom.
      if (!std::is_same_v<Shape, SpherePart>) piece.placement.uv_transform = {1, 0, 0, 0, -1, 1};
      return piece;
    }
  };
  const std::optional<Piece> piece = std::visit(piece_of, geometry);
  if (piece && state.object != nullptr) objects_[state.object].push_back(*piece);
  if (piece && state.object == nullptr) place(*piece, {});
}

// None if it has joined an earlier mesh.
std::optional<World::Piece> World::mesh_piece(Mesh mesh, const Statement& shape, const ShapeState& state,
                                              const Surface& surface) {
  mesh.material = surface.material;
  change_mesh(mesh, orientation(state.is_reversed));
  if (!surface.has_textures && shape.type() == "curve") mesh.uvs[0].clear();
  if (surface.has_textures && mesh.uvs[0].empty()) add_default_uvs(mesh);
  if (surface.projection) project_uvs(mesh, shape.to_world, *surface.projection);
  Transform to_world = shape.to_world;
  if (!is_invertible(to_world)) {
    for (size_t i = 0; i < mesh.positions.size(); i++) transform_vertex(mesh, i, to_world);
    to_world = {};
  }
  clean_attributes(mesh);
  if (!std::ranges::all_of(mesh.positions, [](Vec3f position) { return is_finite(position); }))
    throw shape.error("the shape is too large");

  std::vector<Mesh>& meshes = reading_.document.scene.meshes;
  if (shape.type() == "curve") {
    if (strands_ && meshes[strands_->mesh].material == mesh.material && strands_->to_world == to_world &&
        strands_->object == state.object) {
      append(meshes[strands_->mesh], mesh);
      return std::nullopt;
    }
    strands_ = {uint32_t(meshes.size()), to_world, state.object};
  }
  meshes.push_back(std::move(mesh));
  return Piece{uint32_t(meshes.size() - 1), {to_world, surface.material}};
}

void World::place(const Piece& piece, const Transform& to_world) {
  Document& document = reading_.document;
  ShapePlacement placement = piece.placement;
  placement.to_world = to_world * placement.to_world;
  const auto add = [&]<class Shape>(const Shape& shape) {
    if constexpr (std::is_same_v<Shape, uint32_t>)
      document.scene.instances.push_back({shape, placement.to_world});
    else if constexpr (std::is_same_v<Shape, PlyLink>)
      document.models.push_back({.file = {*shape.file, &format_named("ply"), document.scene.up, placement.to_world},
                                 .material = placement.material,
                                 .changes = orientation(placement.flips_faces)});
    else if constexpr (!std::is_same_v<Shape, Patch>)
      raykiln::add_shape(document.scene, shape, placement);
    else if (is_invertible(placement.to_world))
      add_patch(document.scene, shape, placement.to_world, placement);
  };
  std::visit(add, piece.shape);
}

void World::finish() {
  for (const auto& [shape, state] : waiting_) build(shape, state);
  const auto pieces_of = [&](const Statement& instance) -> const std::vector<Piece>& {
    if (const Statement* object = object_names_.find(instance.names[0], instance)) return objects_[object];
    throw Undefined(instance, "object", instance.names[0]);
  };
  uint64_t count = 0;
  for (const Statement& instance : instances_)
    if ((count += pieces_of(instance).size()) > file_limits::instances)
      throw instance.error("objects place more than the limit of ", file_limits::instances, " shapes");
  for (const Statement& instance : instances_) {
    if (!is_invertible(instance.to_world)) {
      reading_.warn(instance, "an instance whose transform is flat is left out");
      continue;
    }
    for (const Piece& piece : pieces_of(instance)) place(piece, instance.to_world);
  }
  add_missing_tangents(reading_.document.scene);
}

}  // namespace raykiln::pbrt
