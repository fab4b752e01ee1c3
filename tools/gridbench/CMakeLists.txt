add_executable(raykiln_gridbench main.cpp clouds.cpp)
target_link_libraries(raykiln_gridbench PRIVATE raykiln_library CLI11::CLI11)

find_package(embree 3 QUIET)
if(embree_FOUND)
  target_sources(raykiln_gridbench PRIVATE embree_build.cpp)
  target_link_libraries(raykiln_gridbench PRIVATE embree)
  target_compile_definitions(raykiln_gridbench PRIVATE RAYKILN_HAS_EMBREE)
endif()
