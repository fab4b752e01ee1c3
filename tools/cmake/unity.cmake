# Most of a build goes into compiling the same templates again, so the sources of each folder are compiled as one. Their
# private names must therefore differ. `tools/lint tidy` also compiles each alone, as does -DRAYKILN_UNITY=OFF.
option(RAYKILN_UNITY "Compile the sources of each folder as one" ON)

function(compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${RAYKILN_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    get_filename_component(folder ${source} DIRECTORY)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# For a target that has just one folder.
function(compile_as_one target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${RAYKILN_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()
