#include "formats/vox/vox.h"

#include "formats/model_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

std::string ints(std::initializer_list<int32_t> values) { return bytes_of(values); }
std::string sized(const std::string& text) { return ints({int(text.size())}) + text; }
std::string chunk(const std::string& id, const std::string& body) { return id + ints({int(body.size()), 0}) + body; }
std::string file_of(const std::string& chunks) { return "VOX " + ints({150}) + "MAIN" + ints({0}) + sized(chunks); }

std::string dictionary(const Pairs& pairs) {
  std::string bytes = ints({int(pairs.size())});
  for (const auto& [key, value] : pairs) bytes += sized(key) + sized(value);
  return bytes;
}

std::string model(Cell size, std::initializer_list<uint8_t> voxels) {
  return chunk("SIZE", ints({size.x, size.y, size.z})) +
         chunk("XYZI", ints({int(voxels.size() / 4)}) + bytes_of(voxels));
}

std::string transform(int id, int child, const Pairs& frame, int layer = -1, const Pairs& attributes = {}) {
  return chunk("nTRN", ints({id}) + dictionary(attributes) + ints({child, -1, layer, 1}) + dictionary(frame));
}

std::string group(int id, std::initializer_list<int32_t> children) {
  return chunk("nGRP", ints({id, 0, int(children.size())}) + ints(children));
}

std::string shape(int id, int model_index) { return chunk("nSHP", ints({id, 0, 1, model_index, 0})); }

Scene read_scene(const std::string& bytes) {
  const TempFolder folder;
  return read_vox(folder.write("model.vox", bytes), {});
}

VoxelAsset read(const std::string& bytes) {
  const Scene scene = read_scene(bytes);
  return {scene.voxel_models.at(0), scene.materials};
}

std::string error_of(const std::string& bytes) {
  return error_message(ExitCode::input, [&] { read(bytes); });
}

VoxelEntry entry_at(const VoxelAsset& asset, Vec3 point) {
  return asset.model.entry_at((point - asset.model.from_cells.origin + Vec3::all(1)).as<int32_t>() - Cell::all(1));
}

const std::string dot_model = model({1, 1, 1}, {0, 0, 0, 1});

}  // namespace

TEST_CASE("vox models of odd size turn about their pivot in all 48 ways") {
  int axes[] = {0, 1, 2};
  do {
    for (int signs = 0; signs < 8; signs++) {
      const int code = axes[0] | axes[1] << 2 | signs << 4;
      const VoxelAsset asset =
          read(file_of(model({3, 4, 7}, {0, 0, 0, 1, 2, 3, 5, 2}) +
                       transform(0, 1, {{"_r", concat(code)}, {"_t", "10 -20 30"}}) + shape(1, 0)));
      for (const auto& [entry, from_pivot] :
           {std::pair(1, Vec3{-0.5, -1.5, -2.5}), std::pair(2, Vec3{1.5, 1.5, 2.5})}) {
        Vec3 center{10, -20, 30};
        for (int row = 0; row < 3; row++) center[row] += from_pivot[axes[row]] * ((signs >> row & 1) != 0 ? -1 : 1);
        CHECK(entry_at(asset, center) == entry);
      }
    }
  } while (std::next_permutation(axes, axes + 3));
}

TEST_CASE("vox groups nest and hidden nodes and layers are left out") {
  // 17 is a quarter turn about Z.
  const VoxelAsset asset = read(file_of(
      dot_model + transform(0, 1, {{"_r", "17"}, {"_t", "100 0 0"}}) + group(1, {2, 3, 4, 2}) +
      transform(2, 5, {{"_t", "5 0 0"}}, 0) + transform(3, 5, {}, 1) + transform(4, 5, {}, 0, {{"_hidden", "1"}}) +
      shape(5, 0) + chunk("LAYR", ints({1}) + dictionary({{"_hidden", "1"}}) + ints({-1}))));
  CHECK(asset.model.stated_count == 2);
  CHECK(asset.model.entries.size() == 1);
  CHECK(bounds(asset.model, {}).lower == Vec3{99, 5, 0});
}

TEST_CASE("vox animations give their first frame") {
  const std::string models = dot_model + model({1, 1, 1}, {0, 0, 0, 2});
  CHECK(read(file_of(chunk("PACK", ints({2})) + models)).model.entries == std::vector<VoxelEntry>{1});
  const std::string frames = ints({0, 0, 2, 0}) + dictionary({{"_f", "9"}}) + ints({1}) + dictionary({{"_f", "0"}});
  CHECK(read(file_of(models + chunk("nSHP", frames))).model.entries == std::vector<VoxelEntry>{2});
}

