// What the command line does with other renderers' scenes, whatever is in them.
#include "formats/model_support.h"
#include "support/catch.h"
#include "support/workplace.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

constexpr std::string_view mitsuba_sample = R"(<scene version="3.0.0">
  <default name="width" value="24"/>
  <include filename="lamps.xml"/>
  <integrator type="path"><integer name="max_depth" value="4"/></integrator>
  <sensor type="thinlens">
    <float name="aperture_radius" value="0.05"/><float name="focus_distance" value="6"/><float name="fov" value="50"/>
    <transform name="to_world"><lookat origin="1, 2, 6" target="0, 0, 0" up="0, 1, 0"/></transform>
    <film type="hdrfilm">
      <integer name="width" value="$width"/><integer name="height" value="16"/><rfilter type="tent"/>
    </film>
    <sampler type="independent"><integer name="sample_count" value="16"/></sampler>
  </sensor>
  <bsdf type="blendbsdf" id="painted">
    <float name="weight" value="0.3"/>
    <bsdf type="diffuse"><texture type="bitmap" name="reflectance"><string name="filename" value="a.tga"/></texture></bsdf>
    <bsdf type="roughconductor"><string name="material" value="Au"/></bsdf>
  </bsdf>
  <shape type="sphere"><ref id="painted"/></shape>
  <shape type="sphere"><point name="center" value="2, 0, 0"/><ref id="painted"/></shape>
  <shape type="rectangle">
    <transform name="to_world"><scale value="4"/><rotate x="1" angle="-90"/><translate y="-1"/></transform>
  </shape>
  <shape type="cylinder"><point name="p0" value="-2, -1, -1"/><point name="p1" value="-2, 1, -1"/></shape>
  <shape type="obj">
    <string name="filename" value="a.obj"/><boolean name="flip_tex_coords" value="false"/><ref id="painted"/>
    <transform name="to_world"><scale x="-2"/><translate z="2"/></transform>
  </shape>
</scene>)";

constexpr std::string_view mitsuba_lamps = R"(<scene version="3.0.0">
  <emitter type="envmap">
    <string name="filename" value="a.hdr"/><float name="scale" value="0.5"/>
    <transform name="to_world"><rotate x="1" angle="40"/></transform>
  </emitter>
  <emitter type="spot">
    <rgb name="intensity" value="20, 10, 5"/>
    <transform name="to_world"><lookat origin="0, 4, 1" target="0, 0, 0" up="1, 0, 0"/></transform>
  </emitter>
  <emitter type="projector">
    <texture type="bitmap" name="irradiance"><string name="filename" value="a.tga"/></texture>
    <float name="fov" value="50"/>
    <transform name="to_world"><lookat origin="0, 1, 3" target="0, 0, 0" up="1, 1, 0"/></transform>
  </emitter>
</scene>)";

constexpr std::string_view pbrt_sample = R"(LookAt 1 -6 2  0 0 0  0.2 0 1
Camera "perspective" "float fov" 40
Film "rgb" "integer xresolution" 24 "integer yresolution" 16
Sampler "halton" "integer pixelsamples" 16
WorldBegin
LightSource "infinite" "string filename" "a.hdr"
LightSource "spot" "point3 from" [0 -1 4] "point3 to" [0 0 0] "rgb I" [20 10 5]
LightSource "projection" "string filename" "a.tga"
Texture "picture" "spectrum" "imagemap" "string filename" "a.tga"
Texture "grey" "float" "imagemap" "string filename" "a.tga"
Texture "product" "spectrum" "scale" "texture tex" "picture" "texture scale" "grey"
MakeNamedMaterial "paint" "string type" "diffuse" "texture reflectance" "product"
MakeNamedMaterial "metal" "string type" "conductor" "float roughness" 0.1
Material "mix" "string materials" ["paint" "metal"]
Shape "sphere" "float zmax" 0.5
Material "diffuse"
Shape "disk" "float radius" 4 "float height" -1
Translate 2 0 0
Shape "sphere" "float radius" 0.5
Shape "trianglemesh" "point3 P" [0 0 0  1 0 2  -1 0 2] "integer indices" [0 1 2]
)";

void write_samples(const Workplace& place) {
  place.write("scenes/a.xml", mitsuba_sample);
  place.write("scenes/lamps.xml", mitsuba_lamps);
  place.write("scenes/a.pbrt", pbrt_sample);
  place.write("scenes/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 3/3 2/2\n");
  place.write("scenes/a.tga", tga_image({255, 40, 40, 255, 40, 40, 255, 255}));
  place.write("scenes/a.hdr",
              "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 2\n\x80\x40\x20\x81\x20\x80\x40\x80"
              "\x40\x20\x80\x80\x80\x80\x80\x7f");
}

}  // namespace

TEST_CASE("init prints the JSON scene that renders as a Mitsuba or pbrt scene does", "[slow]") {
  const Workplace place;
  write_samples(place);
  const std::string scene = GENERATE("scenes/a.xml -D width=20", "scenes/a.pbrt");
  CAPTURE(scene);
  place.write("elsewhere/printed.json", place.succeed("init " + scene).output);
  place.succeed("render -o original.pfm " + scene);
  place.succeed("render -o printed.pfm elsewhere/printed.json --strict");
  const Image original = read_pfm(place.path() / "original.pfm"), printed = read_pfm(place.path() / "printed.pfm");
  REQUIRE(original.width == (contains(scene, "-D") ? 20 : 24));
  REQUIRE(printed.width == original.width);
  CHECK(min_component(mean_color(original)) > 0.01);
  CHECK(relative_difference(printed, original) < 1e-4);
}

TEST_CASE("definitions and assignments are refused for files that have no use for them") {
  const Workplace place;
  write_samples(place);
  for (const auto& [arguments, cause] : {std::pair{"scenes/grey.json -D a=1", "only for Mitsuba scenes"},
                                         {"scenes/a.obj -D a=1", "only for Mitsuba scenes"},
                                         {"scenes/a.xml -D width", "is not NAME=VALUE"},
                                         {"scenes/a.pbrt --set render.spp=1", "--set is for JSON scenes"}}) {
    const Outcome outcome = place.run(concat("info ", arguments));
    CAPTURE(arguments, outcome.errors);
    CHECK((outcome.code == 2 && contains(outcome.errors, cause)));
  }
}

TEST_CASE("no output replaces a file that an imported scene links to") {
  const Workplace place;
  write_samples(place);
  for (const std::string name : {"lamps.xml", "a.obj", "a.tga", "a.hdr"}) {
    const Outcome outcome = place.run("render scenes/a.xml -o out.pfm --stats scenes/" + name);
    CAPTURE(name, outcome.errors);
    CHECK((outcome.code == 2 && contains(outcome.errors, "would be overwritten")));
  }
}
