// Gathers shapes, objects and their instances into the document.
#pragma once

#include "formats/pbrt/shapes.h"
#include "formats/pbrt/surfaces.h"

namespace raykiln::pbrt {

struct ShapeState {
  Dressing dressing;
  bool is_reversed = false;
  const Statement* object = nullptr;  // the ObjectBegin that it stands in
};

class World {
 public:
  World(Reading& reading, Images& images, Media& media) : reading_(reading), surfaces_(reading, images, media) {}

  void add_shape(Statement shape, const ShapeState& state);
  void add_object(const Statement& begin);
  void add_instance(Statement instance);
  // Adds what had to wait for a definition.
  void finish();

 private:
  struct Piece {
    // The number is an index into the scene's meshes.
    std::variant<uint32_t, PlyLink, SpherePart, DiscPart, TubePart, Patch> shape;
    ShapePlacement placement;
  };
  // Hair comes as millions of statements, which share a mesh for as long as nothing else differs.
  struct Strands {
    uint32_t mesh = 0;
    Transform to_world;
    const Statement* object = nullptr;
  };

  void build(const Statement& shape, const ShapeState& state);
  std::optional<Piece> mesh_piece(Mesh mesh, const Statement& shape, const ShapeState& state, const Surface& surface);
  void place(const Piece& piece, const Transform& to_world);

  Reading& reading_;
  Surfaces surfaces_;
  Definitions object_names_;
  std::map<const Statement*, std::vector<Piece>> objects_;
  std::vector<Statement> instances_;
  std::vector<std::pair<Statement, ShapeState>> waiting_;
  std::optional<Strands> strands_;
};

}  // namespace raykiln::pbrt
