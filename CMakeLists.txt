cmake_minimum_required(VERSION 3.18)
project(raykiln VERSION 0.1.0 LANGUAGES C CXX)

option(RAYKILN_TESTS "Build the tests" ON)
option(RAYKILN_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${RAYKILN_WERROR}>:-Werror>)

find_package(Threads REQUIRED)
find_package(OpenCL REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(ZLIB REQUIRED)
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

include(tools/cmake/embed_kernels.cmake)
embed_kernels(embedded_kernels.cpp)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/cli/main\\.cpp$")
add_library(raykiln_library STATIC ${library_sources} ${CMAKE_BINARY_DIR}/embedded_kernels.cpp)
target_include_directories(raykiln_library PUBLIC src kernels)
target_include_directories(raykiln_library SYSTEM PUBLIC ${STB_INCLUDE_DIR} PRIVATE ${XXHASH_INCLUDE_DIR})
target_compile_definitions(raykiln_library PUBLIC RAYKILN_VERSION="${PROJECT_VERSION}")
target_link_libraries(raykiln_library
  PUBLIC OpenCL::OpenCL Threads::Threads nlohmann_json::nlohmann_json
  PRIVATE CLI11::CLI11 OpenEXR::OpenEXR ZLIB::ZLIB ${CMAKE_DL_LIBS})
include(tools/cmake/model_libraries.cmake)

add_executable(raykiln src/cli/main.cpp)
target_link_libraries(raykiln PRIVATE raykiln_library)
add_subdirectory(tools/export)
add_subdirectory(tools/gridbench)
add_subdirectory(tools/raybench)

if(RAYKILN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
