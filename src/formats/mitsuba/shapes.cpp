#include "formats/mitsuba/shapes.h"

#include <variant>

#include "formats/imported/shapes.h"
#include "formats/mitsuba/materials.h"
#include "formats/mitsuba/scene_limits.h"
#include "formats/mitsuba/transforms.h"

namespace raykiln::mitsuba {
namespace {

struct MeshFile {
  std::filesystem::path name;
  const FileFormat* format = nullptr;
  MeshChanges changes;
};

// A shape in the coordinates of its group.
struct Piece {
  std::variant<Rectangle, SpherePart, DiscPart, TubePart, MeshFile> geometry;
  ShapePlacement placement;
  const Element* source = nullptr;
};

// The directions of u and v on each face. Its normal is v x u.
constexpr std::pair<Vec3, Vec3> cube_faces[] = {{{0, 0, 1}, {1, 0, 0}},  {{-1, 0, 0}, {0, 0, -1}},
                                                {{0, 1, 0}, {0, 0, -1}}, {{0, 1, 0}, {1, 0, 0}},
                                                {{0, 1, 0}, {0, 0, 1}},  {{0, -1, 0}, {1, 0, 0}}};

Vec3 point_of(const Element& shape, std::string_view parameter, Vec3 fallback) {
  const Element* given = shape.find(parameter);
  return given != nullptr ? given->coordinates() : fallback;
}

class ShapeReader {
 public:
  ShapeReader(Import& import, Media& media) : import_(import), media_(media), materials_(import, media) {}

  void read(const Element& scene) {
    std::vector<std::pair<const std::vector<Piece>*, Transform>> instances;
    std::vector<Piece> loose;
    size_t count = 0;
    for (const Element* shape : members_of(scene)) {
      if (shape->type() == "instance") {
        instances.emplace_back(&group_of(*shape), transform_of(*shape));
        count += instances.back().first->size();
      } else if (shape->type() == "shapegroup") {
        shape->is_read = false;  // until it has an instance
      } else {
        add_pieces(*shape, {}, loose);
      }
      if (count + loose.size() > limits::placed_shapes)
        throw shape->error("with its instances, the scene has more than ", limits::placed_shapes, " shapes");
    }
    for (const Piece& piece : loose) place(piece, {});
    for (const auto& [group, transform] : instances)
      for (const Piece& piece : *group) place(piece, transform);
  }

 private:
  // Those that a `merge` holds count as its parent's.
  static std::vector<const Element*> members_of(const Element& parent) {
    std::vector<const Element*> members;
    for (const Element* shape : parent.nested("shape")) {
      const std::vector<const Element*> parts = shape->type() == "merge" ? shape->nested("shape") : std::vector{shape};
      members.insert(members.end(), parts.begin(), parts.end());
      if (members.size() > limits::placed_shapes)
        throw shape->error("the scene has more than ", limits::placed_shapes, " shapes");
    }
    return members;
  }

  const std::vector<Piece>& group_of(const Element& instance) {
    const Element* group = instance.first_nested("shape");
    if (group == nullptr || group->type() != "shapegroup") throw instance.error("an instance needs a shapegroup");
    const MediaSides sides = media_.round(instance);
    const auto [entry, is_new] = groups_.try_emplace({group, sides});
    if (!is_new) return entry->second;
    const std::vector<const Element*> members = members_of(*group);
    if (sides && (filled_count_ += members.size()) > limits::filled_shapes)
      throw instance.error("instances give their media to more than ", limits::filled_shapes, " shapes");
    for (const Element* shape : members) add_pieces(*shape, sides, entry->second);
    return entry->second;
  }

  Transform sphere_to_world(const Element& shape, Transform to_world) {
    to_world = to_world * translation(point_of(shape, "center", {})) * scaling(Vec3::all(shape.number("radius", 1)));
    const double radius = length(to_world.x);
    if (std::max(std::abs(length(to_world.y) - radius), std::abs(length(to_world.z) - radius)) > 1e-3 * radius)
      import_.warn(shape, "a stretched sphere stays round, as in Mitsuba, with the radius that it has along x");
    return {to_world.x, normalize(to_world.y) * radius, normalize(to_world.z) * radius, to_world.origin};
  }

  static Transform cylinder_to_world(const Element& shape, const Transform& to_world) {
    const Vec3 from = point_of(shape, "p0", {}), axis = point_of(shape, "p1", {0, 0, 1}) - from;
    const double radius = shape.number("radius", 1);
    return to_world * translation(from) * frame_about(normalize(axis)) * scaling({radius, radius, length(axis)});
  }

