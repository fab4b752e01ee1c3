# The libraries behind the readers of grids.
set(volumes src/formats/volumes)

# NIfTI's headers include each other by their bare names, and define many short macros.
find_path(nifti2_INCLUDE_DIR nifti2_io.h PATH_SUFFIXES nifti)
find_library(nifti2_LIBRARY nifti2)
require_found(nifti2_INCLUDE_DIR NIfTI libnifti2-dev)
require_found(nifti2_LIBRARY NIfTI libnifti2-dev)
target_link_libraries(raykiln_library PUBLIC ${nifti2_LIBRARY})
set_source_files_properties(${volumes}/nifti.cpp PROPERTIES
  COMPILE_OPTIONS "-isystem${nifti2_INCLUDE_DIR}" SKIP_UNITY_BUILD_INCLUSION ON)

option(RAYKILN_WITH_NANOVDB "Read NanoVDB grids" ON)
if(RAYKILN_WITH_NANOVDB)
  find_headers(nanovdb nanovdb/NanoVDB.h "libnanovdb-dev, or pass -DRAYKILN_WITH_NANOVDB=OFF")
  find_headers(blosc blosc.h "libblosc-dev, or pass -DRAYKILN_WITH_NANOVDB=OFF")
else()
  target_compile_definitions(raykiln_library PRIVATE RAYKILN_WITHOUT_NANOVDB)
  set_source_files_properties(${volumes}/nanovdb.cpp ${volumes}/nanovdb_tree.cpp PROPERTIES HEADER_FILE_ONLY ON)
  set(has_every_library OFF)
endif()

option(RAYKILN_WITH_OPENVDB "Read OpenVDB grids" ON)
if(RAYKILN_WITH_OPENVDB)
  set(advice "libopenvdb-dev and libboost-dev, or pass -DRAYKILN_WITH_OPENVDB=OFF")
  find_path(openvdb_INCLUDE_DIR openvdb/openvdb.h)
  find_path(boost_INCLUDE_DIR boost/any.hpp)
  find_library(openvdb_LIBRARY openvdb)
  require_found(openvdb_INCLUDE_DIR OpenVDB "${advice}")
  require_found(openvdb_LIBRARY OpenVDB "${advice}")
  require_found(boost_INCLUDE_DIR Boost "${advice}")

  add_executable(raykiln-openvdb ${volumes}/openvdb/main.cpp)
  target_include_directories(raykiln-openvdb PRIVATE src)
  target_include_directories(raykiln-openvdb SYSTEM PRIVATE ${openvdb_INCLUDE_DIR} ${boost_INCLUDE_DIR})
  target_link_libraries(raykiln-openvdb PRIVATE ${openvdb_LIBRARY} ${z_LIBRARY} TBB::tbb)
  target_compile_definitions(raykiln-openvdb PRIVATE IMATH_HALF_NO_LOOKUP_TABLE) # or Imath would have to be linked
  target_compile_options(raykiln-openvdb PRIVATE -O1) # its time goes into the library
  set_target_properties(raykiln-openvdb PROPERTIES CXX_STANDARD 17)
  make_helper(raykiln-openvdb)
else()
  set(has_every_library OFF)
endif()
