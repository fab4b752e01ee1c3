#include "pack/materials/media.h"

#include <algorithm>
#include <cfloat>
#include <map>
#include <set>

#include "core/error.h"
#include "pack/materials/bodies.h"
#include "pack/materials/fillings.h"
#include "pack/shapes/mesh_parts.h"
#include "scene/up_axis.h"

namespace raykiln {
namespace {

// An index below 1 is a bubble that is given relative to what lies round it.
bool holds_a_medium(const Material& m) {
  return m.nests && !m.thin_walled && (m.medium || (m.transmits() && m.ior >= 1));
}

// Solids are numbered by what sets them apart to a ray that passes from one into another.
std::vector<uint32_t> number_substances(const std::vector<Material>& materials, uint32_t& count) {
  std::map<std::array<double, 12>, uint32_t> numbers;
  std::vector<uint32_t> substances;
  for (const Material& m : materials) {
    const std::array<double, 12> looks{m.ior,
                                       m.absorption.x,
                                       m.absorption.y,
                                       m.absorption.z,
                                       m.color.x,
                                       m.color.y,
                                       m.color.z,
                                       mean(m.emission),
                                       m.type == MaterialType::glass ? 1 : m.transmission,
                                       double(m.texture(TextureSlot::color).texture),
                                       double(m.medium.value_or(NO_INDEX)),
                                       double(m.type == MaterialType::invisible)};
    substances.push_back(holds_a_medium(m) ? numbers.try_emplace(looks, numbers.size() + 1).first->second : 0);
  }
  count = uint32_t(numbers.size());
  return substances;
}

std::vector<SolidRegion> solid_regions(const std::vector<Body>& bodies, UpAxis up) {
  constexpr size_t most_regions = 1024;
  std::vector<SolidRegion> regions;
  for (const Body& body : bodies) {
    SolidRegion region{body.box, body.kind == Piece::Kind::open};
    if (region.is_pool) (up == UpAxis::y ? region.box.lower.y : region.box.lower.z) = -infinity;
    if (regions.size() < most_regions || region.is_pool)
      regions.push_back(region);
    else
      regions[0].box.extend(region.box);
  }
  return regions;
}

struct MediumKind {
  bool is_invisible;  // a solid within such a body keeps its surface, whatever their sizes
  double size;        // in steps of the volume's logarithm
  uint32_t substance;
  bool is_voxels;

