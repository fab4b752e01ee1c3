#include "formats/linked_file.h"

#include "formats/gltf_support.h"
#include "formats/obj/obj.h"
#include "formats/ply/ply.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;
namespace fs = std::filesystem;

namespace {

struct LinkedTree {
  LinkedTree() {
    for (const char* name : {"work/model/a.png", "work/model/.maps/b.png", "work/textures/c.png", "work/other/d.png",
                             "work/.keys/e.png", "work/f.png", "work2/g.png"})
      folder.write(name, "x");
  }

  Link find(const std::string& name, const fs::path& asset_root = {}) const {
    const fs::path model = folder / "work/model/a.obj";
    return LinkFinder(model, {.asset_root = asset_root}).find(model, name);
  }
  bool refuses(const std::string& name, const fs::path& asset_root = {}) const {
    const Link link = find(name, asset_root);
    return !link.file && contains(link.fault, "--asset-root");
  }

  TempFolder folder;
};

}  // namespace

TEST_CASE("Links: only the model's folder and those beside it are reached") {
  const LinkedTree tree;
  for (const char* name : {"a.png", ".maps/b.png", "..\\Textures\\C.PNG", "../other/d.png"})
    CHECK(tree.find(name).file);
  CHECK(tree.find((tree.folder / "work/other/d.png").string()).file);
  fs::create_symlink(tree.folder / "work2/g.png", tree.folder / "work/model/out.png");
  fs::create_directory_symlink(tree.folder / "work2", tree.folder / "work/door");
  for (const char* name : {"../.keys/e.png", "../f.png", "../../work2/g.png", "out.png", "../door/g.png"})
    CHECK(tree.refuses(name));
  CHECK(tree.refuses((tree.folder / "work2/g.png").string()));
  CHECK(tree.find("../../absent.png").fault == "was not found");
  const fs::path beside = tree.folder.write("work/model/g.png", "x");
  CHECK(tree.find("../../work2/g.png").file == beside);
}

TEST_CASE("Links: in or just below a shared folder only textures counts as beside") {
  const LinkedTree tree;
  const std::string shared = GENERATE("work", "work/model");
  fs::permissions(tree.folder / shared, fs::perms::sticky_bit, fs::perm_options::add);
  CHECK(tree.find("a.png").file);
  CHECK(tree.find("../textures/c.png").file);
  CHECK(tree.refuses("../other/d.png"));
  CHECK(tree.refuses(".maps/b.png") == (shared == "work/model"));
  CHECK_FALSE(LinkFinder("/a.obj", {}).find("/a.obj", (tree.folder / "work/f.png").string()).file);
}

TEST_CASE("Links: an asset root is the only bound") {
  const LinkedTree tree;
  CHECK(tree.find("../../work2/g.png", tree.folder.path()).file);
  CHECK(tree.find("../f.png", tree.folder / "work/").file);
  CHECK(tree.refuses("../../work2/g.png", tree.folder / "work"));
  CHECK(tree.refuses("../textures/c.png", tree.folder / "work/model"));
}

TEST_CASE("Links: every reader keeps the bound and notes all that it finds") {
  const std::set<std::string> both{"secret.tga", "unused.tga"};
  const auto prepare = [](const ModelFile& file, const std::string& folder) {
    file.folder.write("secret.tga", tga_image({1, 2, 3, 255}));
    file.folder.write(folder + "unused.tga", "x");
  };
  const auto check = [](const ModelFile& file, const Scene& scene) {
    CHECK(scene.textures.empty());
    CHECK(contains(file.warnings.at(0), "--asset-root"));
  };
  SECTION("OBJ, whose library does not widen the bound") {
    ModelFile file(read_obj, "w/m/a.obj");
    prepare(file, "w/maps/");
    file.folder.write("w/maps/a.mtl", "newmtl a\nmap_Kd ../../secret.tga\nnewmtl b\nmap_Ka -s 2 unused.tga\n");
    check(file, file.read("mtllib ../maps/a.mtl\nusemtl a\nv 0 0 0\nf 1 1 1\n"));
    CHECK(file.inputs == std::set<std::string>{"a.mtl", "secret.tga", "unused.tga"});
  }
  SECTION("PLY") {
    ModelFile file(read_ply, "m/a.ply");
    prepare(file, "m/");
    check(file, file.read("ply\nformat ascii 1.0\ncomment TextureFile ../secret.tga\ncomment TextureFile unused.tga\n"
                          "element vertex 1\nproperty float x\nproperty float y\nproperty float z\nproperty float u\n"
                          "property float v\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"
                          "0 0 0 0 0\n3 0 0 0\n"));
    CHECK(file.inputs == both);
  }
  SECTION("glTF") {
    GltfFile file;
    prepare(file, "");
    file.asset_root = file.folder / "assets";
    file.set("/images", R"([{"uri": "secret.tga"}, {"uri": "unused.tga"}])");
    file.set("/textures", R"([{"source": 0}])");
    file.set("/materials", R"([{"normalTexture": {"index": 0}}])");
    file.set_in_primitive("/material", "0");
    check(file, file.scene());
    CHECK(file.inputs == both);
    file.set("/buffers/0/uri", R"("secret.tga")");
    CHECK(contains(file.failure(), "--asset-root"));
  }
}
