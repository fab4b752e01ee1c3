#include "formats/mitsuba/xml_scene.h"
#include "formats/particles/reader_support.h"
#include "formats/text_variants.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

static std::string ball(std::string_view radius) {
  return concat("<shape type='sphere'><float name='radius' value='", radius, "'/></shape>");
}

TEST_CASE("Mitsuba: -D goes before the first default, and the longest name is meant") {
  XmlScene file;
  const std::string scene = "<default name='r' value='1'/><default name='r' value='9'/><default name='r2' value='3'/>" +
                            ball("$r") + ball("$r2") + ball("$r.5");
  const auto radii = [&] {
    const std::vector<Sphere> spheres = file.read(scene).scene.spheres;
    return std::vector{spheres.at(0).radius, spheres.at(1).radius, spheres.at(2).radius};
  };
  CHECK(radii() == std::vector{1.0, 3.0, 1.5});
  file.changes.definitions = {"r=4"};
  CHECK(radii() == std::vector{4.0, 3.0, 4.5});
  file.changes.definitions = {"r3=4"};
  CHECK(contains(file.error(scene, ExitCode::usage), "has no $r3; did you mean"));
}

TEST_CASE("Mitsuba: files are found by search path and in other spellings, and keep their own version") {
  XmlScene file;
  std::filesystem::create_directories(file.folder / "kit/meshes");
  const auto mesh = file.folder.write("kit/meshes/a.obj", "v 0 0 0\n");
  file.folder.write("kit/old.xml",
                    "<scene version='0.5.0'><shape type='obj'><string name='filename' value='Meshes\\a.obj'/>"
                    "<boolean name='faceNormals' value='true'/><ref id='later'/></shape></scene>");
  const Document document =
      file.read("<path value='kit'/><include filename='old.xml'/><bsdf type='plastic' id='later'/>");
  CHECK(document.models.at(0).file.name == mesh);
  CHECK(document.models[0].changes.shading == Shading::flat);
  CHECK(document.scene.materials.at(document.models[0].material.value_or(99)).type == MaterialType::plastic);
  CHECK(file.warnings.empty());
}

TEST_CASE("Mitsuba: a file reads alike however it was saved") {
  XmlScene file;
  const std::string text = "<?xml version='1.0'?>\n<!-- $a -->\n" + file.whole(ball("2") + "\n<shape type='sdfgrid'/>");
  for (const std::string& saved : {text, crlf(text), "\xEF\xBB\xBF" + text, utf16(text, false), utf16(text, true)}) {
    CHECK(file.read_file(saved).scene.spheres.at(0).radius == 2);
    CHECK(file.warned_only_of("scene.xml:5: the shape \"sdfgrid\" is left out"));
  }
  CHECK(detect_format(file.folder.write("unnamed", text)) == &format_named("mitsuba"));
}

TEST_CASE("Mitsuba: the first sensor and the innermost integrator give the settings") {
  XmlScene file;
  const Document document = file.read(R"(
    <integrator type="moment"><integrator type="volpath"><integer name="max_depth" value="7"/></integrator></integrator>
    <sensor type="perspective"><sampler type="ldsampler"><integer name="sample_count" value="9"/></sampler>
      <film type="hdrfilm"><integer name="width" value="30"/><rfilter type="tent"/></film></sensor>
    <sensor type="orthographic" id="plan"><film type="hdrfilm"><integer name="width" value="5"/></film></sensor>)");
  const Settings& settings = document.settings;
  CHECK(std::vector{settings.width, settings.height, settings.spp, settings.max_depth} ==
        std::vector{30U, 576U, 9U, 7U});
  CHECK(settings.filter == Filter::tent);
  CHECK(settings.output == OutputSettings{.tone_map = ToneMap::none});
  CHECK(document.scene.cameras.at(1).name == "plan");
  CHECK(file.warnings.empty());
}

TEST_CASE("Mitsuba: what is left out is warned of once, with its line") {
  const auto [contents, warning] = GENERATE(table<std::string, std::string>({
      {"<shape type='cube'>\n<float name='radios' value='1'/></shape>", ":3: \"radios\" in the shape \"cube\" is left"},
      {"<shape type='cube'><bsdf type='measured'><string name='filename' value='a'/></bsdf></shape>", "as \"diffuse\""},
      {"<shape type='cube'><transform name='to_world'><scale value='0'/></transform></shape>", "no size"},
      {"<emitter type='constant'/>", "one environment"},
      {"<sensor type='perspective'><float name='far_clip' value='0.5'/></sensor><shape type='cube'/>", "far_clip"},
      {"<sensor type='perspective'><film type='hdrfilm'><rfilter type='lanczos'/></film></sensor>", "as \"tent\""},
  }));
  XmlScene file;
  file.read(contents + "\n" + contents);
  CAPTURE(file.warnings);
  CHECK(file.warned_only_of(warning));
}

