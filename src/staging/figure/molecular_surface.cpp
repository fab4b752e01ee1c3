#include "staging/figure/molecular_surface.h"

#include <map>
#include <utility>

#include "staging/isosurface/cube_cases.h"

namespace raykiln {
namespace {

constexpr int32_t block_side = 64;

using CellBox = Box3<int32_t>;

// In units of the grid's spacing, and grown by the probe's radius.
struct SwollenAtom {
  Vec3f center;
  float radius;
  uint32_t atom;
};

CellBox cells_within(Vec3f center, float reach) {
  return {-cells_below((Vec3f::all(reach) - center).as<double>()),
          cells_below((center + Vec3f::all(reach)).as<double>())};
}

CellBox grown(const CellBox& box, int32_t by) { return {box.lower - Shift::all(by), box.upper + Shift::all(by)}; }

// One block of the grid, with enough round it that its neighbours come to the same values where they meet. The probe's
// centre may be wherever no swollen atom is, and the surface is what lies one radius from there.
class SurfaceBlock {
 public:
  SurfaceBlock(const CellBox& cubes, float probe)
      : cubes_(cubes), box_(grown(cubes, halo_for(probe))), size_(box_.size() + Shift::all(1)), probe_(probe) {
    const size_t count = size_t(size_.x) * size_.y * size_.z;
    clearances_.assign(count, far_outside), owners_.resize(count), squared_depths_.assign(count, square(probe + 2));
  }

  static int32_t halo_for(float probe) { return int32_t(probe) + 6; }

  // The power of a point to a sphere stands for the distance, since it takes no root.
  void add_atom(const SwollenAtom& atom) {
    const float scale = 0.5F / atom.radius, squared_radius = square(atom.radius);
    for_each_point_near(atom.center, atom.radius + 1, box_, [&](size_t i, float squared) {
      const float clearance = (squared - squared_radius) * scale;
      owners_[i] = clearance < clearances_[i] ? atom.atom : owners_[i];
      clearances_[i] = std::min(clearances_[i], clearance);
    });
  }

  // The probe is put wherever an edge of the grid leaves the swollen atoms.
  void roll_probe() {
    const CellBox needed = grown(cubes_, 2);
    for_each_in({box_.lower, box_.upper - Shift::all(1)}, [&](Shift point, size_t i) {
      for (int axis = 0; axis < 3; axis++) {
        const float here = clearances_[i], next = clearances_[i + stride(axis)];
        if ((here < 0) == (next < 0)) continue;
        Vec3f center = point.as<float>();
        center[axis] += here / (here - next);
        for_each_point_near(center, probe_ + 2, needed, [&](size_t near, float squared) {
          squared_depths_[near] = std::min(squared_depths_[near], squared);
        });
      }
    });
  }

  Mesh march(const Colors& colors, float spacing) const {
    Mesh mesh;
    std::vector<uint32_t> vertices(3 * clearances_.size(), no_vertex);
    for_each_in(cubes_, [&](Shift cube, size_t i) {
      uint32_t inside = 0;
      for (int corner = 0; corner < 8; corner++)
        inside |= uint32_t(is_inside(i + offset_of(corner_offset(corner)))) << corner;
      if (inside == 0 || inside == 255) return;
      for (const std::array<CubeEdge, 3>& edges : cube_triangles(inside)) {
        std::array<uint32_t, 3> triangle{};
        for (size_t k = 0; k < 3; k++) {
          const Shift point = cube + corner_offset(edges[k].corner);
          uint32_t& vertex = vertices[3 * index_of(point) + edges[k].axis];
          if (vertex == no_vertex) vertex = add_vertex(mesh, point, edges[k].axis, colors, spacing);
          triangle[k] = vertex;
        }
        mesh.triangles.push_back(triangle);
      }
    });
    return mesh;
  }

 private:
  static constexpr float far_outside = 2;
  static constexpr uint32_t no_vertex = UINT32_MAX;

  size_t stride(int axis) const { return axis == 0 ? 1 : axis == 1 ? size_t(size_.x) : size_t(size_.x) * size_.y; }
  size_t offset_of(Shift step) const { return step.x + step.y * stride(1) + step.z * stride(2); }
  size_t index_of(Shift point) const { return offset_of(point - box_.lower); }

  template <class Visit>
  void for_each_in(const CellBox& box, const Visit& visit) const {
    for (Shift point = box.lower; point.z <= box.upper.z; point.z++)
      for (point.y = box.lower.y; point.y <= box.upper.y; point.y++) {
        point.x = box.lower.x;
        for (size_t i = index_of(point); point.x <= box.upper.x; point.x++) visit(point, i++);
      }
  }

  // Calls visit(index, squared distance).
  template <class Visit>
  void for_each_point_near(Vec3f center, float reach, const CellBox& within, const Visit& visit) const {
    const CellBox near = cells_within(center, reach);
    const Shift first = max(near.lower, within.lower), last = min(near.upper, within.upper);
    for (int32_t z = first.z; z <= last.z; z++)
      for (int32_t y = first.y; y <= last.y; y++) {
        const float aside = square(float(y) - center.y) + square(float(z) - center.z);
        if (aside > square(reach)) continue;
        size_t i = index_of({first.x, y, z});
        for (int32_t x = first.x; x <= last.x; x++) visit(i++, aside + square(float(x) - center.x));
      }
  }

