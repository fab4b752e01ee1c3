// The formats of assimp and lib3mf; points, lines and splats.
#include <nlohmann/json.hpp>

#include "core/os/files.h"
#include "formats/sequence_support.h"
#include "staging/summary.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

TEST_CASE("a COLLADA file is in metres with Y up and has its instances and colours") {
  const Scene scene = InputFile("a.dae", R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert><diffuse><color>0.5 0.25 0 1</color></diffuse></lambert></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="m" name="paint"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh><source id="p"><float_array id="a" count="9">0 0 0 100 0 0 0 0 300</float_array>
<technique_common><accessor source="#a" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1" material="s"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
<library_nodes><node id="n"><instance_geometry url="#g"><bind_material><technique_common><instance_material symbol="s" target="#m"/></technique_common></bind_material></instance_geometry></node></library_nodes>
<library_visual_scenes><visual_scene id="w"><node><instance_node url="#n"/></node><node><translate>100 0 0</translate><instance_node url="#n"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#w"/></scene></COLLADA>)")
                          .scene();
  CHECK((scene.meshes.size() == 1 && scene.instances.size() == 2));
  CHECK(is_near(bounds(scene).size(), {2, 3, 0}));
  CHECK((scene.materials.at(0).name == "paint" && scene.materials[0].color == Color{0.5, 0.25, 0}));
}

TEST_CASE("Blender's FBX file is smooth and metallic and a vertex without a bone stays") {
  const Scene scene = InputFile("a.fbx", R"(; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400
  Creator: "Blender (stable FBX IO) - 5.0.1"
}
Objects: {
  Geometry: 1, "Geometry::roof", "Mesh" {
    Vertices: *12 { a: 0,0,0,0,0,100,100,-20,0,-100,-20,0 }
    PolygonVertexIndex: *6 { a: 0,1,-3,1,0,-4 }
    LayerElementMaterial: 0 { MappingInformationType: "AllSame"
      ReferenceInformationType: "IndexToDirect"
      Materials: *1 { a: 0 }
    }
    Layer: 0 { LayerElement: { Type: "LayerElementMaterial"
      TypedIndex: 0
    } }
  }
  Model: 2, "Model::roof", "Mesh" { Version: 232
  }
  Model: 3, "Model::bone", "LimbNode" { Properties70: { P: "Lcl Translation", "Lcl Translation", "", "A",300,0,0
  } }
  Material: 4, "Material::gold", "" { ShadingModel: "Phong"
    Properties70: { P: "ReflectionFactor", "Number", "", "A",0.75
      P: "EmissiveColor", "Color", "", "A",1,0.25,0
      P: "EmissiveFactor", "Number", "", "A",4
  } }
  Deformer: 5, "Deformer::skin", "Skin" { Version: 101
  }
  Deformer: 6, "SubDeformer::bone", "Cluster" {
    Indexes: *1 { a: 2 }
    Weights: *1 { a: 1 }
    Transform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }
    TransformLink: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }
  }
}
Connections: {
  C: "OO",2,0
  C: "OO",3,0
  C: "OO",1,2
  C: "OO",4,2
  C: "OO",5,1
  C: "OO",6,5
  C: "OO",3,6
}
)")
                          .scene();
  CHECK(scene.materials.at(0).metallic == 0.75);
  CHECK(scene.materials[0].emission == Color{4, 1, 0});
  CHECK(is_near(bounds(scene).size(), {5, 0.2, 1}));
  const Mesh& mesh = scene.meshes.at(0);
  CHECK((mesh.positions.size() == 4 && mesh.normals.size() == 4));
}

TEST_CASE("an OFF file is read however it is saved and damaged models are errors") {
  CHECK(
      triangle_count(InputFile("a.off", "\xEF\xBB\xBFOFF\r\n4 1 0\r\n0 0 0\r\n1 0 0\r\n1 1 0\r\n0 1 0\r\n4 0 1 2 3\r\n")
                         .scene()) == 2);
  const Mesh colored = load_scene(source_path("tools/src/fuzz/seeds/off/square.off"), {}).scene.meshes.at(0);
  CHECK(colored.triangles.size() == 3);
  CHECK(colored.colors.back() == std::array<float, 4>{1, 0, 0, 1});
  CHECK(std::ranges::count(colored.colors, vertex_color_from_srgb({1, 128 / 255.0, 0})) > 0);
  for (const char* name : {"a.off", "a.fbx", "a.3mf", "a.dae", "a.3ds"})
    CHECK(contains(InputFile(name, "OFF\n4000000000 9 0\n").error(""), name));
}

TEST_CASE("the public assets have the triangles of their facts and their colours") {
  SKIP_UNLESS(std::filesystem::exists(data_path("assets/facts.json")), "the public assets are not here");
  const auto facts = nlohmann::json::parse(read_file(data_path("assets/facts.json")));
  for (const auto& item : facts.items())
    CHECK(triangle_count(summarize(data_path("assets") / item.key(), {}).first_frame) == item.value()["triangles"]);
  CHECK_FALSE(load_scene(data_path("assets/3mf/dodeca_chain_loop_color.3mf"), {}).scene.meshes.at(0).colors.empty());
  CHECK_FALSE(load_scene(data_path("assets/3mf/sphere_logo.3mf"), {}).scene.textures.empty());
  CHECK(is_near(summarize(data_path("assets/fbx/blender_293_embedded_textures_7400_binary.fbx"), {}).bounds.size(),
                Vec3::all(2)));
  const std::filesystem::path animated = data_path("assets/fbx/animation_with_skeleton.fbx");
  CHECK(summarize(animated, {}).animations.size() == 1);
  Sequence frames(animated.string(), with_flags("frames all"));
  CHECK(frames.load(0).world->scene.meshes.at(0).positions != frames.load(10).world->scene.meshes.at(0).positions);
}

TEST_CASE("the points and lines of an OBJ file become balls and sticks") {
  const Scene scene =
      InputFile("a.obj", "v 0 0 0 1 0 0\nv 9 0 0 0 0 1\nv 9 9 0 1 1 1\nv 0 9 0 0 1 0\nl 1 2 3\np 4\n").scene();
  const ParticleSet &points = scene.particles.at(0), &lines = scene.particles.at(1);
  CHECK((points.particles.size() == 1 && points.colors[0] == 0x00ff00 && points.particles[0].radius > 0.05));
  CHECK((lines.sticks.size() == 2 && lines.sticks[0].colors == std::array{0x0000ffU, 0xff0000U}));
  CHECK(InputFile("a.obj", "v 0 0 0\nv 1 0 0\n").particles().particles.size() == 2);
}

TEST_CASE("Gaussian splats have their colours and sizes") {
  std::string file = "ply\nformat ascii 1.0\nelement vertex 2\n";
  for (const std::string& name : words("x y z f_dc_0 f_dc_1 f_dc_2 opacity scale_0 scale_1 scale_2"))
    file += "property float " + name + "\n";
  const ParticleSet set =
      InputFile("a.ply", file + "end_header\n0 0 0 2 -2 -2 3 -9 0.5 -1\n1 0 0 0 0 0 -5 0 0 0\n").particles();
  CHECK(set.colors == std::vector{0x0000ffU});
  CHECK(set.particles.at(0).radius == Approx(std::exp(-1)));
}
