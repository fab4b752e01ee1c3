# The program that turns FBX, 3MF, COLLADA and 3DS into glTF.
option(RAYKILN_WITH_ASSIMP "Read FBX, 3MF, COLLADA and 3DS" ON)
if(NOT RAYKILN_WITH_ASSIMP)
  set(has_every_library OFF)
  return()
endif()

find_path(assimp_INCLUDE_DIR assimp/Importer.hpp)
find_library(assimp_LIBRARY assimp)
require_found(assimp_LIBRARY assimp "libassimp-dev, or pass -DRAYKILN_WITH_ASSIMP=OFF")
find_path(lib3mf_INCLUDE_DIR Model/COM/NMR_DLLInterfaces.h PATH_SUFFIXES lib3mf)
find_library(lib3mf_LIBRARY 3MF)
require_found(lib3mf_INCLUDE_DIR "lib3mf 1.8" "lib3mf-dev, or pass -DRAYKILN_WITH_ASSIMP=OFF")
file(GLOB converter_sources CONFIGURE_DEPENDS src/formats/assimp/converter/*.cpp)
add_executable(raykiln-assimp ${converter_sources})
target_include_directories(raykiln-assimp PRIVATE src)
target_include_directories(raykiln-assimp SYSTEM PRIVATE ${assimp_INCLUDE_DIR} ${lib3mf_INCLUDE_DIR})
target_link_libraries(raykiln-assimp PRIVATE ${assimp_LIBRARY} ${lib3mf_LIBRARY} nlohmann_json::nlohmann_json)
target_compile_options(raykiln-assimp PRIVATE -O1) # its time goes into the library
# The headers of lib3mf define the short names of Windows.
set_source_files_properties(src/formats/assimp/converter/three_mf.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(raykiln-assimp PROPERTIES UNITY_BUILD ${RAYKILN_UNITY})
make_helper(raykiln-assimp)
