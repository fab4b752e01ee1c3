// Small model files for the tests of mesh rendering.
#pragma once

#include <string>
#include <vector>

#include "core/vector.h"

namespace raykiln::test {

// An OBJ of a unit ball of 80 triangles, with the normals of the true sphere.
std::string smooth_ball_obj();

// An OBJ of the cube from -1 to 1, facing outward.
std::string cube_obj();

// A PNG of one row of RGBA texels.
std::string png_row(const std::vector<uint8_t>& rgba);

// A glTF of the square from -1 to 1 that faces +Z. Its texture 0 is "map.png", and its "square.bin" is
// square_buffer, in which u runs from `first_u` to `last_u`.
std::string square_gltf(const std::string& material, const std::string& sampler = "{}");
std::string square_buffer(float first_u = 0, float last_u = 1);

}  // namespace raykiln::test
