// Small scenes on either side of each rule of the format. They may name the files a.obj, a.xyz and a.tga.
#pragma once

#include <string>
#include <vector>

namespace raykiln::test {

inline std::string with_render(const std::string& keys) { return R"({"render": {)" + keys + "}}"; }
inline std::string with_camera(const std::string& keys) { return R"({"camera": {)" + keys + "}}"; }
inline std::string with_material(const std::string& keys) { return R"({"materials": {"a": {)" + keys + "}}}"; }
inline std::string with_light(const std::string& keys) { return R"({"lights": [{)" + keys + "}]}"; }
inline std::string with_object(const std::string& keys) { return R"({"objects": [{)" + keys + "}]}"; }
inline std::string with_mesh(const std::string& keys) {
  return with_object(R"("type": "mesh", "file": "a.obj", )" + keys);
}
inline std::string with_triangle(const std::string& keys) {
  return with_object(R"("type": "triangles", "positions": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], )" + keys);
}
inline std::string with_particles(const std::string& keys) {
  return with_object(R"("type": "particles", "file": "a.xyz", )" + keys);
}

inline std::vector<std::string> good_scenes() {
  return {
      "{}",
      R"({"$schema": "scene.schema.json"})",
      R"({"version": 1, "background": "studio"})",
      R"({"background": "#a0B0c0"})",
      with_camera(R"("position": [0, 0, 5], "look_at": [0, 0, 0], "up": [1, 0, 0], "fov": 179.5, "shift": [0, -1],
                     "near": 0, "aperture": 0, "focus_distance": 2, "ortho_height": 3)"),
      with_render(R"("size": [65535, 1], "spp": 1, "seed": 4294967295, "max_depth": 4096, "filter": "box", "clamp": 10,
                     "time_limit": 0.5, "noise": 0.01, "exposure": -100, "tonemap": "neutral", "transparent": true,
                     "backdrop": [1, 1, 1], "denoise": false, "aov": "albedo, id", "env": [1, 2, 3], "ground": true,
                     "env_intensity": 0, "env_rotation": -90, "camera": "auto", "look_from": [1, 2, 3], "fov": 30,
                     "look_at": [0, 0, 0], "orbit": [10, 20], "ortho": true, "zoom": 2, "aperture": 0, "up": "z",
                     "focus_distance": 1, "frames": 0, "fit_frame": 0, "turntable": 4, "animation": 0, "fps": 29.97,
                     "light_sampling": false, "roulette": true, "sampler": "independent", "accel": "bvh", "lanes": 8,
                     "schedule": "tiled")"),
      with_render(R"("size": "64x48", "spp": "16", "clamp": "off", "time_limit": "1.5h", "look_from": "1,2,3",
                     "orbit": "10,20", "roulette": "off", "frames": "0-last:2", "env": "studio", "zoom": "1e1")"),
      with_material(R"("color": 1, "emission": [20, 0, 0])"),
      with_material(R"("type": "conductor", "metal": "gold", "roughness_v": 0.2, "microfacets": "beckmann")"),
      with_material(R"("type": "mix", "parts": [{"type": "plastic"}, {"type": "principled", "flatness": 1}],
                       "textures": {"amount": {"checker": [0, 1], "matrix": [2, 0, 0, 0, 2, 0.5]}})"),
      with_material(R"("type": "glass", "ior": 0.05, "roughness": 1)"),
      with_material(R"("type": "pbr", "color": "#ffffff", "metallic": 1, "roughness": 0, "ior": 20, "specular": 0,
                       "transmission": 1, "thin_walled": true, "clearcoat": 1, "clearcoat_roughness": 0.5)"),
      with_material(R"("normal_scale": -2, "textures": {"color": "a.tga",
                       "normal": {"file": "a.tga", "scale": [2, -1], "wrap": "mirror", "nearest": true}})"),
      with_object(R"("type": "cylinder", "from": [0, 0, 0], "to": [0, 0, 2], "radius": 1, "ends": "round")"),
      with_object(R"("type": "disc", "center": [0, 0, 0], "normal": [0, 0, 2], "radius": 1)"),
      with_light(R"("type": "spot", "name": "a", "position": [0, 0, 0], "direction": [0, -2, 0], "intensity": 5,
                    "inner_angle": 0, "outer_angle": 179)"),
      with_light(R"("type": "directional", "direction": [1, 0, 0], "irradiance": 3, "angular_diameter": 180)"),
      with_mesh(R"("format": "obj", "up": "Z", "material": {"type": "mirror"},
                   "transform": {"scale": [1, -1, 2], "rotate": [0, 90, 0], "translate": [1, 2, 3]})"),
      with_mesh(R"("transform": {"matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 6, 7, 1]})"),
      with_particles(R"("radius": {"*": 0.8, "H": 0.4}, "color": {"C": "#404040", "H": [1, 0, 0]},
                        "select": ["element!=H", "z<12"])"),
      with_particles(R"("radius": ["1", "H=0.4"], "radius_scale": 2, "color": [1, 0, 0], "select": "z>=0")"),
      with_particles(R"("radius": 1, "color_by": "z", "color_range": [0, 1], "colormap": "turbo_r", "box": false)"),
      R"({"up": "z", "camera": [{"name": "a", "aspect": 2, "mirrored": true}, {}]})",
      R"({"background": {"file": "a.tga", "layout": "pole_to_pole", "intensity": [1, 2, 3],
                         "orientation": {"scale": [-1, 1, 1]}}})",
      with_light(R"("type": "spot", "position": [0, 0, 0], "direction": [0, -1, 0], "intensity": 5, "falloff": "linear",
                    "image": "a.tga", "up": [1, 0, 0])"),
      with_light(R"("type": "projector", "position": [0, 0, 0], "direction": [0, 0, 1], "irradiance": 5, "fov": 30,
                    "aspect": 2, "image": {"file": "a.tga", "nearest": true})"),
      with_mesh(R"("shading": "smooth", "reverse_corners": true, "faces_follow_normals": true, "flip_faces": false,
                   "flip_v": true, "part": 0)"),
      with_triangle(R"("indices": [[0, 1, 2]], "normals": [[0, 0, 1], [0, 0, 2], [0, 0, 0]],
                       "uvs": [[0, 0], [1, 0], [0, 1]], "colors": [1, "#102030", [1, 1, 1, 0.5]],
                       "instances": [{}, {"transform": {"scale": 2}, "material": {"color": 0}}])"),
      R"({"fog": 0.1, "camera_medium": "a", "media": {"a": {"preset": "wax", "scale": 10, "anisotropy": 0.5}}})",
      with_material(R"("type": "invisible", "medium": {"color": "#ff8040", "depth": [1, 2, 3], "emission": 1})"),
      with_object(R"("type": "volume", "medium": {"density": {"size": [1, 1, 2], "values": [1, 2], "edge": "cut"}})"),
      with_render(R"("iso": [-1, 2], "grid": 0, "density": 2)"),
      with_object(R"("type": "voxels", "file": "a.obj", "voxelize": 4, "transform": {"scale": 2})"),
  };
}

