# The fuzzer, a project of its own because all of it is built with clang's sanitizers. tools/fuzz builds and runs it.
cmake_minimum_required(VERSION 3.18)
project(raykiln_fuzzer LANGUAGES C CXX)

set(root ${PROJECT_SOURCE_DIR}/../..)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
add_compile_definitions(_GLIBCXX_ASSERTIONS RAYKILN_VERSION="fuzzer")

find_package(Threads REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/src/core/*.cpp ${root}/src/formats/*.cpp ${root}/src/scene/*.cpp)
file(GLOB film_sources CONFIGURE_DEPENDS ${root}/src/film/film*.cpp ${root}/src/film/tiles.cpp)
add_library(raykiln_library STATIC ${sources} ${film_sources})
target_include_directories(raykiln_library PUBLIC ${root}/src ${root}/kernels)
target_include_directories(raykiln_library SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(raykiln_library PUBLIC Threads::Threads nlohmann_json::nlohmann_json OpenEXR::OpenEXR)
target_precompile_headers(raykiln_library PRIVATE
  <algorithm> <cmath> <filesystem> <functional> <map> <memory> <optional> <set> <span> <sstream> <vector>)
include(${root}/tools/cmake/model_libraries.cmake)
set(gemmi_source ${root}/src/formats/particles/readers/cif_blocks.cpp)
set_source_files_properties(${gemmi_source} PROPERTIES COMPILE_OPTIONS -std=c++17 SKIP_PRECOMPILE_HEADERS ON)

add_executable(fuzzer number_mutator.cpp targets.cpp)
target_link_libraries(fuzzer PRIVATE raykiln_library)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer,address,undefined)
