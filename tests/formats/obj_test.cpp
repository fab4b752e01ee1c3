#include "formats/obj/obj.h"

#include <sys/stat.h>

#include "formats/model_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

static const std::string v_lines = "v 0 0 0\nv 2 0 0\nv 0 1 0\n";
static const std::string painted = "mtllib a.mtl\nusemtl paint\n" + v_lines + "f 1 2 3\n";

static Material material_from(const std::string& keys) {
  ModelFile file(read_obj, "a.obj");
  file.folder.write("a.mtl", "newmtl paint\n" + keys);
  return file.read(painted).materials.at(0);
}

TEST_CASE("OBJ: indices may be relative or come before their vertices") {
  const Scene scene =
      ModelFile(read_obj, "a.obj")
          .read("f 1 2 \\\n 3 # early\n" + v_lines + "vt 0.5 0.25\nvn 0 0 -3\nf -3/1/1 -2/-1/1 -1//1\n");
  REQUIRE(is_valid(scene));
  const Mesh& mesh = scene.meshes.at(0);
  CHECK(facing_areas(mesh) == std::array{2.0, 0.0});
  CHECK(mesh.normals.at(mesh.triangles[0][0]) == Vec3f{0, 0, 1});
  CHECK(mesh.normals.at(mesh.triangles[1][0]) == Vec3f{0, 0, -1});
  CHECK(mesh.uvs[0].at(mesh.triangles[1][0]) == std::array{0.5F, 0.75F});
}

TEST_CASE("OBJ: a concave face of more than 255 corners keeps its outline") {
  std::string text, face = "f";
  for (int i = 0; i <= 300; i++) text += concat("v ", 300 - i, ' ', 1 + i % 2, " 0\n");
  for (int i = 1; i <= 303; i++) face += concat(' ', i);
  const Scene scene = ModelFile(read_obj, "a.obj").read(text + "v 0 0 0\nv 300 0 0\n" + face);
  CHECK(triangle_count(scene) == 301);
  CHECK(facing_areas(scene.meshes.at(0)) == std::array{450.0, 0.0});
}

TEST_CASE("OBJ: smoothing groups give normals") {
  ModelFile file(read_obj, "a.obj");
  const std::string roof = v_lines + "v 0 0 1\n";
  CHECK(file.read(roof + "s off\nf 1 2 3\nf 1 4 2\n").meshes.at(0).normals.empty());
  CHECK(file.read(roof + "s 1\nf 1 2 3\ns 2\nf 1 4 2\n").meshes.at(0).normals.at(0) == Vec3f{0, 0, 1});
  const Scene smooth = file.read(roof + "s 1\nf 1 2 3\nusemtl other\nf 1 4 2\n");
  REQUIRE(smooth.meshes.size() == 2);
  for (const Mesh& mesh : smooth.meshes) CHECK(is_near(mesh.normals.at(0).as<double>(), normalize(Vec3{0, 1, 1})));
}

TEST_CASE("OBJ: vertex colours are sRGB on a white material") {
  const std::string color = GENERATE(" 0.50196078 0 1\n", " 128 0 255\n");
  const Scene scene = ModelFile(read_obj, "a.obj").read(replace_all(v_lines, "\n", color) + "f 1 2 3");
  CHECK(scene.meshes.at(0).colors.at(0)[0] == Approx(srgb_to_linear(128 / 255.0)));
  CHECK(scene.materials.at(0).color == Color::all(1));
}

TEST_CASE("OBJ: broken files name the line") {
  ModelFile file(read_obj, "a.obj");
  CHECK(contains(file.error(v_lines + "f 1 2 4\nf 1 2 3\n"), "a.obj:4: the vertex index 4 is out of range"));
  CHECK(contains(file.error(v_lines + "f 1 2 -4\n"), "a.obj:4: the vertex index -4"));
  CHECK(contains(file.error(v_lines + "f 1 2 3/1\n"), "a.obj:4: the texture coordinate index 1"));
  CHECK(contains(file.error(v_lines + "f 1 2"), "a.obj:4: the file is cut off"));
  CHECK(contains(file.error("v 0 1e39 0\n"), "a.obj:1: the number \"1e39\" is not finite"));
  CHECK(contains(file.error("v 0,0.5,0\n"), "a.obj:1: expected a number"));
  CHECK(contains(file.error("o empty\n"), "no faces"));
  file.folder.write("a.mtl", "newmtl paint\nKd red\n");
  CHECK(contains(file.error(painted), "a.mtl:2: expected a number"));
}

