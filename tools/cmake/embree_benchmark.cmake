# A benchmark that is timed beside Embree where that is installed.
function(add_embree_benchmark target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "SOURCES;EMBREE_SOURCES")
  add_executable(${target} ${given_SOURCES})
  target_link_libraries(${target} PRIVATE raykiln_library CLI11::CLI11)
  use_standard_headers(${target})

  find_package(embree 3 QUIET)
  if(embree_FOUND)
    target_sources(${target} PRIVATE ${given_EMBREE_SOURCES})
    target_link_libraries(${target} PRIVATE embree)
    target_compile_definitions(${target} PRIVATE RAYKILN_HAS_EMBREE)
  endif()
endfunction()