  MeshFile mesh_file(const Element& shape, const ShapePlacement& placement) {
    const std::string_view type = shape.type();
    const bool is_flat = shape.boolean("face_normals", false);
    MeshChanges changes{.shading = is_flat ? Shading::flat : Shading::smooth,
                        .reverses_corners = placement.to_world.determinant() < 0,
                        .faces_follow_normals = !is_flat,
                        .flips_faces = placement.flips_faces};
    // Our readers of OBJ and PLY both turn v over. Unless told, Mitsuba does so for OBJ alone.
    if (type == "serialized")
      changes.part = uint32_t(shape.number("shape_index", 0, {0, UINT32_MAX}));
    else
      changes.flips_v = !shape.boolean("flip_tex_coords", type == "obj");
    changes.linear_colors = type == "ply" && !shape.boolean("srgb", shape.is_old);
    shape.ignore({"collapse", "load_materials"});
    return {import_.files.file_of(shape), &format_named(type), changes};
  }

  // A shape that states no media has those of its instance.
  void add_pieces(const Element& shape, const MediaSides& inherited, std::vector<Piece>& pieces) {
    const std::string_view type = shape.attribute("type");
    if (type == "instance" || type == "shapegroup") throw shape.error("a shapegroup cannot hold ", shape.description());
    Piece piece{.placement = {.to_world = transform_of(shape), .flips_faces = shape.boolean("flip_normals", false)},
                .source = &shape};
    ShapePlacement& placement = piece.placement;
    if (type == "obj" || type == "ply" || type == "serialized") {
      piece.geometry = mesh_file(shape, placement);
    } else if (type == "sphere") {
      piece.geometry = SpherePart{};
      // Mitsuba 3 turns a mirrored sphere inside out.
      placement.flips_faces ^= placement.to_world.determinant() < 0 && !shape.is_old;
      placement.to_world = sphere_to_world(shape, placement.to_world);
    } else if (type == "cylinder") {
      piece.geometry = TubePart{};
      placement.to_world = cylinder_to_world(shape, placement.to_world);
    } else if (type == "disk") {
      piece.geometry = DiscPart{};
      placement.uv_transform = {0, -1, 1, 1, 0, 0};  // u is the radius, and v the turn
    } else if (type == "cube") {
      shape.ignore({"face_normals"});
    } else if (type != "rectangle") {
      return import_.give_up(shape, "is left out");
    }
    shape.ignore({"silhouette_sampling_weight"});

    const MediaSides own = media_.round(shape);
    const std::optional<uint32_t> material = materials_.of(shape, own ? own : inherited);
    if (!material) return;
    placement.material = *material;
    if (type != "cube") return pieces.push_back(piece);
    for (const auto& [u, v] : cube_faces) {
      pieces.push_back(piece);
      pieces.back().placement.to_world = placement.to_world * Transform{u, v, cross(v, u), cross(v, u)};
    }
  }

  void place(const Piece& piece, const Transform& outer) {
    ShapePlacement placement = piece.placement;
    Transform& to_world = placement.to_world = outer * placement.to_world;
    // Exporters scale flat shapes by 0 along their normal.
    const bool is_planar =
        std::holds_alternative<Rectangle>(piece.geometry) || std::holds_alternative<DiscPart>(piece.geometry);
    if (is_planar && to_world.z == Vec3{}) to_world.z = normalize(cross(to_world.x, to_world.y));
    if (!is_usable(to_world))
      return import_.warn(*piece.source, "a shape of no size, or of too great a size, is left out");
    std::visit([&](const auto& geometry) { place(geometry, placement); }, piece.geometry);
  }

  void place(const auto& analytic, const ShapePlacement& placement) {
    add_shape(import_.document.scene, analytic, placement);
  }

  void place(const MeshFile& mesh, const ShapePlacement& placement) {
    import_.document.models.push_back({.file = {mesh.name, mesh.format, import_.document.scene.up, placement.to_world},
                                       .material = placement.material,
                                       .changes = mesh.changes});
  }

  Import& import_;
  Media& media_;
  Materials materials_;
  std::map<std::pair<const Element*, MediaSides>, std::vector<Piece>> groups_;
  size_t filled_count_ = 0;
};

}  // namespace

void read_shapes(const Element& scene, Import& import, Media& media) { ShapeReader(import, media).read(scene); }

}  // namespace raykiln::mitsuba
