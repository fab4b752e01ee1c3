#include "formats/pbrt/colors.h"
#include "formats/pbrt/pbrt_file.h"
#include "scene/metals.h"

using namespace raykiln;
using namespace raykiln::test;

TEST_CASE("Each version of pbrt has its own way from roughness to alpha", "[pbrt]") {
  PbrtFile file;
  const auto alpha = [](const Material& material) { return square(material.roughness); };
  CHECK(alpha(file.material(R"(Material "conductor" "float roughness" .04)")) == Approx(0.2));
  CHECK(alpha(file.material(R"(Material "conductor" "float roughness" .04 "bool remaproughness" false)")) ==
        Approx(0.04));
  CHECK(alpha(file.old_material(R"(Material "metal" "float roughness" .1)")) == Approx(0.4618).margin(1e-3));
  CHECK(alpha(file.old_material(R"(Material "metal" "bool remaproughness" "false")")) == Approx(0.01));
  CHECK(alpha(file.old_material(R"(Material "glass")")) == 0);
  const Material brushed = file.material(R"(Material "dielectric" "float vroughness" .0625)");
  CHECK(std::pair(brushed.roughness, brushed.roughness_v) == std::pair(0.0, 0.5));
  CHECK(!brushed.keeps_energy);
}

TEST_CASE("pbrt's materials become the nearest of ours", "[pbrt]") {
  using enum MaterialType;
  const std::pair<std::string_view, MaterialType> kinds[] = {{"diffuse", diffuse},
                                                             {"coateddiffuse", plastic},
                                                             {"conductor", conductor},
                                                             {"coatedconductor", pbr},
                                                             {"dielectric", glass},
                                                             {"thindielectric", glass},
                                                             {"diffusetransmission", pbr},
                                                             {"subsurface", plastic},
                                                             {"hair", plastic},
                                                             {"measured", diffuse},
                                                             {"matte", diffuse},
                                                             {"plastic", pbr},
                                                             {"substrate", pbr},
                                                             {"uber", pbr},
                                                             {"translucent", pbr},
                                                             {"metal", conductor},
                                                             {"mirror", mirror},
                                                             {"glass", glass},
                                                             {"disney", principled},
                                                             {"kdsubsurface", plastic},
                                                             {"fourier", diffuse}};
  PbrtFile file;
  for (const auto& [name, type] : kinds) {
    CAPTURE(name);
    CHECK(file.material(concat("Material \"", name, "\"")).type == type);
  }
  CHECK(file.material(R"(Material "conductor" "spectrum k" "metal-Au-k")").k == metal_named("Au")->k);
  CHECK(file.material(R"(Material "dielectric" "spectrum eta" "glass-BK7")").ior == Approx(1.5185));
  CHECK(is_near(file.material(R"(Material "conductor" "rgb reflectance" [.2 .5 .8])").k, {1, 2, 4}));
  CHECK(file.old_world(R"(Material "matte" Shape "sphere" "rgb Kd" [.1 .2 .3])").materials.back().color ==
        Color{0.1, 0.2, 0.3});

  const Material leaf = file.material(R"(Material "diffusetransmission" "rgb transmittance" [.1 .5 0])");
  CHECK(is_near(leaf.color * (1 - leaf.diffuse_transmission), Color::all(0.25)));
  CHECK(is_near(leaf.diffuse_transmission_color * leaf.diffuse_transmission, {0.1, 0.5, 0}));

  CHECK(file.material(R"(MakeNamedMedium "tint" "string type" "homogeneous" "rgb sigma_a" [1 2 3] "float scale" 2
    "rgb sigma_s" [0 0 0] MediumInterface "tint" "" Material "dielectric")")
            .absorption == Color{2, 4, 6});
  CHECK(file.warnings.empty());
}

TEST_CASE("A mix's amount is the share of the second in pbrt 4, and of the first in pbrt 3", "[pbrt]") {
  const std::string_view parts =
      R"(MakeNamedMaterial "a" "string type" "matte" MakeNamedMaterial "b" "string type" "mirror"
    Material "mix" "float amount" .25 )";
  PbrtFile file;
  const auto lesser_part = [](const Scene& scene) { return scene.materials[scene.materials.back().parts[1]].name; };
  CHECK(lesser_part(file.world(concat(parts, R"("string materials" ["a" "b"])", pbrt_triangle))) == "b");
  CHECK(lesser_part(file.old_world(
            concat(parts, R"("string namedmaterial1" "a" "string namedmaterial2" "b")", pbrt_triangle))) == "a");
}

