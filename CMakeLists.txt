cmake_minimum_required(VERSION 3.19)
project(raykiln VERSION 0.1.0 LANGUAGES C CXX)

option(RAYKILN_TESTS "Build the tests" ON)
option(RAYKILN_WERROR "Treat compiler warnings as errors" OFF)
option(RAYKILN_SANITIZE "Build with clang's address and undefined-behaviour sanitizers" OFF)
option(RAYKILN_FUZZ "With RAYKILN_SANITIZE, also record the coverage that guides the fuzzer" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${RAYKILN_WERROR}>:-Werror>)
# A scene's identity is a hash of numbers that the host works out, which must round alike on every processor.
add_compile_options(-ffp-contract=off)
# GCC 12's vectoriser fuses some multiply-adds even so, and skips the rounding in a double made float and back.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
if(RAYKILN_SANITIZE)
  include(tools/cmake/sanitizers.cmake)
endif()

find_package(Threads REQUIRED)
find_package(OpenCL REQUIRED)
find_package(TBB 2021 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)

include(tools/cmake/system.cmake)
include(tools/cmake/embed_kernels.cmake)
embed_kernels(embedded_kernels.cpp)
include(tools/cmake/precompiled_headers.cmake)
include(tools/cmake/unity.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/main\\.cpp$|/converter/|/core/os/${other_system}/")
add_library(raykiln_library STATIC ${library_sources} ${CMAKE_BINARY_DIR}/embedded_kernels.cpp)
target_include_directories(raykiln_library PUBLIC src kernels)
target_compile_definitions(raykiln_library PUBLIC RAYKILN_VERSION="${PROJECT_VERSION}")
target_link_libraries(raykiln_library
  PUBLIC OpenCL::OpenCL Threads::Threads nlohmann_json::nlohmann_json
  PRIVATE CLI11::CLI11 TBB::tbb ${system_libraries})
use_standard_headers(raykiln_library)
compile_by_folder(raykiln_library ${library_sources})
# One replaces operator new, and the others compile a library that their neighbours include.
set_source_files_properties(src/core/os/posix/allocator.cpp src/film/stb_image_write.cpp src/film/stb_truetype.cpp
  src/formats/images/stb_decode.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# stb_image lets the numbers of a PNM header overflow.
set_source_files_properties(src/formats/images/stb_decode.cpp
  PROPERTIES COMPILE_OPTIONS -fwrapv SKIP_PRECOMPILE_HEADERS ON)
include(tools/cmake/libraries.cmake)
include(tools/cmake/embed_font.cmake)
include(tools/cmake/helpers.cmake)
include(tools/cmake/grid_libraries.cmake)
include(tools/cmake/chemfiles.cmake)
include(tools/cmake/assimp.cmake)

add_executable(raykiln src/cli/main.cpp ${every_programs_sources})
target_link_libraries(raykiln PRIVATE raykiln_library)
use_standard_headers(raykiln)
add_dependencies(raykiln helpers)
add_subdirectory(tools/src/reference tools/reference)
include(tools/cmake/packaging.cmake)

add_subdirectory(tools/src/bench/export tools/export EXCLUDE_FROM_ALL)
include(tools/cmake/embree_benchmark.cmake)
add_subdirectory(tools/src/fuzz tools/fuzz EXCLUDE_FROM_ALL)
add_subdirectory(tools/src/gridbench tools/gridbench EXCLUDE_FROM_ALL)
add_subdirectory(tools/src/offline tools/offline EXCLUDE_FROM_ALL)
add_subdirectory(tools/src/raybench tools/raybench EXCLUDE_FROM_ALL)
add_custom_target(benchmarks)
add_dependencies(benchmarks raykiln_export raykiln_gridbench raykiln_raybench)

if(RAYKILN_TESTS AND NOT has_every_library)
  message(WARNING "The tests are left out, because they need every optional library.")
elseif(RAYKILN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
