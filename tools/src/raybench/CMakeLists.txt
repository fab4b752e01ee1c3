add_embree_benchmark(raykiln_raybench
  SOURCES main.cpp ray_set.cpp kernel_tracer.cpp contest.cpp voxel_contest.cpp
  EMBREE_SOURCES embree_tracer.cpp)