TEST_CASE("vox colours come from the file's palette or else the default one") {
  const std::vector<VoxelPaint> palette = read(file_of(dot_model)).model.palette;
  for (const auto& [index, color] : {std::pair(1, 0xffffffU),
                                     {2, 0xccffffU},
                                     {7, 0xffccffU},
                                     {215, 0x330000U},
                                     {216, 0x0000eeU},
                                     {228, 0x00bb00U},
                                     {245, 0x110000U},
                                     {255, 0x111111U}})
    CHECK(palette[index].color == color);
  const std::string colors = chunk("RGBA", ints({0x7f030201}) + std::string(1020, '\0'));
  const VoxelAsset asset = read(file_of(dot_model + colors + chunk("IMAP", std::string(256, '\7'))));
  CHECK(asset.model.palette[asset.model.entries[0]].color == 0x030201);
}

TEST_CASE("vox materials follow their type") {
  const auto material_from = [](const std::string& definition) {
    const VoxelAsset asset = read(file_of(dot_model + definition));
    return asset.materials[asset.model.palette[1].material];
  };
  const auto material = [&](const Pairs& pairs) { return material_from(chunk("MATL", ints({1}) + dictionary(pairs))); };
  CHECK(!material({{"_type", "_diffuse"}, {"_emit", "1"}}).emits());
  CHECK(material({{"_type", "_metal"}, {"_weight", "0.5"}}).metallic == 0.5);
  CHECK(material({{"_type", "_emit"}, {"_emit", "0.5"}, {"_flux", "1"}, {"_metal", "1"}}).emission.x == Approx(5));
  const Material glass = material({{"_type", "_glass"}, {"_trans", "1"}, {"_ior", "0.5"}, {"_rough", "0"}});
  CHECK(std::tuple(glass.type, glass.ior, glass.roughness) == std::tuple(MaterialType::glass, 1.5, 0));
  const Material blend = material({{"_type", "_blend"}, {"_alpha", "0.25"}, {"_metal", "0.5"}});
  CHECK(std::tuple(blend.transmission, blend.metallic) == std::tuple(0.25, 0.5));
  const Material old = material_from(chunk("MATT", ints({1, 1}) + bytes_of({0.75F}) + ints({2}) + bytes_of({0.5F})));
  CHECK(std::tuple(old.metallic, old.roughness) == std::tuple(0.75, 0.5));
}

TEST_CASE("broken vox files are refused with their cause") {
  const std::string whole = file_of(dot_model + transform(0, 1, {}) + shape(1, 0));
  for (size_t size = 4; size < whole.size(); size++) CHECK(contains(error_of(whole.substr(0, size)), "cut off"));
  const auto error = [](const std::string& chunks) { return error_of(file_of(dot_model + chunks)); };
  CHECK(contains(error_of("PLY"), "not a MagicaVoxel file"));
  CHECK(contains(error(chunk("XYZI", ints({1 << 30}))), "XYZI chunk at byte 64: cut off"));
  CHECK(contains(error(transform(0, 1, {}) + group(1, {0})), "contains itself"));
  CHECK(contains(error(transform(0, 7, {})), "node 7"));
  CHECK(contains(error(shape(0, 3)), "model 3"));
  CHECK(contains(error(transform(0, 1, {{"_r", "0"}})), "not a rotation"));
  CHECK(contains(error(group(0, {1, 2}) + transform(1, 2, {{"_t", "70000 0 0"}}) + shape(2, 0)), "65535"));
  std::string doubling = shape(40, 0);
  for (int id = 0; id < 40; id++) doubling += group(id, {id + 1, id + 1});
  CHECK(contains(error(doubling), "unfolds"));
}

TEST_CASE("only the camera slots that hold a view become cameras") {
  const auto slot = [](int id, const char* mode, const char* focus, const char* angle, const char* radius) {
    return chunk(
        "rCAM",
        ints({id}) +
            dictionary({{"_mode", mode}, {"_focus", focus}, {"_angle", angle}, {"_radius", radius}, {"_fov", "90"}}));
  };
  const Scene scene =
      read_scene(file_of(dot_model + slot(0, "pers", "0 0 0", "0 0 0", "1") + slot(1, "pano", "1 1 1", "0 0 0", "9") +
                         slot(2, "pers", "1 2 3,5", "-30 0 0", "10") + slot(3, "orth", "0 0 0", "-90 0 0", "5")));
  REQUIRE(scene.cameras.size() == 2);
  CHECK(scene.cameras[0].name == "slot2");
  CHECK(is_near(scene.cameras[0].position, {1, 2 - std::sqrt(75), 8.5}));
  CHECK(is_near(scene.cameras[0].look_at, {1, 2, 3.5}));
  CHECK(is_near(scene.cameras[1].up, {0, 1, 0}));
  CHECK(scene.cameras[1].ortho_height == Approx(10));
  CHECK(contains(error_of(file_of(dot_model + slot(0, "pers", "here", "0 0 0", "1"))), "_focus"));
}

TEST_CASE("the public vox files have their counts") {
  SKIP_UNLESS(std::filesystem::exists(data_path("vox")), "no public data");
  for (const auto& [name, count] : {std::pair("scene_house", 92855U),
                                    {"test_multiple_model_scene", 12926U},
                                    {"study", 784171U},
                                    {"metal-material", 20U}})
    CHECK(voxel_count(read_vox(data_path(concat("vox/", name, ".vox")), {})) == count);
}
