# One build serves the sanitized tests and the fuzzer. The tests' drivers are C, and are loaded into other programs too.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang)
  message(FATAL_ERROR "RAYKILN_SANITIZE needs clang; configure a new folder with CC=clang CXX=clang++.")
endif()
add_compile_definitions(RAYKILN_SANITIZE)
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS")
string(APPEND CMAKE_CXX_FLAGS " -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all")