  bool is_inside(size_t i) const { return clearances_[i] < 0 && squared_depths_[i] > square(probe_); }
  float depth(size_t i) const { return (clearances_[i] < 0 ? 1.0F : -1.0F) * std::sqrt(squared_depths_[i]) - probe_; }
  Vec3f downhill(size_t i) const {
    return {depth(i - stride(0)) - depth(i + stride(0)), depth(i - stride(1)) - depth(i + stride(1)),
            depth(i - stride(2)) - depth(i + stride(2))};
  }

  uint32_t add_vertex(Mesh& mesh, Shift point, int axis, const Colors& colors, float spacing) const {
    const size_t from = index_of(point), to = from + stride(axis);
    const float drop = depth(from) - depth(to), share = drop != 0 ? std::clamp(depth(from) / drop, 0.01F, 0.99F) : 0.5F;
    Vec3f position = point.as<float>(), normal = downhill(from) * (1 - share) + downhill(to) * share;
    position[axis] += share;
    if (!(length(normal) > 0)) normal[axis] = is_inside(from) ? 1 : -1;
    const Color color =
        linear_from_srgb(colors[owners_[from]]) * (1 - share) + linear_from_srgb(colors[owners_[to]]) * share;
    mesh.positions.push_back(position * spacing), mesh.normals.push_back(normalize(normal)),
        mesh.colors.push_back(vertex_color(color));
    return uint32_t(mesh.positions.size() - 1);
  }

  CellBox cubes_, box_;
  Shift size_;
  float probe_;
  std::vector<float> clearances_, squared_depths_;  // from the swollen atoms, and from where the probe's centre may be
  std::vector<uint32_t> owners_;
};

struct BlockPlan {
  std::vector<SwollenAtom> atoms;
  std::optional<CellBox> cubes;  // those of the block that its atoms reach
};

std::vector<BlockPlan> plan_blocks(const ShownAtoms& atoms, float spacing, float probe) {
  std::map<std::array<int32_t, 3>, BlockPlan> plans;
  const auto block_of = [](Shift point) { return cells_below(point.as<double>() / block_side); };
  for (uint32_t i = 0; i < atoms.frame().positions.size(); i++) {
    if (atoms.radius(i) == 0) continue;
    const SwollenAtom atom{atoms.frame().positions[i] / spacing,
                           std::min(atoms.radius(i) / spacing, float(block_side)) + probe, i};
    const CellBox own = cells_within(atom.center, atom.radius + 1), felt = grown(own, SurfaceBlock::halo_for(probe));
    const Shift first = block_of(felt.lower), last = block_of(felt.upper);
    for (Shift block = first; block.z <= last.z; block.z++)
      for (block.y = first.y; block.y <= last.y; block.y++)
        for (block.x = first.x; block.x <= last.x; block.x++) {
          BlockPlan& plan = plans[{block.z, block.y, block.x}];
          plan.atoms.push_back(atom);
          const CellBox reached{max(own.lower, block * block_side),
                                min(own.upper, block * block_side + Shift::all(block_side - 1))};
          if (min_component(reached.size()) >= 0) plan.cubes ? plan.cubes->extend(reached) : void(plan.cubes = reached);
        }
  }
  std::vector<BlockPlan> needed;
  for (auto& entry : plans)
    if (entry.second.cubes) needed.push_back(std::move(entry.second));
  return needed;
}

}  // namespace

double surface_spacing(const ShownAtoms& atoms) {
  double count = 0, largest = 0;
  for (size_t i = 0; i < atoms.frame().positions.size(); i++)
    count += double(atoms.radius(i) > 0), largest = std::max<double>(largest, atoms.radius(i));
  return std::max(atoms.unit * std::clamp(0.35 * std::pow(count / 2000, 0.18), 0.18, 0.9), largest / 16);
}

Drawing draw_molecular_surface(const ShownAtoms& atoms, double spacing, double probe_radius) {
  const auto probe = float(std::max(probe_radius * atoms.unit / spacing, 1.5));
  const std::vector<BlockPlan> plans = plan_blocks(atoms, float(spacing), probe);
  std::vector<Mesh> parts(plans.size());
  parallel_for(plans.size(), 1, [&](size_t i, size_t /*end*/) {
    SurfaceBlock block(*plans[i].cubes, probe);
    for (const SwollenAtom& atom : plans[i].atoms) block.add_atom(atom);
    block.roll_probe();
    parts[i] = block.march(atoms.colors, float(spacing));
  });
  Drawing drawing{{.origin = atoms.frame().origin}};
  for (Mesh& part : parts) append_mesh(drawing.mesh, std::exchange(part, {}));
  return drawing;
}

}  // namespace raykiln
