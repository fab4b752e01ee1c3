add_library(raykiln_fuzz_targets STATIC targets.cpp telling_numbers.cpp)
target_include_directories(raykiln_fuzz_targets PUBLIC ..)
target_link_libraries(raykiln_fuzz_targets PUBLIC raykiln_library)
use_standard_headers(raykiln_fuzz_targets)

# tools/fuzz builds this with RAYKILN_SANITIZE and RAYKILN_FUZZ, and runs it.
add_executable(raykiln_fuzzer main.cpp)
target_link_libraries(raykiln_fuzzer PRIVATE raykiln_fuzz_targets)
target_link_options(raykiln_fuzzer PRIVATE -fsanitize=fuzzer)
