# The libraries whose own build systems cannot cross-compile, or would build far more than raykiln uses.
cmake_minimum_required(VERSION 3.18)
project(windows_libraries LANGUAGES C CXX)
include_directories(${CMAKE_INSTALL_PREFIX}/include)

# Without its tables, ICU still converts between the encodings of Unicode.
file(GLOB icu_sources ${SOURCES}/icu/source/common/*.cpp ${SOURCES}/icu/source/stubdata/*.cpp)
add_library(icuuc STATIC ${icu_sources})
target_include_directories(icuuc PRIVATE ${SOURCES}/icu/source/common)
target_compile_definitions(icuuc PRIVATE U_COMMON_IMPLEMENTATION U_STATIC_IMPLEMENTATION UCONFIG_NO_BREAK_ITERATION=1
  UCONFIG_NO_LEGACY_CONVERSION=1 UCONFIG_NO_IDNA=1 UCONFIG_NO_SERVICE=1)

add_library(nifti2 STATIC ${SOURCES}/nifticlib/nifti2/nifti2_io.c ${SOURCES}/nifticlib/znzlib/znzlib.c)
target_include_directories(nifti2 PRIVATE ${CMAKE_INSTALL_PREFIX}/include/nifti)

add_library(tinygltf STATIC ${SOURCES}/tinygltf/tiny_gltf.cc)
target_include_directories(tinygltf PRIVATE ${CMAKE_INSTALL_PREFIX}/include/stb ${CMAKE_INSTALL_PREFIX}/include/nlohmann)
target_compile_definitions(tinygltf PRIVATE STB_IMAGE_STATIC STB_IMAGE_WRITE_STATIC)

install(TARGETS icuuc nifti2 tinygltf)
