#include "staging/voxelize/voxelize.h"

#include <algorithm>
#include <span>
#include <tuple>
#include <unordered_set>
#include <utility>

#include "core/error.h"
#include "core/threads.h"
#include "staging/voxelize/look.h"
#include "staging/voxelize/raster.h"

namespace raykiln {
namespace {

// Triangles are sorted into tiles, and only a tile is ever held densely. A batch of tiles has no more cells than a
// VoxelEntry can number.
constexpr int32_t tile_side = 16;
constexpr size_t tile_cells = 4096, tiles_per_batch = 16;
constexpr double most_voxels = 8e8;

struct Grid {
  const Scene& scene;
  Transform to_cells;
  Cell size;

  // What lies on the grid's upper faces is moved just inside.
  std::array<Vec3, 3> corners(uint32_t instance, uint32_t triangle) const {
    const Instance& placed = scene.instances[instance];
    const Mesh& mesh = scene.meshes[placed.mesh];
    std::array<Vec3, 3> result;
    for (int i = 0; i < 3; i++) {
      const Vec3 point = placed.transform.point(mesh.positions[mesh.triangles[triangle][i]].as<double>());
      result[i] = min(max(to_cells.point(point), Vec3{}), size.as<double>() - Vec3::all(0x1p-20));
    }
    return result;
  }
};

struct Touch {
  uint64_t tile;  // the key of its lowest cell
  uint32_t instance, triangle;
};

// Until the palette is known, entries index the batch's own looks.
struct Batch {
  std::vector<VoxelBrick> bricks;
  std::vector<VoxelEntry> entries;
  std::vector<Look> looks;
};

template <class Visit>
void for_each_triangle(const Scene& scene, const Visit& visit) {
  for (uint32_t instance = 0; instance < scene.instances.size(); instance++)
    for (uint32_t triangle = 0; triangle < scene.meshes[scene.instances[instance].mesh].triangles.size(); triangle++)
      visit(instance, triangle);
}

Box mesh_bounds(const Scene& scene) {
  Box box;
  for (const Instance& instance : scene.instances) {
    const Mesh& mesh = scene.meshes[instance.mesh];
    for (const auto& triangle : mesh.triangles)
      for (const uint32_t vertex : triangle) box.extend(instance.transform.point(mesh.positions[vertex].as<double>()));
  }
  return box;
}

// A surface touches about as many cells as its shadows along the three axes cover.
void check_size(const Grid& grid) {
  double cells = 0;
  for_each_triangle(grid.scene, [&](uint32_t instance, uint32_t triangle) {
    const auto [a, b, c] = grid.corners(instance, triangle);
    cells += dot(abs(cross(b - a, c - a)), Vec3::all(0.5));
  });
  if (cells > most_voxels)
    throw input_error("a resolution of ", max_component(grid.size), " would make about ", uint64_t(cells / 1e6),
                      " million voxels, and the most is ", most_voxels / 1e6, " million; choose a lower one");
}

std::vector<Touch> sort_into_tiles(const Grid& grid) {
  std::vector<Touch> touches;
  for_each_triangle(grid.scene, [&](uint32_t instance, uint32_t triangle) {
    std::array<Vec3, 3> corners = grid.corners(instance, triangle);
    for (Vec3& corner : corners) corner = corner / tile_side;
    // The slack covers any difference in rounding from the cutting into cells.
    rasterize(corners, {}, (grid.size - Cell::all(1)) / tile_side, 0x1p-20, [&](Cell tile, Vec3) {
      touches.push_back({cell_key(tile * tile_side), instance, triangle});
    });
  });
  std::ranges::sort(touches, {},
                    [](const Touch& touch) { return std::tie(touch.tile, touch.instance, touch.triangle); });
  return touches;
}

Batch fill_tiles(const Grid& grid, std::span<const Touch> touches) {
  Batch batch;
  std::unordered_map<Look, VoxelEntry> numbers;
  std::vector<Look> looks(tile_cells);
  while (!touches.empty()) {
    const uint64_t tile = touches[0].tile;
    const Cell first = cell_from_key(tile), last = min(first + Cell::all(tile_side), grid.size) - Cell::all(1);
    std::array<float, tile_cells> priorities{};
    std::array<uint64_t, tile_cells / 64> masks{};
    for (; !touches.empty() && touches[0].tile == tile; touches = touches.subspan(1)) {
      const std::array<Vec3, 3> corners = grid.corners(touches[0].instance, touches[0].triangle);
      const TriangleLooks triangle(grid.scene, grid.scene.instances[touches[0].instance], touches[0].triangle, corners);
      rasterize(corners, first, last, 0, [&](Cell cell, Vec3 point) {
        const size_t brick = index_in_brick(cell / 4), index = 64 * brick + index_in_brick(cell);
        const std::optional<Look> look = triangle.at(point);
        if (!look) return;
        // Among equals, the one that comes nearest to the cell's centre.
        const Vec3 offset = point - cell.as<double>() - Vec3::all(0.5);
        const auto priority = float(triangle.priority(*look) + 1 / (2 + dot(offset, offset)));
        if (priority <= priorities[index]) return;
        priorities[index] = priority, looks[index] = *look;
        masks[brick] |= uint64_t(1) << index_in_brick(cell);
      });
    }

    for (size_t brick = 0; brick < masks.size(); brick++) {
      if (masks[brick] != 0) batch.bricks.push_back({tile + 64 * brick, masks[brick], uint32_t(batch.entries.size())});
      for (uint64_t rest = masks[brick]; rest != 0; rest &= rest - 1) {
        const Look look = looks[64 * brick + std::countr_zero(rest)];
        const auto [found, is_new] = numbers.try_emplace(look, VoxelEntry(batch.looks.size()));
        if (is_new) batch.looks.push_back(look);
        batch.entries.push_back(found->second);
      }
    }
  }
  return batch;
}

std::vector<Batch> fill_batches(const Grid& grid) {
  const std::vector<Touch> touches = sort_into_tiles(grid);
  std::vector<size_t> starts;
  for (size_t i = 0, tiles = 0; i < touches.size(); i++)
    if ((i == 0 || touches[i].tile != touches[i - 1].tile) && tiles++ % tiles_per_batch == 0) starts.push_back(i);
  std::vector<Batch> batches(starts.size());
  starts.push_back(touches.size());
  parallel_for(batches.size(), 1, [&](size_t i, size_t) {
    batches[i] = fill_tiles(grid, std::span(touches).subspan(starts[i], starts[i + 1] - starts[i]));
  });
  return batches;
}

void join_batches(const Scene& scene, std::vector<Batch> batches, VoxelAsset& asset) {
  std::unordered_set<Look> looks;
  for (const Batch& batch : batches) looks.insert(batch.looks.begin(), batch.looks.end());
  const std::unordered_map<Look, VoxelEntry> numbers = make_palette(scene, {looks.begin(), looks.end()}, asset);
  parallel_for(batches.size(), 1, [&](size_t i, size_t) {
    // The batch's looks are overwritten with their entries in the palette.
    for (Look& look : batches[i].looks) look = numbers.at(look);
    for (VoxelEntry& entry : batches[i].entries) entry = VoxelEntry(batches[i].looks[entry]);
  });

  VoxelModel& model = asset.model;
  for (Batch& batch : batches) {
    for (const VoxelBrick& brick : batch.bricks)
      model.bricks.push_back({brick.key, brick.mask, brick.first_entry + uint32_t(model.entries.size())});
    model.entries.insert(model.entries.end(), batch.entries.begin(), batch.entries.end());
    batch = {};
  }
  model.stated_count = model.entries.size();
}

}  // namespace

VoxelAsset voxelize(const Scene& scene, int32_t resolution) {
  const Box box = mesh_bounds(scene);
  const double longest = max_component(box.size());
  if (!(longest > 0 && longest < infinity)) throw input_error("there is no mesh with a size to turn into voxels");
  Grid grid{scene, scaling(Vec3::all(resolution / longest)) * translation(-box.lower)};
  for (int axis = 0; axis < 3; axis++)
    grid.size[axis] = std::max(1, int32_t(std::ceil(box.size()[axis] / longest * resolution - 0x1p-10)));
  check_size(grid);

  VoxelAsset asset{{.from_cells = inverse(grid.to_cells), .size = grid.size}};
  join_batches(scene, fill_batches(grid), asset);
  return asset;
}

Scene voxelized(Scene model, int32_t resolution) {
  if (triangle_count(model) == 0) return model;
  Scene result = scene_of(voxelize(model, resolution), model.up);
  result.cameras = std::move(model.cameras);
  result.lights = std::move(model.lights);
  return result;
}

}  // namespace raykiln
