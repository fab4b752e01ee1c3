#include "formats/sequence_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// Two faces at a right angle that meet at the first vertex: one with 90 degrees there, and a far larger one with 45.
constexpr std::string_view folded_sheet = R"(mtllib missing.mtl
v 0 0 0
v 1 0 0
v 0 1 0
v 0 9 9
usemtl a
s 1
f 1 2 3
usemtl b
s off
f 1 3 4
)";
constexpr std::string_view contrary_triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 -1\nvt 0 0.25\nf 1/1/1 2/1/1 3/1/1\n";

class ChangedObj {
 public:
  explicit ChangedObj(std::string_view obj) { folder_.write("a.obj", obj); }

  // Each of `keys` is for an object of its own.
  Scene placed(const std::vector<std::string>& keys) {
    std::string objects;
    for (const std::string& own : keys) objects += R"(,{"type": "mesh", "file": "a.obj", )" + own + "}";
    return load_scene(folder_.write("a.json", R"({"objects": [)" + objects.substr(1) + "]}"),
                      {.warn = [this](const std::string& message) { warnings += message; }})
        .scene;
  }
  Mesh mesh(const std::string& keys) { return placed({keys}).meshes.at(0); }

  std::string warnings;

 private:
  TempFolder folder_;
};

bool faces_up(const Mesh& mesh) { return facing_areas(mesh)[0] > 0; }

}  // namespace

TEST_CASE("smooth normals are weighted by angle across the materials that a scene replaces") {
  ChangedObj file(folded_sheet);
  const Mesh mesh = file.mesh(R"("shading": "smooth", "material": {})");
  CHECK(is_near(mesh.normals.at(0).as<double>(), normalize(Vec3{1, 0, 2})));
  CHECK(file.warnings.empty());
  CHECK(file.mesh(R"("shading": "flat")").normals.empty());
  CHECK(contains(file.warnings, "missing.mtl"));
}

TEST_CASE("a scene chooses the front of a mesh and turns its textures") {
  ChangedObj file(contrary_triangle);
  CHECK(faces_up(file.mesh(R"("shading": "smooth")")));
  CHECK(!faces_up(file.mesh(R"("faces_follow_normals": true)")));
  CHECK(!faces_up(file.mesh(R"("faces_follow_normals": true, "reverse_corners": true)")));
  CHECK(!faces_up(file.mesh(R"("shading": "flat", "reverse_corners": true)")));
  const Mesh flipped = file.mesh(R"("faces_follow_normals": true, "flip_faces": true, "flip_v": true)");
  CHECK((faces_up(flipped) && flipped.normals.at(0).z == 1 && flipped.uvs[0].at(0)[1] == 0.25));
}

TEST_CASE("objects that change a file alike are instances of one mesh") {
  std::vector<std::string> keys;
  keys.reserve(300);
  for (int i = 0; i < 300; i++)
    keys.push_back(concat(R"("material": {}, "flip_faces": )", i % 3 > 0 ? "true" : "false", R"(, "flip_v": true)"));
  const Scene scene = ChangedObj(contrary_triangle).placed(keys);
  REQUIRE((scene.meshes.size() == 2 && scene.instances.size() == 300 && is_valid(scene)));
  CHECK((faces_up(scene.meshes[0]) && !faces_up(scene.meshes[1])));
}

TEST_CASE("an object can take one of a file's meshes") {
  ChangedObj file(folded_sheet);
  CHECK(is_near(bounds(file.placed({R"("part": 1)"})).upper, {0, 9, 9}));
  CHECK(contains(error_message(ExitCode::input, [&] { file.placed({R"("part": 2)"}); }), "there is no part 2"));
}

TEST_CASE("files that are read side by side complain in the scene's order") {
  const TempFolder folder;
  std::string objects, wanted, warnings;
  for (int i = 20; i > 0; i--) {
    folder.write(concat(i, ".obj"), i > 4 ? concat("mtllib ", i, ".mtl\n", contrary_triangle) : "f 1 2 3\n");
    objects += concat(R"(,{"type": "mesh", "file": ")", i, R"(.obj"})");
    if (i > 4) wanted += concat(i, ".mtl");
  }
  const auto path = folder.write("a.json", R"({"objects": [)" + objects.substr(1) + "]}");
  const LoadOptions options{.warn = [&](const std::string& message) { warnings += split(message, '"').at(1); }};
  CHECK(contains(error_message(ExitCode::input, [&] { load_scene(path, options); }), "/4.obj"));
  CHECK(warnings == wanted);
}
