# Libraries that a damaged file may crash or hang run in programs of their own, which raykiln looks for in
# libexec/raykiln, below its own folder or beside it.
add_custom_target(helpers)

function(make_helper target)
  target_sources(${target} PRIVATE ${system_folder}/confinement.cpp ${every_programs_sources})
  # Its limit on memory leaves no room for a sanitizer.
  target_compile_options(${target} PRIVATE -fno-sanitize=all)
  target_link_options(${target} PRIVATE -fno-sanitize=all)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY libexec/raykiln)
  add_dependencies(helpers ${target})
  install(TARGETS ${target} DESTINATION libexec/raykiln)
endfunction()

# For the programs of tools/.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/tools)
file(CREATE_LINK ../libexec ${PROJECT_BINARY_DIR}/tools/libexec SYMBOLIC)
