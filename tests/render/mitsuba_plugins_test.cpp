// Renders a small scene for each of Mitsuba's plug-ins, and holds it against Mitsuba 3's picture of the same file.
// `tools/judge --update` remakes those.
#include "core/text.h"
#include "support/catch.h"
#include "support/files.h"
#include "support/rendering.h"

namespace raykiln::test {
namespace {

void check_plugin_scenes(std::initializer_list<std::string_view> names, std::string_view flags = {}) {
  constexpr double mean_limit = 0.02;
  for (const std::string_view name : names) {
    const std::string stem = source_path("tests/mitsuba/plugins") / name;
    const Image reference = read_pfm(stem + ".pfm");
    const Rendered rendered = render_file(stem + ".xml", concat("--spp 512 --accel bvh --strict ", flags));
    CAPTURE(name);
    REQUIRE(std::pair(rendered.image.width, rendered.image.height) == std::pair(reference.width, reference.height));
    const BlockComparison comparison = compare_blocks(rendered.image, reference);
    INFO(comparison);
    CHECK(comparison.passes(mean_limit));
  }
}

}  // namespace

TEST_CASE("Mitsuba's shapes look as they do there") {
  check_plugin_scenes({"rectangle", "disk", "sphere", "cylinder", "cube", "obj", "ply", "serialized", "instance"});
}

TEST_CASE("Mitsuba's BSDFs look as they do there", "[slow]") {
  check_plugin_scenes({"diffuse", "dielectric", "thindielectric", "roughdielectric", "conductor", "roughconductor",
                       "plastic", "roughplastic", "principled", "principled_glass", "principledthin"});
}

TEST_CASE("Mitsuba's BSDFs round others look as they do there", "[slow]") {
  check_plugin_scenes({"twosided", "mask", "null", "blendbsdf", "bumpmap", "normalmap", "twosided_maps"});
}

TEST_CASE("Mitsuba's textures and values look as they do there", "[slow]") {
  check_plugin_scenes({"bitmap", "bitmap_raw_mirror", "bitmap_clamp", "bitmap_roughness", "checkerboard",
                       "mesh_attribute", "spectrum", "default", "version_0_6"});
}

TEST_CASE("Mitsuba's emitters look as they do there", "[slow]") {
  check_plugin_scenes({"area", "point", "spot", "spot_texture", "projector", "directional", "constant", "envmap",
                       "sunsky", "sunsky_direction"});
}

TEST_CASE("Mitsuba's media look as they do there") {
  check_plugin_scenes({"homogeneous", "heterogeneous", "volpath"}, "--caustics off");
}

TEST_CASE("Mitsuba's sensors, films and integrators look as they do there", "[slow]") {
  check_plugin_scenes({"perspective", "thinlens", "orthographic", "hdrfilm", "path", "direct"});
}

}  // namespace raykiln::test
