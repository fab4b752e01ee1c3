# What `cmake --install` installs, and the .deb and .tar.gz that CPack makes of it.

include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR})
set(reference ${PROJECT_BINARY_DIR}/tools/reference)

install(TARGETS raykiln)
set(helpers ${PROJECT_BINARY_DIR}/libexec/raykiln)
install(FILES ${helpers}/libchemfiles.so ${helpers}/chemfiles-licence.txt DESTINATION libexec/raykiln OPTIONAL)
install(DIRECTORY scenes DESTINATION ${data}/raykiln)
install(FILES docs/scene.schema.json DESTINATION ${data}/raykiln)
install(FILES tools/cmake/raykiln.thumbnailer DESTINATION ${data}/thumbnailers)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC USE_SOURCE_PERMISSIONS)
install(FILES ${reference}/raykiln.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${reference}/raykiln.bash DESTINATION ${data}/bash-completion/completions RENAME raykiln)
install(FILES ${reference}/raykiln.fish DESTINATION ${data}/fish/vendor_completions.d)
# Under /usr, Debian's zsh looks in a folder of its own. The prefix is only known while installing.
install(CODE [[
  set(zsh_folder site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES "/usr$" AND EXISTS /etc/debian_version)
    set(zsh_folder vendor-completions)
  endif()]])
install(FILES ${reference}/_raykiln DESTINATION "${data}/zsh/\${zsh_folder}")

set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
endif()
string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_SYSTEM_NAME)
set(CPACK_PACKAGE_VENDOR "raykiln developers")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "portable OpenCL path tracer for the command line")
set(CPACK_PACKAGE_DESCRIPTION "It renders JSON scenes, models, particles and voxels on a CPU or a GPU, and
gives the same bytes every time.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/bundle_libraries.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(build[^/]*|\\.git|\\.venv)(/|$)")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Not a dependency: in a container or from a vendor's installer, the driver is one that apt does not know of.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd")
include(CPack)