TEST_CASE("MTL: d 1 with Tr 0 is opaque in either order") {
  CHECK(material_from(GENERATE("d 1\nTr 0\n", "Tr 0\nd 1\n", "Tr 1\nd 1\n")).alpha_mode == AlphaMode::opaque);
  const Material veil = material_from(GENERATE("d 0.25\n", "Tr 0.75\n"));
  CHECK(veil.alpha_mode == AlphaMode::blend);
  CHECK(veil.alpha == Approx(0.25));
}

TEST_CASE("MTL: Tr 1 is opaque unless the file shows that it means transparency") {
  CHECK(material_from("Tr 1.000000\nillum 2\n").alpha_mode == AlphaMode::opaque);
  CHECK(material_from("Tr 1\nnewmtl veil\nTr 0.25\n").alpha == 1);
  CHECK(material_from("Tr 0.25\nnewmtl wall\nTr 1\n").alpha == 0.75);
  CHECK(material_from("# Converted by Meshlab Group\nTr 0.25\nnewmtl wall\nTr 1\n").alpha == 0.25);
  CHECK(material_from("# Converted by Meshlab Group\nTr 0\n").alpha == 1);
  CHECK(material_from("Tr 1\nnewmtl wall\nTr 0\n").alpha == 0);
  CHECK(material_from("Tr 1\nillum 4\nNi 1.5\n").type == MaterialType::glass);
}

TEST_CASE("MTL: Blender's faded surfaces are no glass and its metals are metals") {
  const std::string faded = "Ka 0.75 0.75 0.75\nNi 1.5\nd 0.5\n", old = "# Blender MTL File: 'a'\n",
                    recent = "# Blender 5.0.1 MTL File: 'a'\n";
  CHECK(material_from(faded + "illum 9\n").type == MaterialType::glass);
  CHECK(material_from(old + faded + "illum 9\n").alpha == 0.5);
  CHECK(material_from(old + faded + "illum 6\n").type == MaterialType::glass);
  CHECK(material_from(recent + faded + "illum 9\nTf 1 1 1\n").type == MaterialType::glass);
  const Material metal = material_from(recent + faded + "illum 6\n");
  CHECK((metal.metallic == 0.75 && metal.alpha == 0.5));
}

TEST_CASE("MTL: numbers keep the six digits that checkpoints know them by") {
  CHECK(material_from("Ni 1.45000105\n").ior == 1.45F);
}

TEST_CASE("MTL: the keys choose the type of material") {
  CHECK(material_from("illum 2\nKs 0 0 0\n").type == MaterialType::diffuse);
  CHECK(material_from("illum 1\nKs 1 1 1\n").type == MaterialType::diffuse);
  CHECK(material_from("illum 5\nKd 0.01\nKs 0.9\n").type == MaterialType::mirror);
  CHECK(material_from("illum 7\nNi 1.33\n").type == MaterialType::glass);
  CHECK(material_from("illum 4\nKs 0.5\nNi 1.5\nTf 1 1 1\n").type == MaterialType::pbr);
  CHECK(material_from("Ks 0.5\nNs 30\n").roughness == Approx(0.5));
  CHECK(is_near(material_from("Kd 0.25 # grey\n").color, Color::all(0.25)));

  const Material metal = material_from("Pm 1\nPr 0\nPc 0.5\n");
  CHECK(metal.type == MaterialType::pbr);
  CHECK(std::array{metal.metallic, metal.roughness, metal.clearcoat} == std::array{1.0, 0.0, 0.5});
  const Material lamp = material_from("Ke 17 12 4\n");
  CHECK(is_near(lamp.emission, {17, 12, 4}));
  CHECK_FALSE(lamp.double_sided);
}

