# Turns every file under kernels/ into a string in one generated C++ source, so that the binary runs from any folder.
# Included, it defines embed_kernels(); run as a script, it writes that source.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(embed_kernels output)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/*.cl ${PROJECT_SOURCE_DIR}/kernels/*.h)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/kernels -DOUTPUT=${output}
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Embedding the kernels"
      VERBATIM)
  endfunction()
  return()
endif()

file(GLOB_RECURSE names RELATIVE ${ROOT} ${ROOT}/*.cl ${ROOT}/*.h)
set(entries "")
foreach(name IN LISTS names)
  file(READ ${ROOT}/${name} text)
  string(APPEND entries "{\"${name}\", R\"kernel(${text})kernel\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"device/kernel_source.h\"

std::span<const raykiln::KernelFile> raykiln::embedded_kernel_files() {
  static const KernelFile files[] = {
${entries}};
  return files;
}
")
