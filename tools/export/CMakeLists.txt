add_executable(raykiln_export main.cpp ply_bytes.cpp)
target_link_libraries(raykiln_export PRIVATE raykiln_library)
