// The boxes that a tree is built from, for each kind of primitive. Those that no ray can hit are left out.
#pragma once

#include "accel/bvh/tree.h"

namespace raykiln::bvh {

std::vector<Fragment> triangle_fragments(const TriangleList& triangles);
std::vector<Fragment> sphere_fragments(std::span<const float4> spheres, std::span<const Boxf> bounded);
std::vector<Fragment> instance_fragments(std::span<const BvhInstance> instances, std::span<const Tree> shapes);

}  // namespace raykiln::bvh
