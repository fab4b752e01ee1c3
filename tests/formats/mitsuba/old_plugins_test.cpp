// What Mitsuba 3 cannot render in RGB, so that there is no picture to hold it against.
#include "formats/imported/spectra.h"
#include "formats/mitsuba/xml_scene.h"
#include "formats/model_support.h"
#include "scene/metals.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

// What each part of a mix gives to the whole, by its type.
static Color share_of(const Scene& scene, const Material& material, MaterialType type) {
  if (material.type != MaterialType::mix) return material.type == type ? material.color : Color{};
  return share_of(scene, scene.materials[material.parts[0]], type) * (1 - material.amount) +
         share_of(scene, scene.materials[material.parts[1]], type) * material.amount;
}

TEST_CASE("Mitsuba 0.6: phong, ward and mixtures keep the weight of each lobe") {
  XmlScene file{.version = "0.6.0"};
  const std::string colors =
      "<rgb name='diffuseReflectance' value='0.4, 0.2, 0'/><float name='specularReflectance' value='0.3'/>";
  const std::string bsdf = GENERATE_COPY(
      "<bsdf type='phong'>" + colors + "</bsdf>", "<bsdf type='ward'>" + colors + "</bsdf>",
      std::string(
          "<bsdf type='mixturebsdf'><string name='weights' value='0.4, 0.3'/>"
          "<bsdf type='diffuse'><rgb name='reflectance' value='1, 0.5, 0'/></bsdf><bsdf type='conductor'/></bsdf>"));
  const Scene scene = file.read_bsdf(bsdf);
  CHECK(is_near(share_of(scene, scene.materials.back(), MaterialType::diffuse), {0.4, 0.2, 0}));
  CHECK(is_near(share_of(scene, scene.materials.back(), MaterialType::conductor), Color::all(0.3)));
  CHECK(file.warnings.size() == (contains(bsdf, "mixturebsdf") ? 0 : 1));
}

TEST_CASE("Mitsuba 0.6: other BSDFs and textures become the nearest material") {
  XmlScene file{.version = "0.5.0"};
  const auto material = [&](std::string_view bsdf) { return file.read_bsdf(bsdf).materials.back(); };
  const Material coated = material(
      "<bsdf type='roughcoating'><float name='alpha' value='0.25'/><bsdf type='diffuse'>"
      "<srgb name='reflectance' value='#ff8000'/></bsdf></bsdf>");
  CHECK((coated.type == MaterialType::plastic && coated.nonlinear && coated.roughness == 0.5));
  CHECK(is_near(coated.color, {1, 0.21586, 0}));
  CHECK(file.warned_only_of("plastic"));

  CHECK(material("<bsdf type='conductor'/>").k == metal_named("copper").value_or(Metal{}).k);
  const Material shade = material("<bsdf type='difftrans'><spectrum name='transmittance' value='0.3'/></bsdf>");
  CHECK((shade.diffuse_transmission == 1 && shade.diffuse_transmission_color == Color::all(0.3)));

  const Material bumpy = material(
      "<bsdf type='bumpmap'><texture type='scale'><float name='scale' value='0.02'/><texture type='gridtexture'>"
      "<float name='uscale' value='4'/><float name='uoffset' value='0.5'/></texture></texture><bsdf "
      "type='diffuse'/></bsdf>");
  CHECK(bumpy.bump_scale == 0.02);
  CHECK(bumpy.texture(TextureSlot::bump).uv_transform == std::array<float, 6>{4, 0, 0.5, 0, 1, 0});
  CHECK(file.warnings.empty());
}

TEST_CASE("Mitsuba: black bodies and tables become RGB") {
  XmlScene file;
  file.folder.write("ramp.spd", "# nm, value\r\n400 0\r\n700 3\r\n");
  const auto light = [&](std::string_view value) {
    return file.read(concat("<emitter type='point'>", value, "</emitter>")).scene.lights.at(0).strength;
  };
  const Color glow = color_of_light(black_body(3000)), ramp = color_of_light({{400, 0}, {700, 3}});
  CHECK(light("<spectrum name='intensity' type='blackbody'><float name='temperature' value='3000'/></spectrum>") ==
        glow);
  CHECK(light("<blackbody name='intensity' temperature='3000K' scale='2'/>") == glow * 2);
  CHECK(light("<spectrum name='intensity' filename='ramp.spd'/>") == ramp);
  CHECK(
      is_near(light("<spectrum name='intensity' type='regular'><string name='values' value='0, 1, 2, 3'/>"
                    "<float name='wavelength_min' value='400'/><float name='wavelength_max' value='700'/></spectrum>"),
              ramp));
}

TEST_CASE("Mitsuba 0.6: a sun and a sky add up, and the sun stands where it does at that time and place") {
  XmlScene file{.version = "0.6.0"};
  const Document document = file.read(
      "<emitter type='sky'><float name='scale' value='2'/></emitter>"
      "<emitter type='sun'><float name='scale' value='3'/></emitter>");
  const Sky sky = document.sky.value_or(Sky{});
  CHECK((sky.sky_scale == 2 && sky.sun_scale == 3));
  // Mitsuba 3 has this afternoon's sun in Tokyo 0.0514 to the south and 0.6917 to the west.
  CHECK(length(document.scene.background.orientation.vector(sky.to_sun) - Vec3{-0.6917, 0.7203, 0.0514}) < 0.005);
  CHECK(file.read("<shape type='cube'/>").sky.has_value());
}

TEST_CASE("Mitsuba 0.6: lookAt and a scale of -1 make a mirrored camera") {
  const Document document = XmlScene{.version = "0.5.0"}.read(
      "<sensor type='perspective'><transform name='toWorld'><scale x='-1'/>"
      "<lookAt origin='1, 2, 3' target='1, 2, 9' up='1, 0, 0'/></transform></sensor>");
  const Camera& camera = document.scene.cameras.at(0);
  CHECK(camera.mirrored);
  CHECK(is_near(camera.look_at, {1, 2, 4}));
  CHECK(is_near(camera.up, {1, 0, 0}));
}
