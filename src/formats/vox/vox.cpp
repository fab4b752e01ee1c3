#include "formats/vox/vox.h"

#include <bitset>
#include <optional>
#include <string>
#include <vector>

#include "formats/input.h"
#include "formats/vox/camera.h"
#include "formats/vox/graph.h"
#include "formats/vox/palette.h"

namespace raykiln {
namespace {

using vox::Chunk;
using vox::Placement;

constexpr uint64_t most_voxels = 1 << 29, most_bricks = 1 << 24;

struct Shape {
  Cell size;
  std::string_view voxels;  // x, y, z and a colour index, a byte each
  Box centers;              // round those of its voxels
  uint64_t count = 0;

  // Colour 0 is no voxel.
  template <class Visit>
  void for_each_voxel(const Visit& visit) const {
    for (size_t at = 0; at < voxels.size(); at += 4) {
      const auto byte = [&](size_t offset) { return uint8_t(voxels[at + offset]); };
      if (byte(3) != 0) visit(Vec3{byte(0) + 0.5, byte(1) + 0.5, byte(2) + 0.5}, byte(3));
    }
  }
};

struct Contents {
  std::vector<Shape> shapes;
  std::optional<Cell> next_size;
  bool is_animation = false;
  vox::Graph graph;
  vox::Palette palette;
  std::vector<Camera> cameras;
};

void read_voxels(Chunk& chunk, Contents& contents) {
  if (!contents.next_size) throw chunk.error("no SIZE chunk comes before it");
  Shape shape{*contents.next_size, chunk.bytes(4 * uint64_t(chunk.number<uint32_t>()))};
  shape.for_each_voxel([&](Vec3 center, uint8_t) { shape.centers.extend(center), shape.count++; });
  contents.shapes.push_back(shape);
}

// IMAP is among those that are passed over: it only orders the swatches in the editor.
void read_chunk(std::string_view id, Chunk& chunk, Contents& contents) {
  if (id == "SIZE") {
    contents.next_size = Cell{chunk.number(), chunk.number(), chunk.number()};
    if (min_component(*contents.next_size) < 0) throw chunk.error("a size is negative");
  }
  if (id == "XYZI") read_voxels(chunk, contents);
  if (id == "PACK") contents.is_animation = true;
  if (id == "RGBA") contents.palette.read_colors(chunk);
  if (id == "MATL") contents.palette.read_material(chunk);
  if (id == "MATT") contents.palette.read_old_material(chunk);
  if (id == "nTRN") contents.graph.read_transform(chunk);
  if (id == "nGRP") contents.graph.read_group(chunk);
  if (id == "nSHP") contents.graph.read_shape(chunk);
  if (id == "LAYR") contents.graph.read_layer(chunk);
  if (id == "rCAM")
    if (const auto camera = vox::read_camera(chunk)) contents.cameras.push_back(*camera);
}

Contents read_contents(const std::string& name, std::string_view bytes) {
  Chunk file(name, bytes);
  if (!bytes.starts_with("VOX ")) throw file.error("not a MagicaVoxel file: it does not begin with \"VOX \"");
  file.bytes(8);
  if (file.bytes(4) != "MAIN") throw file.error("the first chunk is not MAIN");
  const auto own_size = file.number<uint32_t>(), children_size = file.number<uint32_t>();
  file.bytes(own_size);

  Contents contents;
  for (Chunk main(name, file.bytes(children_size)); !main.rest().empty();) {
    const std::string_view id = main.bytes(4);
    const auto size = main.number<uint32_t>(), nested_size = main.number<uint32_t>();
    Chunk chunk(concat(name, ": the ", id, " chunk at byte ", id.data() - bytes.data()), main.bytes(size));
    main.bytes(nested_size);
    read_chunk(id, chunk, contents);
  }
  if (contents.shapes.empty()) throw file.error("the file has no models");
  return contents;
}

// Their transforms start from the models' own corners.
std::vector<Placement> place_shapes(const std::string& name, const Contents& contents) {
  if (contents.graph.empty()) {
    std::vector<Placement> placements(contents.is_animation ? 1 : contents.shapes.size());
    for (uint32_t model = 0; model < placements.size(); model++) placements[model].model = model;
    return placements;
  }
  std::vector<Placement> placements = contents.graph.placements(name);
  for (Placement& placement : placements) {
    if (placement.model >= contents.shapes.size())
      throw input_error(name, ": the scene graph refers to model ", placement.model, ", which is missing");
    // The pivot is a corner of the lattice even where the size is odd, so voxels stay on it under every rotation.
    const Cell pivot = contents.shapes[placement.model].size / 2;
    placement.transform = placement.transform * translation(-pivot.as<double>());
  }
  return placements;
}

}  // namespace

bool looks_like_vox(const FileHead& head) { return head.bytes.starts_with("VOX "); }

Scene read_vox(const std::filesystem::path& path, const ReadContext& context) {
  const std::string name = path.string(), bytes = read_input(path);
  const Contents contents = read_contents(name, bytes);
  const std::vector<Placement> placements = place_shapes(name, contents);

  Box centers;
  uint64_t count = 0;
  for (const auto& [model, transform] : placements) {
    const Shape& shape = contents.shapes[model];
    if (shape.count == 0) continue;
    count += shape.count;
    for (const Vec3 corner : {shape.centers.lower, shape.centers.upper}) centers.extend(transform.point(corner));
  }
  if (count == 0) context.warn(name + ": no voxel is visible");
  if (count > most_voxels) throw input_error(name, ": it places ", count, " voxels, and the most is ", most_voxels);
  if (max_component(centers.size()) >= max_voxel_side)
    throw input_error(name, ": its models spread over more than ", max_voxel_side, " voxels");

  VoxelCanvas canvas;
  std::bitset<256> used;
  for (const Placement& placement : placements) {
    contents.shapes[placement.model].for_each_voxel([&](Vec3 center, uint8_t color) {
      canvas.set((placement.transform.point(center) - centers.lower).as<int32_t>(), color);
      used[color] = true;
      if (canvas.brick_count() > most_bricks)
        throw input_error(name, ": its voxels touch more than ", most_bricks, " blocks of 4x4x4");
    });
  }
  VoxelAsset asset;
  asset.model = canvas.to_model(contents.palette.paints(used, asset.materials));
  if (count > 0) asset.model.from_cells = translation(centers.lower - Vec3::all(0.5));
  asset.model.stated_count = count;
  Scene scene = scene_of(std::move(asset), UpAxis::z);
  scene.cameras = contents.cameras;
  return scene;
}

}  // namespace raykiln
