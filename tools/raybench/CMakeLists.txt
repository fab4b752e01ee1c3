add_executable(raykiln_raybench main.cpp ray_set.cpp kernel_tracer.cpp contest.cpp voxel_contest.cpp)
target_link_libraries(raykiln_raybench PRIVATE raykiln_library CLI11::CLI11)

find_package(embree 3 QUIET)
if(embree_FOUND)
  target_sources(raykiln_raybench PRIVATE embree_tracer.cpp)
  target_link_libraries(raykiln_raybench PRIVATE embree)
  target_compile_definitions(raykiln_raybench PRIVATE RAYKILN_HAS_EMBREE)
endif()
