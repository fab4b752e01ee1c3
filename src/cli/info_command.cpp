#include <iomanip>

#include "cli/commands.h"
#include "cli/json_output.h"

namespace raykiln {

ExitCode run_info(const Arguments& arguments) {
  const Scene scene = load_scene(arguments.scenes.at(0), arguments.load).scene;
  const Box box = bounds(scene);
  const auto point = [](Vec3 p) { return Json{p.x, p.y, p.z}; };
  const Json info{{"spheres", scene.spheres.size()},
                  {"quads", scene.quads.size()},
                  {"triangles", triangle_count(scene)},
                  {"voxels", 0},
                  {"materials", scene.materials.size()},
                  {"lights", scene.lights.size()},
                  {"cameras", scene.cameras.size()},
                  {"frames", 1},
                  {"bounds", box.empty() ? Json() : Json{point(box.lower), point(box.upper)}}};
  std::string text;
  for (const auto& [key, value] : info.items()) text += concat(std::left, std::setw(11), key, json_text(value));
  write_standard_output(arguments.json ? json_text(info) : text);
  return ExitCode::done;
}

}  // namespace raykiln
