#include <set>

#include "core/text.h"
#include "support/catch.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

static std::string objects_for(const std::string& structure) {
  if (structure == "octree")
    return R"({"type": "voxels", "file": "tent.obj", "voxelize": 20},
      {"type": "voxels", "file": "tent.obj", "voxelize": 20, "material": {"type": "glass"},
       "transform": {"translate": [1, 0, 1]}},
      {"type": "voxels", "file": "tent.obj", "voxelize": 20, "material": {"emission": 2},
       "transform": {"rotate": [0, 200, 0]}})";
  std::string objects = R"({"type": "mesh", "file": "tent.obj", "material": {"emission": 2}},
      {"type": "particles", "file": "water.xyz"},
      {"type": "disc", "center": [1, 3, 1], "normal": [0, 1, 1], "radius": 1, "material": {"emission": 1}})";
  for (int i = 0; i < 40; i++)
    objects += concat(R"(, {"type": "sphere", "radius": 0.2, "center": [)", i % 4, ", ", i / 4 % 3, ", ", i / 12, "]}");
  return objects;
}

TEST_CASE("every schedule is clean under Oclgrind with every structure", "[slow]") {
  SKIP_UNLESS(is_installed("oclgrind"), "oclgrind is not installed");
  const std::string schedule = GENERATE("tiled", "persistent", "wavefront");
  const std::string structure = GENERATE("list", "bvh", "grid", "octree");
  // Each schedule and each structure is run at a vector width too, though not every pair.
  const std::set<std::string> also_wide{"tiled list", "tiled octree", "persistent grid", "wavefront bvh"};
  const int lanes = GENERATE(1, 4);
  if (lanes > 1 && !also_wide.contains(schedule + " " + structure)) return;
  CAPTURE(schedule, structure, lanes);
  const TempFolder folder;
  folder.write("tent.obj", "v 0 0 0\nv 2 0 0\nv 0 0 2\nv 1 2 1\nf 1 2 3\nf 1 2 4\nf 2 3 4\n");
  folder.write("water.xyz", "3\n\nO 2 -2 2\nH 3 -2 2\nH 2 -3 2\n");
  std::vector<std::string> oclgrind{"oclgrind", "--data-races"};
  if (lanes == 1) oclgrind.emplace_back("--uninitialized");  // Oclgrind 21.10 itself crashes in that check on vectors
  const Rendered render =
      render_json(R"({"background": 0.5, "objects": [)" + objects_for(structure) + "]}",
                  concat("--size 6x4 --spp 2 --caustics off --device auto -q --lanes ", lanes, " --schedule ", schedule,
                         " --accel ", structure == "octree" ? "auto" : structure),
                  {.folder = folder.path(), .wrapper = oclgrind});
  CHECK(render.stats.text("devices/0") == "Oclgrind Simulator");
  CHECK(render.stats.text("accel") == structure);
  CHECK(largest_difference(render.image, Color::all(0.5)) > 0.1);
  INFO(render.messages);
  CHECK(render.messages.empty());
}
