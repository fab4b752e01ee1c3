add_executable(raykiln_reference main.cpp help.cpp man_page.cpp completion.cpp)
target_link_libraries(raykiln_reference PRIVATE raykiln_library)
use_standard_headers(raykiln_reference)
compile_as_one(raykiln_reference)

add_custom_command(
  OUTPUT raykiln.1 raykiln.bash _raykiln raykiln.fish
  COMMAND raykiln_reference ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS raykiln_reference
  COMMENT "Writing the man page and the shell completions"
  VERBATIM)
add_custom_target(reference ALL DEPENDS raykiln.1)
