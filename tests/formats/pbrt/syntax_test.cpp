#include "formats/pbrt/pbrt_file.h"
#include "formats/text_variants.h"

using namespace raykiln;
using namespace raykiln::test;

TEST_CASE("A pbrt scene reads the same however it is saved", "[pbrt]") {
  const std::string plain =
      "# a comment with a \" in it\nWorldBegin\nTranslate 1 +2 3e0\nShape \"sphere\"\"float radius\"[.5]# the end\n";
  PbrtFile file;
  for (const std::string& text : {plain, crlf(plain), "\xEF\xBB\xBF" + plain, utf16(plain, false),
                                  replacing({{"[.5]", " 0.5 "}, {"float radius", " float\tradius "}})(plain)}) {
    const Scene scene = file.read(text).scene;
    REQUIRE(scene.spheres.size() == 1);
    CHECK(scene.spheres[0].center == Vec3{1, 2, 3});
    CHECK(scene.spheres[0].radius == 0.5);
    CHECK(file.warnings.empty());
  }
  CHECK(detect_format(file.folder.write("nameless", plain)) == &format_named("pbrt"));
}

TEST_CASE("Include keeps what a pbrt file changes, and Import does not", "[pbrt]") {
  PbrtFile file;
  std::filesystem::create_directory(file.folder / "parts");
  file.folder.write("parts/ball.pbrt", R"(Shape "sphere")");
  file.folder.write("parts/step.pbrt", R"(Translate 1 0 0 Include "parts/ball.pbrt")");
  const Scene scene = file.world(R"(Include "parts\step.pbrt" Import "parts/step.pbrt" Shape "sphere")");
  REQUIRE(scene.spheres.size() == 3);
  CHECK(scene.spheres[1].center.x == 2);
  CHECK(scene.spheres[2].center.x == 1);
}

TEST_CASE("pbrt's transforms apply from the last to the first, within their blocks", "[pbrt]") {
  PbrtFile file;
  const Scene scene = file.read(R"(
    LookAt 0 0 5  0 0 0  0 1 0  Camera "perspective"  WorldBegin
    AttributeBegin Rotate 90 0 0 1 Translate 1 0 0 Scale 2 2 2 CoordinateSystem "kept" Shape "sphere" AttributeEnd
    ConcatTransform [1 0 0 0  0 1 0 0  0 0 1 0  7 8 9 1] Shape "sphere"
    CoordSysTransform "camera" Translate 0 0 1 Shape "sphere"
    CoordSysTransform "kept" ActiveTransform EndTime Translate 5 5 5 ActiveTransform All Shape "sphere")")
                          .scene;
  REQUIRE(scene.spheres.size() == 4);
  CHECK(is_near(scene.spheres[0].center, {0, 1, 0}));
  CHECK(scene.spheres[0].radius == Approx(2));
  CHECK(is_near(scene.spheres[1].center, {7, 8, 9}));
  CHECK(is_near(scene.spheres[2].center, {0, 0, 4}));
  CHECK(is_near(scene.spheres[3].center, {0, 1, 0}));
  CHECK(file.warned_once("scene.pbrt:6: motion blur"));
}

TEST_CASE("Names end with their block in pbrt 3, and may come late in pbrt 4", "[pbrt]") {
  PbrtFile file;
  CHECK(file.old_material(R"(
    Texture "t" "color" "constant" "rgb value" [.1 .1 .1]
    AttributeBegin Texture "t" "color" "constant" "rgb value" [.2 .2 .2] AttributeEnd
    TransformBegin Material "matte" "texture Kd" "t" TransformEnd
    Texture "t" "color" "constant" "rgb value" [.3 .3 .3])")
            .color == Color::all(0.1));

  const Scene late = file.world(R"(
    NamedMaterial "m" Shape "sphere"
    AttributeBegin MakeNamedMaterial "m" "string type" "diffuse" "texture reflectance" "t" AttributeEnd
    Texture "t" "spectrum" "constant" "rgb value" [.2 .2 .2])");
  CHECK(late.materials[late.spheres.at(0).material].color == Color::all(0.2));
  CHECK(file.world(R"(Attribute "shape" "float radius" 3 Shape "sphere")").spheres.at(0).radius == 3);
}

