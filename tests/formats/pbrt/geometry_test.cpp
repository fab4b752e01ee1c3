#include "formats/pbrt/pbrt_file.h"

using namespace raykiln;
using namespace raykiln::test;

TEST_CASE("The front of a pbrt triangle follows its normals, and then ReverseOrientation", "[pbrt]") {
  PbrtFile file;
  const std::string backward = concat(pbrt_triangle, R"("normal N" [0 0 -2  0 0 -2  0 0 -2] )");
  const Scene scene = file.world(concat(pbrt_triangle, backward, "ReverseOrientation", pbrt_triangle, backward));
  REQUIRE(is_valid(scene));
  const std::array<double, 2> up{0.5, 0}, down{0, 0.5};
  CHECK(facing_areas(scene.meshes.at(0)) == up);
  CHECK(facing_areas(scene.meshes.at(1)) == down);
  CHECK(facing_areas(scene.meshes.at(2)) == down);
  CHECK(facing_areas(scene.meshes.at(3)) == up);
  CHECK(scene.meshes[3].normals[0] == Vec3f{0, 0, 1});
}

TEST_CASE("Instances of a pbrt object share its meshes and its files", "[pbrt]") {
  PbrtFile file;
  file.folder.write("a.ply", pbrt_ply);
  const Document document = file.read(concat(R"(WorldBegin ObjectInstance "o"
    ObjectBegin "o" Translate 1 0 0 ReverseOrientation Shape "sphere" Shape "plymesh" "string filename" "a.ply")",
                                             pbrt_triangle, R"(ObjectEnd Scale 2 2 2 ObjectInstance "o")"));
  CHECK(document.scene.meshes.size() == 1);
  CHECK(document.scene.instances.at(1).transform.origin == Vec3{2, 0, 0});
  CHECK(document.scene.spheres.at(1).radius == 2);
  REQUIRE(document.models.size() == 2);
  CHECK(document.models[1].file.transform.origin == Vec3{2, 0, 0});
  CHECK(document.models[1].changes.flips_faces);
}

TEST_CASE("Loop subdivision reaches pbrt's limit surface", "[pbrt]") {
  const int levels = GENERATE(0, 1, 3);
  PbrtFile file;
  const Scene scene = file.world(concat(R"(Shape "loopsubdiv" "integer levels" )", levels, R"(
    "point3 P" [1 0 0  -1 0 0  0 1 0  0 -1 0  0 0 1  0 0 -1]
    "integer indices" [0 2 4  2 1 4  1 3 4  3 0 4  2 0 5  1 2 5  3 1 5  0 3 5])"));
  const Mesh& mesh = scene.meshes.at(0);
  CHECK(mesh.triangles.size() == 8u << 2 * levels);
  // A vertex of valence 4 ends halfway to the mean of its neighbours, whatever the level.
  CHECK(is_near(mesh.positions[0].as<double>(), {0.5, 0, 0}));
  CHECK(is_near(mesh.normals[0].as<double>(), {-1, 0, 0}));
}

TEST_CASE("pbrt's other shapes become meshes of the right outline", "[pbrt]") {
  struct Case {
    std::string_view shape;
    Vec3 upper;
    double upward_area;
  };
  const Case cases[] = {
      {R"("bilinearmesh" "point3 P" [0 0 0  2 0 0  0 1 0  2 1 0])", {2, 1, 0}, 2},
      {R"("bilinearmesh" "point3 P" [0 0 0  1 0 0  0 1 0  1 1 1] "integer indices" [0 1 2 3])", {1, 1, 1}, 1},
      {R"("heightfield" "integer nu" 3 "integer nv" 2 "float Pz" [0 1 0 0 2 0])", {1, 1, 2}, 1},
      {R"("cone" "float radius" 2 "float height" 3 "float phimax" 180)", {2, 2, 3}, 2 * pi},
      {R"("paraboloid" "float zmax" 2)", {1, 1, 2}, 0},
      {R"("hyperboloid" "point p1" [2 0 0] "point p2" [1 0 1])", {2, 2, 1}, 3 * pi},
      {R"("curve" "string type" "ribbon" "point3 P" [0 0 0 1 0 0 2 0 0 3 0 0] "normal N" [0 0 1 0 0 1])",
       {3, 0.5, 0},
       3}};
  PbrtFile file;
  for (const Case& each : cases) {
    CAPTURE(each.shape);
    const Scene scene = file.world(concat("Shape ", each.shape));
    REQUIRE(is_valid(scene));
    CHECK(is_near(bounds(scene).upper, each.upper));
    CHECK(facing_areas(scene.meshes.at(0))[0] == Approx(each.upward_area).margin(0.01));
    CHECK(file.warnings.empty());
  }

  const std::string_view hair = R"(Shape "curve" "string basis" "bspline" "point3 P" [0 0 0 0 0 1 0 0 2 0 0 3] )";
  const Scene strands = file.world(concat(hair, hair));
  CHECK(strands.meshes.size() == 1);
  CHECK(triangle_count(strands) == 12);
  CHECK(bounds(strands).size().z == Approx(1));
}

TEST_CASE("pbrt's field of view spans the shorter side, and its window and crop move the frame", "[pbrt]") {
  PbrtFile file;
  const auto view = [&](std::string_view text) { return file.read(concat(text, " WorldBegin")); };
  const Document plain = view("");
  CHECK(plain.scene.cameras.at(0).fov == Approx(90));
  CHECK(plain.scene.cameras[0].mirrored);
  CHECK(std::tuple(plain.settings.width, plain.settings.spp, plain.settings.max_depth) == std::tuple(1280u, 16u, 6u));
  CHECK(!view(R"(Scale -1 1 1 Camera "perspective")").scene.cameras[0].mirrored);
  CHECK(view(R"(Film "rgb" "integer xresolution" 360)").scene.cameras[0].fov == Approx(2 * std::atan(2) / radians(1)));

  const Document cropped = view(R"(Camera "orthographic" "float screenwindow" [-2 2 -2 2]
    Film "rgb" "integer xresolution" 8 "integer yresolution" 8 "float cropwindow" [.5 1 0 .25])");
  CHECK(std::pair(cropped.settings.width, cropped.settings.height) == std::pair(4u, 2u));
  CHECK(cropped.scene.cameras[0].ortho_height == 1);
  CHECK(cropped.scene.cameras[0].shift == std::array{1.0, 1.5});

  const Document sampled = view(R"(Camera "perspective" "float lensradius" .1 "float focaldistance" 4
    Sampler "stratified" "integer xsamples" 2 Integrator "bdpt" "integer maxdepth" 9
    PixelFilter "triangle" "float xradius" 1 Film "rgb" "float maxcomponentvalue" 20)");
  CHECK(std::pair(sampled.scene.cameras[0].aperture, sampled.scene.cameras[0].focus_distance) == std::pair(0.1, 4.0));
  CHECK(std::pair(sampled.settings.spp, sampled.settings.max_depth) == std::pair(8u, 10u));
  CHECK(sampled.settings.filter == Filter::tent);
  CHECK(sampled.settings.clamp == 20);
  CHECK(file.warnings.empty());

  CHECK(view(R"(Integrator "directlighting")").settings.max_depth == 2);

  file.folder.write("thin.dat", "# a lens of 50 mm\n50 0 1.5 10\n-50 50 1 10\n");
  const Document lens = view(R"(Camera "realistic" "string lensfile" "thin.dat"
    Film "rgb" "integer xresolution" 4 "integer yresolution" 3 "float diagonal" 50)");
  CHECK(std::tan(radians(lens.scene.cameras[0].fov) / 2) == Approx(0.3));
}
