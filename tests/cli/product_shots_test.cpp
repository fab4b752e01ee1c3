// Materials by name, the formats of pictures and movies, and batches of thumbnails.
#include <stb_image.h>

#include <nlohmann/json.hpp>

#include "core/os/process.h"
#include "film/display.h"
#include "formats/images/webp.h"
#include "formats/sequence_support.h"
#include "render/mesh_files.h"
#include "support/catch.h"
#include "support/workplace.h"

using namespace raykiln;
using namespace raykiln::test;

TEST_CASE("a model's materials are replaced or changed by their names") {
  const InputFile file("a.obj",
                       "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Paint.001\nf 1 2 3\nusemtl trim\nf 1 3 2\n");
  file.folder.write("a.mtl", "newmtl Paint.001\nKd 0.1 0.2 0.3\nnewmtl trim\nKd 0.5 0.5 0.5\n");
  const auto materials_with = [&](const std::vector<std::string>& assignments, const std::string& flags = "") {
    LoadOptions options = with_flags(flags);
    options.assignments = assignments;
    const Scene scene = load_scene(file.path, options).scene;
    return std::array{scene.materials[material_of(scene, scene.instances[0])],
                      scene.materials[material_of(scene, scene.instances[1])]};
  };
  const auto [paint, trim] = materials_with({"materials.Paint.001.roughness=0.125", "materials.trim=gold"});
  CHECK((paint.roughness == 0.125 && paint.type == MaterialType::pbr && is_near(paint.color, {0.1, 0.2, 0.3})));
  CHECK(trim.metallic == 1);
  CHECK(materials_with({}, "material glass")[1].type == MaterialType::glass);
  CHECK(materials_with({}, R"(material {"color":"red"})")[0].color == Color{1, 0, 0});
  CHECK(contains(error_message(ExitCode::input, [&] { materials_with({"materials.tirm.color=1"}); }), "\"trim\""));
  CHECK(contains(file.error("material stel"), "\"steel\""));
}

TEST_CASE("a mistyped material is matched against the scene's own, whose models are not blamed") {
  const InputFile file(
      "a.json",
      R"({"materials": {"wall": {}}, "objects": [{"type": "mesh", "file": "part.obj", "material": "wall"}]})");
  file.folder.write("part.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  LoadOptions options = with_flags("");
  options.assignments = {"materials.wal.color=1"};
  const std::string error = error_message(ExitCode::input, [&] { load_scene(file.path, options); });
  CHECK((contains(error, "did you mean \"wall\"") && !contains(error, "part.obj")));
}

TEST_CASE("an unlit white model is white") {
  const Workplace place;
  place.write("scenes/a.gltf", square_gltf(R"({"extensions": {"KHR_materials_unlit": {}}})"));
  place.write("scenes/square.bin", square_buffer());
  place.succeed("render scenes/a.gltf --size 16x16 --spp 2 -o a.png");
  CHECK(mean_color(decode_bytes(place.read("a.png")), {7, 7, 2, 2}) == Color::all(255));
}

TEST_CASE("AgX keeps greys grey and takes bright colours to white") {
  CHECK(tone_map(Color::all(0.18), ToneMap::agx).y == Approx(std::pow(0.5, 2.2)).margin(1e-3));
  CHECK(max_component(tone_map({}, ToneMap::agx)) < 1e-6);
  CHECK(min_component(tone_map({1000, 1, 1}, ToneMap::agx)) > 0.95);
  for (int stops = -9; stops < 4; stops++) {
    const Color grey = tone_map(Color::all(std::exp2(stops)), ToneMap::agx);
    CHECK((grey.x == Approx(grey.z).margin(1e-3) &&
           grey.x < tone_map(Color::all(std::exp2(stops + 0.5)), ToneMap::agx).x));
  }
}

TEST_CASE("a PNG may have 16 bits and a WebP file is whole") {
  const Workplace place;
  place.succeed("render scenes/grey.json --bit-depth 16 -o a.png -o a.webp");
  const std::string file = place.read("a.png");
  int width = 0, height = 0;
  const std::unique_ptr<uint16_t, void (*)(void*)> samples(
      stbi_load_16_from_memory(reinterpret_cast<const stbi_uc*>(file.data()), int(file.size()), &width, &height,
                               nullptr, 3),
      stbi_image_free);
  REQUIRE(bool(samples));
  CHECK(*samples == std::lround(65535 * linear_to_srgb(0.5)));
  CHECK(webp_size(place.read("a.webp")) == std::array{3U, 2U});
  CHECK(contains(place.succeed("render scenes/grey.json -o a.webp --skip-existing").errors, "nothing is left"));
}

TEST_CASE("a movie is piped to ffmpeg and appears only when that succeeds") {
  const Workplace place;
  const auto install_ffmpeg = [&](int code) {
    place.write("scenes/ffmpeg",
                concat("#!/bin/sh\nfor last; do :; done\n/bin/cat >\"${last#file:}\"\nexit ", code, "\n"));
    std::filesystem::permissions(place.path() / "scenes/ffmpeg", std::filesystem::perms::owner_all);
  };
  const Launch launch{
      .environment = {{"PATH", (place.path() / "scenes").string() + ":" + environment_variable("PATH")}}};
  const std::string command = "render scenes/grey.json --turntable 3 ";
  install_ffmpeg(1);
  CHECK(place.run(command + "-o a.mp4", launch).code == 5);
  CHECK(place.written() == Names{"a.partial.mp4"});
  install_ffmpeg(0);
  place.succeed(command + "-o a.mp4", launch);
  CHECK(place.written() == Names{"a.mp4"});
  CHECK(place.read("a.mp4") == place.succeed(command + "-o -").output);
  for (const char* wrong : {"-o a.mp4 --shard 0/2", "-o a##.mp4"}) CHECK(place.run(command + wrong, launch).code == 2);
}

TEST_CASE("a batch keeps equal names apart and tells of its files in their order") {
  const Workplace place;
  for (const char* name : {"x/a/m.obj", "y/a/m.obj"}) place.write(name, "mtllib lost.mtl\n" + cube_obj());
  place.write("x/a/m.fbx", "Kaydara FBX Binary  ");
  const Outcome outcome =
      place.run("render x/a/m.obj x/a/m.fbx y/a/m.obj --size 8x8 --spp 1 -o out/{dir}/{stem}_{ext}.png");
  CHECK(outcome.code == 3);
  CHECK((place.has("out/x/a/m_obj.png") && place.has("out/y/a/m_obj.png")));
  CHECK(outcome.errors.find("out/x/a/m_obj.png") < outcome.errors.find("m.fbx"));
  CHECK(contains(outcome.errors, "warning: y/a/m.obj"));
  CHECK(outcome.errors.find("m.fbx") < outcome.errors.find("warning: y/a/m.obj"));
}

TEST_CASE("init prints the camera and the lighting that the flags give") {
  const Workplace place;
  place.write("scenes/a.obj", cube_obj());
  const std::string flags = " --orbit 70,10 --zoom 1.5 --env 0.5,1,1 --ground --size 16x12 --spp 2";
  const std::string scene = place.succeed("init scenes/a.obj" + flags).output;
  CHECK(nlohmann::json::parse(scene)["camera"]["position"][0] > 2);
  place.write("scenes/a.json", scene);
  place.succeed("render scenes/a.obj -o a.pfm" + flags), place.succeed("render scenes/a.json -o b.pfm");
  CHECK(relative_difference(read_pfm(place.path() / "a.pfm"), read_pfm(place.path() / "b.pfm")) < 1e-3);
}
