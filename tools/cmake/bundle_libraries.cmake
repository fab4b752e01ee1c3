# CPack runs this before it packs. The archive gets the libraries that the .deb only depends on.
if(CPACK_GENERATOR STREQUAL TGZ)
  execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/bundle_libraries.sh ${CPACK_TEMPORARY_DIRECTORY} COMMAND_ERROR_IS_FATAL ANY)
endif()
