# The libraries behind the model readers. They are found by header and library name, because the names of their
# CMake packages and targets differ between versions and distributions.

function(require_found result name apt_package)
  if(NOT ${result})
    message(FATAL_ERROR "${name} was not found. On Debian and Ubuntu, install ${apt_package}.")
  endif()
endfunction()

function(find_model_headers name header apt_package)
  find_path(${name}_INCLUDE_DIR ${header})
  require_found(${name}_INCLUDE_DIR ${name} "${apt_package}")
  target_include_directories(raykiln_library SYSTEM PUBLIC ${${name}_INCLUDE_DIR})
endfunction()

function(link_model_library name header apt_package)
  find_model_headers(${name} ${header} ${apt_package})
  find_library(${name}_LIBRARY ${name})
  require_found(${name}_LIBRARY ${name} ${apt_package})
  target_link_libraries(raykiln_library PUBLIC ${${name}_LIBRARY})
endfunction()

link_model_library(tinygltf tiny_gltf.h libtinygltf-dev)
link_model_library(draco draco/compression/decode.h libdraco-dev)
link_model_library(meshoptimizer meshoptimizer.h libmeshoptimizer-dev)
link_model_library(tinyobjloader tiny_obj_loader.h libtinyobjloader-dev)
link_model_library(webp webp/decode.h libwebp-dev)
link_model_library(z zlib.h zlib1g-dev)

# gemmi's CIF parser is all headers, and includes PEGTL's.
find_model_headers(gemmi gemmi/cif.hpp "gemmi-dev and tao-pegtl-dev")
# Clang rejects the document class of gemmi 0.5 in C++20, so the one file that sees it is C++17.
set_source_files_properties(src/formats/particles/readers/cif_blocks.cpp PROPERTIES
  COMPILE_OPTIONS -std=c++17 SKIP_PRECOMPILE_HEADERS ON)