TEST_CASE("MTL: mtllib takes a name with a space or two names") {
  ModelFile file(read_obj, "a.obj");
  file.folder.write("my paints.mtl", "newmtl Material #1\nKd 1 0 0\n");
  file.folder.write("more.mtl", "newmtl Material #2\nKd 0 1 0\n");
  const std::string libraries = GENERATE("mtllib my paints.mtl\nmtllib more.mtl\n", "mtllib more.mtl my paints.mtl\n");
  const Scene scene = file.read(
      libraries + v_lines + "usemtl Material #1\nf 1 2 3\nusemtl Material #2\nf 1 2 3\nusemtl Material #1\nf 1 2 3\n");
  CHECK(file.warnings.empty());
  REQUIRE(scene.meshes.size() == 2);
  CHECK(scene.meshes[0].triangles.size() == 2);
  CHECK(scene.materials.at(scene.meshes[1].material).color == Color{0, 1, 0});
}

TEST_CASE("MTL: a texture is found despite backslashes or case or a foreign folder") {
  ModelFile file(read_obj, "a.obj");
  file.folder.write("Maps/old wood.tga", tga_image({1, 2, 3, 255}));
  file.folder.write("oak.tga", tga_image({1, 2, 3, 255}));
  const std::string name = GENERATE(".\\maps\\OLD WOOD.TGA", "C:\\Users\\me\\oak.tga");
  file.folder.write("a.mtl", "newmtl paint\nMAP_KD -clamp on -imfchan r -mm 0 1 -s 2 2 " + name + "\n");
  const Scene scene = file.read(painted);
  CHECK(scene.textures.at(0).rgba == std::vector<uint8_t>{1, 2, 3, 255});
  CHECK(scene.materials.at(0).color == Color::all(1));
  CHECK(scene.materials[0].texture(TextureSlot::color).uv_transform == std::array<float, 6>{2, 0, 0, 0, 2, -1});
}

TEST_CASE("MTL: grey maps are packed into the channels of their slots") {
  ModelFile file(read_obj, "a.obj");
  file.folder.write("color.tga", tga_image({1, 2, 3, 255}));
  file.folder.write("grey.tga", tga_image({10, 10, 10, 255, 20, 20, 20, 255}));
  file.folder.write("a.mtl", "newmtl paint\nmap_Kd color.tga\nmap_d grey.tga\nmap_Pr grey.tga\nmap_Bump grey.tga\n");
  const Scene scene = file.read(painted);
  const auto texels = [&](TextureSlot slot) {
    return scene.textures.at(scene.materials.at(0).texture(slot).texture).rgba;
  };
  CHECK(scene.textures.size() == 2);
  CHECK(texels(TextureSlot::color) == std::vector<uint8_t>{1, 2, 3, 10, 1, 2, 3, 20});
  CHECK(texels(TextureSlot::metallic_roughness) == std::vector<uint8_t>{255, 10, 255, 255, 255, 20, 255, 255});
  CHECK(scene.materials[0].alpha_mode == AlphaMode::blend);
}

TEST_CASE("MTL: what is missing or unreadable is a warning that names it") {
  ModelFile file(read_obj, "a.obj");
  const auto check_warns_of = [&](std::string_view name) {
    const Scene scene = file.read(painted);
    CHECK(is_valid(scene));
    CHECK(triangle_count(scene) == 1);
    REQUIRE(file.warnings.size() == 1);
    CHECK(contains(file.warnings[0], name));
  };
  check_warns_of("a.mtl");
  file.folder.write("a.mtl", "newmtl other\n");
  check_warns_of("paint");
  file.folder.write("damaged.png", "\x89PNG");
  REQUIRE(mkfifo((file.folder / "pipe.png").c_str(), 0600) == 0);
  for (const std::string name : {"absent.png", "damaged.png", "pipe.png"}) {
    file.folder.write("a.mtl", "newmtl paint\nmap_Kd " + name);
    check_warns_of(name);
  }
}