TEST_CASE("Mitsuba: errors name the line and the cause") {
  const auto [contents, message] = GENERATE(table<std::string, std::string>({
      {"\n<shape type='cube'></bsdf>", "scene.xml:3: it is not well-formed XML"},
      {ball("big"), "scene.xml:2: \"radius\": \"big\" is not a finite number"},
      {ball("$size"), "scene.xml:2: \"$size\" has no value; give it one with -D"},
      {"<shape/>", "needs the attribute \"type\""},
      {"<shape type='ply'/>", "the shape \"ply\" needs the parameter \"filename\""},
      {"<shape type='ply'>\n<string name='filename' value='b.ply'/></shape>", "scene.xml:3: \"b.ply\" was not found"},
      {"<shape type='cube'><ref id='a'/></shape>", "nothing has the id \"a\""},
      {"<bsdf type='null' id='a'/>\n<bsdf type='null' id='a'/>", ":3: the id \"a\" is taken, by line 2"},
      {"<shape type='cube'><transform name='to_world'><matrix value='1 2'/></transform></shape>", "16 numbers"},
      {"<shape type='cube'><bsdf type='dielectric'><string name='int_ior' value='watr'/></bsdf></shape>", "\"water\"?"},
      {"<sensor type='perspective'><float name='fov' value='180'/></sensor>", "between 0 and 180"},
      {"<include filename='scene.xml'/>", "includes itself"},
      {"<shape type='cube'><bsdf type='twosided' id='a'><ref id='a'/></bsdf></shape>", "refers to itself"},
      {"<integrator type='aov' id='a'><ref id='a'/></integrator>", "refers to itself"},
      {"<shape type='shapegroup' id='a'><ref id='b'/></shape><shape type='instance' id='b'><ref id='a'/></shape>",
       "cannot hold"},
  }));
  const std::string error = XmlScene().error(contents);
  CAPTURE(error);
  CHECK(contains(error, message));
}

TEST_CASE("Mitsuba: a small file cannot ask for any amount") {
  XmlScene file;
  CHECK(contains(file.error(repeated("<a>", 100) + repeated("</a>", 100)), "nested more than 64 deep"));

  std::string names = "<default name='n0' value='ab'/>", blends = "<bsdf type='diffuse' id='b0'/>";
  for (int i = 1; i <= 30; i++) {
    names += concat("<default name='n", i, "' value='$n", i - 1, "$n", i - 1, "'/>");
    blends +=
        concat("<bsdf type='blendbsdf' id='b", i, "'>", repeated(concat("<ref id='b", i - 1, "'/>"), 2), "</bsdf>");
    file.folder.write(concat(i, ".xml"), file.whole(repeated(concat("<include filename='", i - 1, ".xml'/>"), 2)));
  }
  file.folder.write("0.xml", file.whole(""));
  CHECK(contains(file.error(names), "at most 65536"));
  CHECK(contains(file.error(blends + "<shape type='cube'><ref id='b30'/></shape>"), "more than 64 parts"));
  CHECK(contains(file.error("<include filename='25.xml'/>"), "more than 10000 includes"));
  CHECK(contains(file.error("<shape type='shapegroup' id='g'>" + repeated("<shape type='cube'/>", 1000) + "</shape>" +
                            repeated("<shape type='instance'><ref id='g'/></shape>", 1000)),
                 "more than 4000000 shapes"));
}

TEST_CASE("Mitsuba: nothing of the public scenes is approximated") {
  const std::filesystem::path folder = data_path("scenes/mitsuba");
  SKIP_UNLESS(std::filesystem::exists(folder), "no " + folder.string());
  for (const char* name : {"cornell-box", "veach-mis", "veach-bidir", "veach-ajar", "living-room", "classroom"}) {
    const Document document =
        read_mitsuba_scene(folder / name / "scene.xml", {}, {[](const std::string& text) { FAIL(text); }});
    CHECK(document.scene.cameras.size() == 1);
    CHECK(document.settings.filter == Filter::tent);
  }
}