TEST_CASE("A graph of pbrt's textures folds into the range of one image", "[pbrt]") {
  PbrtFile file;
  file.folder.write("a.tga", tga_image({255, 255, 255, 255, 0, 0, 0, 255}));
  file.folder.write("cut.tga", tga_image({255, 255, 255, 255, 255, 255, 255, 0}));
  const std::string_view images = R"(
    Texture "a" "float" "imagemap" "string filename" "a.tga" "float scale" .5 "bool invert" true
    Texture "cut" "float" "imagemap" "string filename" "cut.tga"
    Texture "unused" "float" "imagemap" "string filename" "absent.png")";
  const Material mixed = file.material(concat(images, R"(
    Texture "m" "spectrum" "mix" "rgb tex1" [0 0 .2] "rgb tex2" [1 0 0] "texture amount" "a"
    Material "diffuse" "texture reflectance" "m" "texture displacement" "a" Attribute "shape" "texture alpha" "cut")"));
  CHECK(is_near(mixed.texture(TextureSlot::color).low, {1, 0, 0}));
  CHECK(is_near(mixed.texture(TextureSlot::color).high, {0.5, 0, 0.1}));
  CHECK(mixed.texture(TextureSlot::color).channel == Channel::mean);
  CHECK(mixed.bump_scale == -0.5);
  CHECK(mixed.texture(TextureSlot::alpha).channel == Channel::alpha);
  CHECK(mixed.alpha_mode == AlphaMode::blend);
  CHECK(file.warnings.empty());

  const auto first_red = [&](std::string_view texture) {
    const Scene scene =
        file.world(concat(images, texture, R"( Material "diffuse" "texture reflectance" "p")", pbrt_triangle));
    const TextureUse& use = scene.materials.back().texture(TextureSlot::color);
    return std::lerp(use.low.x, use.high.x, srgb_to_linear(scene.textures.at(use.texture).rgba.at(0) / 255.0));
  };
  CHECK(first_red(R"(Texture "p" "spectrum" "scale" "texture tex" "cut" "texture scale" "a")") == Approx(0.5));
  CHECK(first_red(R"(Texture "p" "spectrum" "imagemap" "string filename" "a.tga" "float scale" 3)") == Approx(1));
  CHECK(file.warnings.empty());
  CHECK(first_red(R"(Texture "wide" "float" "imagemap" "string filename" "a.tga" "float uscale" 2
    Texture "p" "spectrum" "scale" "texture tex" "wide" "texture scale" "a")") == Approx(0.75));
  CHECK(file.warned_once("takes its mean"));

  const Scene projected = file.world(concat(R"(Translate 1 0 0
    Texture "c" "spectrum" "checkerboard" "string mapping" "planar" "vector3 v1" [3 0 0] Translate 1 0 0
    Material "diffuse" "texture reflectance" "c")",
                                            pbrt_triangle));
  CHECK(projected.materials[0].texture(TextureSlot::color).uv_set == 1);
  CHECK(projected.meshes.at(0).uvs[1].at(1) == std::array{6.0f, 1.0f});
}

TEST_CASE("pbrt 4 gives a light's spectrum a luminance of 1, and pbrt 3 a black body a peak of 1", "[pbrt]") {
  PbrtFile file;
  const auto light = [&](std::string_view text) {
    return file.world(concat("LightSource ", text)).lights.at(0).strength;
  };
  file.folder.write("flat.spd", "# nm and value\n300 7\n900 7\n");
  CHECK(light(R"("point" "rgb I" [2 4 6] "float scale" .5)") == Color{1, 2, 3});
  CHECK(relative_error(light(R"("point" "spectrum I" "flat.spd")"), {1.205, 0.948, 0.909}) < 0.002);
  CHECK(relative_error(light(R"("point" "blackbody I" 2856)"), light(R"("point" "spectrum I" "stdillum-A")")) < 0.01);
  CHECK(is_near(light(R"("point" "spectrum I" "stdillum-D65" "float power" 8)"), Color::all(2 / pi)));
  CHECK(is_near(light(R"("spot" "float coneangle" 90 "float conedeltaangle" 90 "float power" 1)"), Color::all(1 / pi)));
  CHECK(light(R"("distant" "float illuminance" 3)") == Color::all(3));
  CHECK(is_near(file.material(R"(Material "diffuse" "spectrum reflectance" [300 .3 900 .3])").color, Color::all(0.3)));
  CHECK(file.world(R"(ColorSpace "rec2020" LightSource "point" "rgb I" [1 0 0])").lights.at(0).strength.x ==
        Approx(1.6605).margin(1e-3));

  // At this temperature the peak is where the eye is keenest.
  const Scene old = file.old_world(R"(LightSource "point" "blackbody I" [5200 10])");
  CHECK(pbrt::luminance_of(old.lights.at(0).strength) == Approx(9.87).margin(0.05));
}

TEST_CASE("The film's sensitivity and a light's power scale pbrt's emitters", "[pbrt]") {
  PbrtFile file;
  const Scene scene = file.read(R"(Film "rgb" "float iso" 400 Camera "perspective" "float shutterclose" .5 WorldBegin
    LightSource "infinite" "rgb L" [1 2 3]
    AreaLightSource "diffuse" "float power" 1 "bool twosided" true Shape "disk" "float radius" 2)")
                          .scene;
  CHECK(scene.background.color == Color{2, 4, 6});
  CHECK(scene.materials.back().emission.x == Approx(2 / (2 * pi * 4 * pi)));
  CHECK(scene.materials.back().emitting_side == Side::both);
  CHECK(file.material(R"(AreaLightSource "diffuse")").emitting_side == Side::front);
}