  auto operator<=>(const MediumKind&) const = default;  // NOLINT(modernize-use-nullptr): it means the 0 in <=>
};

MediumKind kind_of_body(const Body& body, double steps_per_octave) {
  const double size =
      steps_per_octave == 0 ? 0 : std::floor(steps_per_octave * std::log2(std::max(body.volume, 1e-300)));
  return {body.is_invisible, size, body.substance, body.kind == Piece::Kind::voxels};
}

// Tells sizes apart as finely as the number of media allows. With one substance, size decides nothing.
double choose_size_steps(const std::vector<Body>& bodies, uint32_t substance_count) {
  constexpr int finest = 8, coarsenings = 10;
  for (int coarsening = 0; substance_count > 1 && coarsening < coarsenings; coarsening++) {
    const double steps = std::ldexp(finest, -coarsening);
    std::set<MediumKind> kinds;
    for (const Body& body : bodies) kinds.insert(kind_of_body(body, steps));
    if (kinds.size() < MOST_MEDIA) return steps;
  }
  return 0;
}

// Returns the materials of each kind. One that serves several kinds, or lone sheets too, is copied.
std::map<MediumKind, std::vector<uint32_t>> separate_materials(const std::vector<Body>& bodies, double size_steps,
                                                               std::vector<Material>& materials,
                                                               std::vector<PieceChange>& changes) {
  std::vector<size_t> other_uses(materials.size());
  for (const PieceChange& change : changes) other_uses[change.material]++;
  for (const Body& body : bodies)
    for (const size_t piece : body.pieces) other_uses[changes[piece].material] -= body.kind != Piece::Kind::voxels;

  std::map<MediumKind, std::vector<uint32_t>> users;
  std::map<std::pair<uint32_t, MediumKind>, uint32_t> chosen;
  for (const Body& body : bodies) {
    const MediumKind kind = kind_of_body(body, size_steps);
    for (const size_t piece : body.pieces) {
      uint32_t& material = changes[piece].material;
      const auto [choice, is_new] = chosen.try_emplace({material, kind}, material);
      if (is_new && !kind.is_voxels && other_uses[material]++ > 0) {
        choice->second = uint32_t(materials.size());
        materials.push_back(Material(materials[material]));
      }
      if (is_new) users[kind].push_back(choice->second);
      material = choice->second;
    }
  }
  return users;
}

MediumRecord record_of_solid(const Scene& scene, const Material& material, const MediumKind& kind) {
  MediumRecord record{.absorption = to_triple(min(material.absorption, Color::all(FLT_MAX))),
                      .ior = float(material.ior),
                      .substance = kind.substance,
                      .is_voxels = kind.is_voxels,
                      .is_sealed = material.medium && !kind.is_invisible && material.alpha_mode == AlphaMode::opaque};
  fill_medium(scene, material.medium, record);
  return record;
}

std::vector<uint32_t> pack_solids(Scene& scene, PackedWorld& packed) {
  uint32_t substance_count = 0;
  const std::vector<uint32_t> substances = number_substances(scene.materials, substance_count);
  const std::vector<bool> is_solid(substances.begin(), substances.end());
  if (substance_count > 1) split_meshes_by_size(scene, is_solid);
  const std::vector<Piece> pieces = find_pieces(scene, is_solid);
  std::vector<Body> bodies = join_pieces(pieces, substances, up_vector(scene.up));
  for (Body& body : bodies)
    body.is_invisible = scene.materials[pieces[body.pieces[0]].material].type == MaterialType::invisible;
  // Fog stays out of clear balls, too.
  const auto is_filled = [&](const Piece& piece) {
    const Material& material = scene.materials[piece.material];
    return max_component(material.absorption) > 0 || material.medium || scene.fog;
  };
  // A set of particles counts even while it is empty, so that all frames share a program.
  const auto is_ball = [](const Piece& piece) { return piece.kind == Piece::Kind::ball; };
  if (std::ranges::none_of(pieces, is_filled) && std::ranges::all_of(pieces, is_ball) && are_balls_apart(bodies))
    return {};
  packed.features.media = packed.features.glass = true;
  packed.solid_regions = solid_regions(bodies, scene.up);

  std::vector<PieceChange> changes(pieces.size());
  for (size_t i = 0; i < pieces.size(); i++) changes[i].material = pieces[i].material;
  const std::vector<double> growths = tie_breaking_growths(bodies);
  for (size_t i = 0; i < bodies.size(); i++)
    for (const size_t piece : bodies[i].pieces) changes[piece].body = bodies[i].box, changes[piece].growth = growths[i];
  const auto users = separate_materials(bodies, choose_size_steps(bodies, substance_count), scene.materials, changes);
  change_pieces(scene, is_solid, changes);

  std::vector<uint32_t> media(scene.materials.size());
  packed.media = {{.ior = 1}};
  for (const auto& [kind, materials] : users) {
    const Material& first = scene.materials[materials[0]];
    if (packed.media.size() == MOST_MEDIA && first.medium)
      throw input_error("the scene's solids have more than the limit of ", MOST_MEDIA - 1, " substances, with media");
    if (packed.media.size() == MOST_MEDIA) continue;
    for (const uint32_t material : materials) media[material] = uint32_t(packed.media.size());
    packed.media.push_back(record_of_solid(scene, first, kind));
  }
  packed.medium_bounds.resize(packed.media.size());
  for (const Body& body : bodies) {
    const Box everywhere{Vec3::all(-infinity), Vec3::all(infinity)};
    packed.medium_bounds[media[changes[body.pieces[0]].material]].extend(body.kind == Piece::Kind::open ? everywhere
                                                                                                        : body.box);
  }
  return media;
}

}  // namespace

std::vector<uint32_t> pack_media(Scene& scene, PackedWorld& packed) {
  std::vector<uint32_t> media = pack_solids(scene, packed);
  add_other_media(scene, media, packed);
  return media;
}

}  // namespace raykiln