TEST_CASE("A fault in a pbrt scene is named with its line", "[pbrt]") {
  const std::pair<std::string_view, std::string_view> faults[] = {
      {"Shpae", "did you mean \"Shape\""},
      {R"(Shape "blob")", "no shape of the type \"blob\""},
      {R"(Shape "sphere" "radius" 1)", "is not a type and a name"},
      {R"(Shape "sphere" "float radius" [1 2])", "needs one number"},
      {R"(Shape "sphere" "float radius" [1)", "ends in the middle"},
      {R"(Shape "sphere" "float radius" nan)", "out of range"},
      {R"(Shape "sphere)", "not closed"},
      {R"(Translate 1 2 Shape "sphere")", "expected a number"},
      {R"(Shape "trianglemesh" "point3 P" [0 0 0] "integer indices" [0 0 1])", "index 1 is out of range"},
      {R"(Shape "plymesh" "string filename" "absent.ply")", "\"absent.ply\" was not found"},
      {R"(NamedMaterial "m" Shape "sphere")", "no material is named \"m\""},
      {R"(ObjectInstance "o")", "no object is named \"o\""},
      {R"(ObjectBegin "o" AttributeEnd)", "cannot close"},
      {R"(Camera "perspective")", "after WorldBegin"},
      {R"(Include "scene.pbrt")", "after WorldBegin"},
      {R"(Texture "t" "float" "scale" "texture tex" "t" Shape "sphere" "texture alpha" "t")", "in a circle"},
      {R"(MakeNamedMaterial "m" "string type" "mix" "string materials" ["m" "m"] NamedMaterial "m" Shape "disk")",
       "in a circle"},
      {R"(Shape "loopsubdiv" "point3 P" [0 0 0 1 0 0 0 1 0] "integer levels" 15)", "passes the limit"}};
  PbrtFile file;
  for (const auto& [text, message] : faults) {
    const std::string error = file.error(concat("\nWorldBegin ", text));
    CAPTURE(text, error);
    CHECK(contains(error, "scene.pbrt:2: "));
    CHECK(contains(error, message));
  }
  CHECK(contains(file.error(R"(Shape "sphere")"), "before WorldBegin"));
  CHECK(contains(file.error(R"(Include "scene.pbrt")"), "includes itself"));
}

TEST_CASE("A small pbrt scene cannot ask for unbounded work", "[pbrt]") {
  const auto repeated = [](std::string_view text, size_t count) { return join(std::vector(count, text), "\n"); };
  PbrtFile file;
  CHECK(contains(file.error(repeated("AttributeBegin", 10'001)), "nested deeper than the limit"));
  CHECK(contains(file.error(concat(R"(WorldBegin ObjectBegin "o" )", repeated(R"(Shape "sphere")", 7100), " ObjectEnd ",
                                   repeated(R"(ObjectInstance "o")", 7100))),
                 "more than the limit of 50000000 shapes"));

  file.folder.write("0.pbrt", "#" + std::string(1 << 22, '-'));
  file.folder.write("1.pbrt", repeated(R"(Include "0.pbrt")", 100));
  CHECK(contains(file.error(repeated(R"(Include "1.pbrt")", 100)), "included again pass the limit"));
}

TEST_CASE("What is left out of a pbrt scene is said once", "[pbrt]") {
  PbrtFile file;
  const Scene scene = file.world(R"(Shape "sphere"
    "float raduis" 2 Shape "sphere" "float raduis" 3
    MakeNamedMedium "fog" "string type" "homogeneous" "float sigma" 1
    MediumInterface "fog" "" Material "interface" Shape "sphere" Shape "sphere")");
  CHECK(scene.spheres.size() == 4);
  CHECK(file.warnings.size() == 2);
  CHECK(file.warned_once("scene.pbrt:3: \"float raduis\" of Shape \"sphere\" is left out"));
  CHECK(file.warned_once("scene.pbrt:4: \"float sigma\" of MakeNamedMedium \"homogeneous\" is left out"));
}
