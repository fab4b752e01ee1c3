// The benchmark's work: a model, and incoherent rays that start on it.
#pragma once

#include <filesystem>

#include "core/error.h"
#include "scene/scene.h"

namespace raykiln::raybench {

// The kernel reads one as two float4.
struct Ray {
  Vec3f origin;
  uint32_t triangle = 0;  // that it leaves
  Vec3f direction;
  float t_max = infinity;
};

// A glTF, OBJ or PLY file.
Scene load_model(const std::filesystem::path& path, const MessageSink& warn);

// In world space.
Mesh all_triangles(const Scene& scene);

// Origins are uniform over the surface and directions uniform over the sphere, in no order.
std::vector<Ray> make_rays(const Mesh& mesh, size_t count);

}  // namespace raykiln::raybench
