# The libraries behind the file formats. Most are found by header and library name, because the names of their CMake
# packages and targets differ between versions and distributions.

function(require_found result name advice)
  if(NOT ${result})
    message(FATAL_ERROR "${name} was not found. On Debian and Ubuntu, install ${advice}.")
  endif()
endfunction()

function(find_headers name header advice)
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name})
  require_found(${name}_INCLUDE_DIR ${name} "${advice}")
  target_include_directories(raykiln_library SYSTEM PUBLIC ${${name}_INCLUDE_DIR})
endfunction()

function(link_library name header advice)
  find_headers(${name} ${header} "${advice}")
  find_library(${name}_LIBRARY ${name})
  require_found(${name}_LIBRARY ${name} "${advice}")
  target_link_libraries(raykiln_library PUBLIC ${${name}_LIBRARY})
endfunction()

# Declares the switch RAYKILN_WITH_<name> for src/core/built_with.h. When it is off, the sources are left out.
function(optional_library name purpose)
  option(RAYKILN_WITH_${name} "${purpose}" ON)
  target_compile_definitions(raykiln_library PUBLIC RAYKILN_WITH_${name}=$<BOOL:${RAYKILN_WITH_${name}}>)
  if(NOT RAYKILN_WITH_${name})
    set_source_files_properties(${ARGN} PROPERTIES HEADER_FILE_ONLY ON)
    set(has_every_library OFF PARENT_SCOPE)
  endif()
endfunction()

find_headers(stb stb_image_write.h libstb-dev)
find_headers(xxhash xxhash.h libxxhash-dev)
find_headers(fast_float fast_float/fast_float.h libfast-float-dev)
link_library(icuuc unicode/ucnv.h libicu-dev)
link_library(pugixml pugixml.hpp libpugixml-dev)
link_library(tinygltf tiny_gltf.h libtinygltf-dev)
link_library(z zlib.h zlib1g-dev)

# gemmi's CIF parser is all headers, and includes PEGTL's.
find_headers(gemmi gemmi/cif.hpp "gemmi-dev and tao-pegtl-dev")
find_library(gemmi_LIBRARY gemmi_cpp) # from 0.6 on, its eigenvectors are not in the headers
if(gemmi_LIBRARY)
  target_link_libraries(raykiln_library PUBLIC ${gemmi_LIBRARY})
endif()
# Clang rejects the document class of gemmi 0.5 in C++20, so the one file that sees it is C++17.
set_source_files_properties(src/formats/particles/readers/cif_blocks.cpp PROPERTIES
  COMPILE_OPTIONS -std=c++17 SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)

set(has_every_library ON)
optional_library(DRACO "Read glTF meshes that are packed with Draco" src/formats/gltf/draco.cpp)
optional_library(MESHOPT "Read glTF buffers that are packed with meshoptimizer" src/formats/gltf/meshopt.cpp)
optional_library(OPENEXR "Read and write OpenEXR" src/film/exr.cpp src/formats/images/exr_map.cpp)
optional_library(WEBP "Read and write WebP" src/formats/images/webp.cpp src/film/webp_writer.cpp)

if(RAYKILN_WITH_DRACO)
  link_library(draco draco/compression/decode.h "libdraco-dev, or pass -DRAYKILN_WITH_DRACO=OFF")
endif()
if(RAYKILN_WITH_MESHOPT)
  link_library(meshoptimizer meshoptimizer.h "libmeshoptimizer-dev, or pass -DRAYKILN_WITH_MESHOPT=OFF")
endif()
if(RAYKILN_WITH_OPENEXR)
  find_package(OpenEXR 3 QUIET)
  require_found(OpenEXR_FOUND "OpenEXR 3" "libopenexr-dev, or pass -DRAYKILN_WITH_OPENEXR=OFF")
  target_link_libraries(raykiln_library PRIVATE OpenEXR::OpenEXR)
endif()
if(RAYKILN_WITH_WEBP)
  link_library(webp webp/decode.h "libwebp-dev, or pass -DRAYKILN_WITH_WEBP=OFF")
endif()