inline std::vector<std::string> bad_scenes() {
  std::vector<std::string> scenes = {"[]",
                                     R"({"version": 2})",
                                     R"({"object": []})",
                                     R"({"objects": {}})",
                                     R"({"background": "sky 2"})",
                                     R"({"background": -1})",
                                     R"({"background": [1, 1]})",
                                     R"({"background": {"intensity": 1}})"};
  const auto add = [&](const auto& scene_with, const std::vector<std::string>& faults) {
    for (const std::string& keys : faults) scenes.push_back(scene_with(keys));
  };
  add(with_camera, {R"("fov": 180)", R"("fov": "40")", R"("up": [0, 0, 0])", R"("position": [1, 2])", R"("near": -1)",
                    R"("shift": [0, 0, 0])", R"("ortho_height": 0)", R"("look_at": [1e31, 0, 0])"});
  add(with_render, {R"("size": [0, 1])",  R"("size": [65536, 1])", R"("size": "wide")",  R"("spp": 0)",
                    R"("spp": 1.5)",      R"("spp": "many")",      R"("seed": -1)",      R"("max_depth": 4097)",
                    R"("max-depth": 4)",  R"("filter": "sinc")",   R"("clamp": 0)",      R"("time_limit": "soon")",
                    R"("exposure": 101)", R"("ground": 1)",        R"("aov": "colour")", R"("orbit": [1])",
                    R"("up": "x")",       R"("frames": "1..5")",   R"("lanes": 2)",      R"("voxelize": 0)"});
  add(with_material, {R"("type": "metal")", R"("color": 1.1)", R"("color": [0, 2, 0])", R"("color": "#fff")",
                      R"("roughness": 0.5)", R"("type": "mirror", "ior": 1.5)", R"("type": "glass", "ior": 21)",
                      R"("type": "pbr", "metallic": 2)", R"("type": "pbr", "thin_walled": "on")"});
  add(with_material, {R"("type": "mix")", R"("type": "mix", "parts": [{}])", R"("emitting_side": "top")",
                      R"("textures": {"color": {"checker": [1]}})"});
  add(with_material, {R"("textures": {"clearcoat": "a.tga"})", R"("textures": {"color": {"scale": 2}})",
                      R"("textures": {"color": {"file": "a.tga", "wrap": "tile"}})", R"("textures": {"color": 1})"});
  add(with_object, {R"("type": "disc", "center": [0, 0, 0], "normal": [0, 0, 0], "radius": 1)"});
  add(with_light, {"", R"("type": "area")", R"("type": "point", "position": [0, 0, 0])",
                   R"("type": "spot", "position": [0, 0, 0], "intensity": 1)",
                   R"("type": "directional", "direction": [0, 0, 0], "irradiance": 1)"});
  add(with_object, {"", R"("type": "cube")", R"("type": "mesh")", R"("type": "sphere", "center": [0, 0, 0])",
                    R"("type": "sphere", "center": [0, 0, 0], "radius": 0)",
                    R"("type": "quad", "corner": [0, 0, 0], "edge_u": [1, 0, 0])",
                    R"("type": "voxels", "file": "a.obj", "voxelize": 16385)"});
  add(with_mesh,
      {R"("format": "usd")", R"("material": 3)", R"("material": {"color": 2})", R"("voxelize": 8)",
       R"("transform": {"scale": 0})", R"("transform": {"scale": [1, 0, 1]})", R"("transform": {"matrix": [1, 0, 0]})",
       R"("transform": {"scale": 2, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]})"});
  add(with_mesh, {R"("shading": "round")", R"("flip_v": 1)", R"("part": -1)"});
  add(with_triangle, {R"("uvs": [])", R"("indices": [0, 1, 2])", R"("indices": [[0, 1, -1]])",
                      R"("indices": [[0, 1, 1.5]])", R"("indices": [], "instances": [{"scale": 2}])"});
  scenes.insert(scenes.end(), {R"({"up": "x"})", R"({"camera": [1]})", R"({"background": {"sky": {}}})",
                               R"({"background": {"sky": {"to_sun": [0, 1, 0]}, "file": "a.tga"}})",
                               R"({"background": {"file": "a.tga", "layout": "cube"}})"});
  add(with_material,
      {R"("medium": {"color": 1})", R"("medium": {"preset": "tea"})", R"("medium": {"scattering": -1})"});
  add(with_render, {R"("iso": "high")", R"("density": 0)"});
  add(with_particles, {R"("radius": 0)", R"("radius": {"H": -1})", R"("color": {"C": 2})", R"("colormap": "jet")",
                       R"("select": "z")", R"("select": ["z<<1"])", R"("color_range": [1])", R"("spp": 1)"});
  return scenes;
}

}  // namespace raykiln::test
