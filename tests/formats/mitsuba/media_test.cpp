#include "formats/mitsuba/xml_scene.h"
#include "formats/model_support.h"
#include "support/catch.h"

namespace raykiln::test {
namespace {

// A .vol file of 2x1x1 samples in the box from (1, 1, 1) to (5, 3, 3).
std::string two_samples(const std::vector<float>& values) {
  const std::array<int32_t, 5> header{1, 2, 1, 1, int32_t(values.size() / 2)};
  const std::array<float, 6> box{1, 1, 1, 5, 3, 3};
  const auto bytes = [](const auto& list) {
    return std::string(reinterpret_cast<const char*>(list.data()), 4 * list.size());
  };
  return "VOL\3" + bytes(header) + bytes(box) + bytes(values);
}

std::string gridded(std::string_view more = "", std::string_view name = "sigma_t") {
  return concat("<medium type='heterogeneous' id='m'><volume type='gridvolume' name='", name,
                "'><string name='filename' value='a.vol'/>", more, "</volume></medium>");
}

std::string uniform_medium(std::string_view contents = "") {
  return concat("<medium type='homogeneous' id='m'>", contents, "</medium>");
}

std::string holder(std::string_view shape, std::string_view contents = "<bsdf type='null'/>") {
  return concat("<shape type='", shape, "'>", contents, "<ref name='interior' id='m'/></shape>");
}

Vec3 first_sample_of(const Scene& scene) { return scene.media.at(0).density.from_cells().point({}); }

}  // namespace

TEST_CASE("Mitsuba: a medium has the coefficients that its version gives it") {
  XmlScene file;
  const auto medium = [&](std::string_view contents) {
    return file.read(uniform_medium(contents) + holder("sphere")).scene.media.at(0);
  };
  CHECK(medium("").scattering == Color::all(0.75));
  const Medium given = medium(
      "<rgb name='sigma_t' value='1 0.5 0.25'/><float name='albedo' value='0.25'/><float name='scale' value='8'/>"
      "<phase type='hg'><float name='g' value='-0.5'/></phase>");
  CHECK(given.scattering == Color{2, 1, 0.5});
  CHECK(given.absorption == Color{6, 3, 1.5});
  CHECK(given.anisotropy == -0.5);

  file.version = "0.6.0";
  CHECK(is_near(medium("").scattering, {74, 88, 101}));
  CHECK(is_near(medium("<string name='material' value='Ketchup'/>").absorption, {6.1, 97, 145}));
  CHECK(medium("<spectrum name='sigmaS' value='4'/><float name='g' value='0.5'/>").scattering == Color::all(2));
  CHECK(medium("<spectrum name='sigmaT' value='4'/><spectrum name='albedo' value='0.25'/>").absorption.x == 3);
  CHECK(file.warnings.empty());
}

TEST_CASE("Mitsuba: other phase functions keep their mean cosine") {
  const auto [phase, cosine] = GENERATE(table<std::string, double>({
      {"<phase type='rayleigh'/>", 0},
      {"<phase type='tabphase'><string name='values' value='0, 1, 2'/></phase>", 1.0 / 3},
      {"<phase type='blendphase'><float name='weight' value='0.25'/><phase type='isotropic'/><phase "
       "type='hg'/></phase>",
       0.2},
  }));
  XmlScene file;
  CHECK(file.read(uniform_medium(phase) + holder("sphere")).scene.media.at(0).anisotropy == Approx(cosine));
  CHECK(file.warned_only_of("mean cosine"));
}

TEST_CASE("Mitsuba: shapes, instances and the sensor state their media") {
  XmlScene file;
  const auto ball = [&](const std::string& contents) {
    const Scene scene = file.read(uniform_medium() + contents).scene;
    return scene.materials[scene.spheres.at(0).material];
  };
  const Material bare = ball(holder("sphere", ""));
  CHECK((bare.type == MaterialType::diffuse && bare.states_media() && bare.medium == 0u && !bare.outer_medium));
  const Material turned = ball(holder("sphere", "<bsdf type='null'/><boolean name='flip_normals' value='true'/>"));
  CHECK((turned.type == MaterialType::invisible && !turned.medium && turned.outer_medium == 0u));
  CHECK(ball("<shape type='shapegroup' id='g'><shape type='sphere'/></shape>" + holder("instance", "<ref id='g'/>"))
            .medium == 0u);
  CHECK(file.read(uniform_medium() + "<sensor type='perspective'><ref id='m'/></sensor>").scene.camera_medium == 0u);
  CHECK(file.read(uniform_medium()).scene.media.empty());

  file.version = "0.5.0";
  CHECK(ball(holder("sphere", "")).type == MaterialType::invisible);
  CHECK(file.warnings.empty());
  const Material skin = ball("<shape type='sphere'><subsurface type='dipole'/></shape>");
  CHECK((skin.nests && skin.medium == 0u && skin.ior == 1.3));
}

TEST_CASE("Mitsuba: the integrator decides whether media are there, and whether their scatterings count") {
  XmlScene file;
  const auto read = [&](std::string_view type, int depth) {
    return file.read(concat("<integrator type='", type, "'><integer name='max_depth' value='", depth,
                            "'/></integrator>", uniform_medium(), holder("sphere")));
  };
  CHECK(read("volpath", 4).settings.counts_scatterings);
  CHECK_FALSE(read("volpath", -1).settings.counts_scatterings);
  const Scene scene = read("path", 4).scene;
  CHECK((scene.media.empty() && scene.spheres.empty()));
  CHECK(file.warned_only_of("\"volpath\" renders them"));
}

TEST_CASE("Mitsuba: a grid lies where its version puts it") {
  XmlScene file;
  file.folder.write("a.vol", two_samples({1, 2}));
  const auto read = [&](const std::string& medium) { return file.read(medium + holder("sphere")).scene; };
  CHECK(is_near(first_sample_of(read(gridded())), {0.25, 0.5, 0.5}));
  const Scene boxed =
      read(gridded("<boolean name='use_grid_bbox' value='true'/><string name='filter_type' "
                   "value='nearest'/><transform name='to_world'><scale value='2'/></transform>"));
  CHECK(is_near(first_sample_of(boxed), {4, 4, 4}));
  CHECK(boxed.media[0].density.grid->is_nearest);
  CHECK(boxed.media[0].density.grid->file.filename() == "a.vol");

  file.version = "0.5.0";
  CHECK(is_near(first_sample_of(read(gridded("", "density"))), {1, 2, 2}));
  CHECK(is_near(first_sample_of(read(gridded())), {0.25, 0.5, 0.5}));
  CHECK(file.warnings.empty());
}

TEST_CASE("Mitsuba: a grid of coloured extinction becomes a density and a hue") {
  XmlScene file;
  file.folder.write("a.vol", two_samples({1, 2, 3, 2, 4, 6}));
  const Medium medium = file.read(gridded() + holder("sphere")).scene.media.at(0);
  CHECK(medium.density.grid->channels == 1);
  CHECK(is_near((medium.scattering + medium.absorption) * medium.density.grid->high, {2, 4, 6}));
  CHECK(file.warnings.empty());

  file.folder.write("a.vol", two_samples({1, 2, 3, 3, 2, 1}));
  file.read(gridded() + holder("sphere"));
  CHECK(file.warned_only_of("mean hue"));
}

TEST_CASE("Mitsuba: glass that only absorbs needs no media") {
  XmlScene file;
  const std::string glass =
      uniform_medium("<float name='albedo' value='0'/>") + holder("cube", "<bsdf type='dielectric'/>");
  const Scene scene = file.read(glass).scene;
  CHECK(scene.media.empty());
  CHECK(scene.materials.at(0).absorption == Color::all(1));
  CHECK(file.read(glass + holder("sphere")).scene.media.size() == 1);
}

TEST_CASE("Mitsuba: a grid stands free only where its box changes nothing") {
  XmlScene file;
  file.folder.write("a.vol", two_samples({1, 2}));
  const auto cube = [](std::string_view transform, std::string_view more = "") {
    return holder("cube", concat("<bsdf type='null'/><transform name='to_world'>", transform, "</transform>", more));
  };
  const std::string snug = cube("<scale value='0.5'/><translate value='0.5'/>");
  for (const std::string& wrapper : {snug, cube("<scale value='2'/><scale x='-1'/><rotate y='1' angle='30'/>")}) {
    const Scene scene = file.read(gridded() + wrapper).scene;
    CHECK((scene.volumes.size() == 1 && scene.quads.empty() && !scene.materials.at(0).medium));
  }
  for (const std::string& wrapper :
       {cube("<scale value='0.9'/>"), cube("", "<boolean name='flip_normals' value='true'/>"), snug + cube(""),
        cube("") + "<sensor type='perspective'/>", holder("rectangle")}) {
    CAPTURE(wrapper);
    const Scene scene = file.read(gridded() + wrapper).scene;
    CHECK((scene.volumes.empty() && !scene.quads.empty()));
  }
}

TEST_CASE("Mitsuba: the smoke loads alike from both its files") {
  SKIP_UNLESS(std::filesystem::exists(data_path("volumes/smoke")), "the public volumes are not here");
  const std::string name = GENERATE("scene.xml", "hetvol_v0.5.xml");
  const Document document = read_mitsuba_scene(data_path("volumes/smoke") / name, {}, {});
  CHECK((document.scene.volumes.size() == 1 && document.models.size() == 1));
  const Color lamp = document.scene.materials.at(document.scene.spheres.at(0).material).emission;
  CHECK((lamp.x > lamp.z) == (name == "scene.xml"));  // which is meant for Mitsuba 3
  CHECK(is_near(document.scene.media.at(0).scattering, Color::all(90)));
}

TEST_CASE("Mitsuba: a wrong medium is refused with its cause") {
  const auto [medium, message] = GENERATE(table<std::string, std::string>({
      {"<bsdf type='null' id='m'/>", "is used as a medium"},
      {uniform_medium("<string name='material' value='Katchup'/>"), "no medium is named"},
      {uniform_medium("<phase type='blendphase' id='p'><ref id='p'/><ref id='p'/></phase>"), "refers to itself"},
      {gridded("<string name='filter_type' value='cubic'/>"), "trilinear or nearest"},
      {gridded("<transform name='to_world'><scale x='0'/></transform>"), "no size"},
      {replace_all(gridded(), "a.vol", "b.vol"), "\"b.vol\" was not found"},
  }));
  XmlScene file{.version = "0.6.0"};
  file.folder.write("a.vol", two_samples({1, 2}));
  CHECK(contains(file.error(medium + holder("sphere")), message));
}

}  // namespace raykiln::test
