# The libraries behind the model readers. They are found by header and library name, because the names of their
# CMake packages and targets differ between versions and distributions.

function(link_model_library name header apt_package)
  find_path(${name}_INCLUDE_DIR ${header})
  find_library(${name}_LIBRARY ${name})
  if(NOT ${name}_INCLUDE_DIR OR NOT ${name}_LIBRARY)
    message(FATAL_ERROR "${name} was not found. On Debian and Ubuntu, install ${apt_package}.")
  endif()
  target_include_directories(raykiln_library SYSTEM PUBLIC ${${name}_INCLUDE_DIR})
  target_link_libraries(raykiln_library PUBLIC ${${name}_LIBRARY})
endfunction()

link_model_library(tinygltf tiny_gltf.h libtinygltf-dev)
link_model_library(draco draco/compression/decode.h libdraco-dev)
link_model_library(meshoptimizer meshoptimizer.h libmeshoptimizer-dev)
link_model_library(tinyobjloader tiny_obj_loader.h libtinyobjloader-dev)
link_model_library(webp webp/decode.h libwebp-dev)
link_model_library(z zlib.h zlib1g-dev)
