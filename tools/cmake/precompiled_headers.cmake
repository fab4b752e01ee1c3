# Parsing the standard headers would take most of the build, so it is done once. A source must still include what it
# uses: `tools/lint tidy` compiles without this.

set(standard_headers <algorithm> <array> <bit> <charconv> <chrono> <cmath> <cstdint> <cstring> <filesystem> <fstream>
  <functional> <locale> <map> <memory> <mutex> <numbers> <numeric> <optional> <set> <span> <sstream> <string>
  <string_view> <unordered_map> <vector>)

# A target of its own, because g++ refuses a header that was compiled with a macro that its user lacks.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(raykiln_standard_headers OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
target_link_libraries(raykiln_standard_headers PRIVATE Threads::Threads)
target_precompile_headers(raykiln_standard_headers PRIVATE ${standard_headers})

function(use_standard_headers target)
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} REUSE_FROM raykiln_standard_headers)
  endif()
endfunction()
