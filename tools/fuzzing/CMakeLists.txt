# tools/fuzz builds this with RAYKILN_SANITIZE, and runs it.
add_executable(raykiln_fuzzer number_mutator.cpp targets.cpp)
target_link_libraries(raykiln_fuzzer PRIVATE raykiln_library)
target_link_options(raykiln_fuzzer PRIVATE -fsanitize=fuzzer)
