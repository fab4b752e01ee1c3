# One build serves the sanitized tests and the fuzzer, which steers by the coverage that the library counts.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang)
  message(FATAL_ERROR "RAYKILN_SANITIZE needs clang; configure a new folder with CC=clang CXX=clang++.")
endif()
set(CMAKE_CXX_FLAGS_RELEASE -O1)
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_compile_options(-gline-tables-only "$<$<COMPILE_LANGUAGE:CXX>:${sanitizers};-fsanitize=fuzzer-no-link>")
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options("$<$<LINK_LANGUAGE:CXX>:${sanitizers}>")
