add_executable(raykiln_export main.cpp ply_bytes.cpp vol_bytes.cpp)
target_link_libraries(raykiln_export PRIVATE raykiln_library)
use_standard_headers(raykiln_export)
compile_as_one(raykiln_export)
