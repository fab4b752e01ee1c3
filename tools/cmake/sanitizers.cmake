# Only C++ is sanitized: the tests' drivers are C, and are loaded into other programs too.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang)
  message(FATAL_ERROR "RAYKILN_SANITIZE needs clang; configure a new folder with CC=clang CXX=clang++.")
endif()
add_compile_definitions(RAYKILN_SANITIZE)
# Optimising instrumented code takes nearly three times as long, which only the fuzzer earns back.
set(CMAKE_CXX_FLAGS_RELEASE "-gline-tables-only -D_GLIBCXX_ASSERTIONS")
string(APPEND CMAKE_CXX_FLAGS " -fsanitize=address,undefined -fno-sanitize-recover=all")
if(RAYKILN_FUZZ)
  string(APPEND CMAKE_CXX_FLAGS " -O1 -fsanitize=fuzzer-no-link")
endif()
