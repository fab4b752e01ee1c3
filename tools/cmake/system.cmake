# Which of the two folders in src/core/os is built, and what that needs.
if(WIN32)
  enable_language(RC)
  set(system_folder src/core/os/windows)
  set(other_system posix)
  set(system_libraries shlwapi)
  set(every_programs_sources ${system_folder}/manifest.rc ${system_folder}/utf8_paths.cpp)
  set(path_conversion _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_) # codecvt<wchar_t, char>::do_in
  add_link_options(-Wl,--wrap=${path_conversion})
  set_source_files_properties(${system_folder}/utf8_paths.cpp PROPERTIES
    COMPILE_DEFINITIONS PATH_CONVERSION=__wrap_${path_conversion} SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
  add_compile_definitions(U_STATIC_IMPLEMENTATION _USE_MATH_DEFINES)
  # Readers recurse as deeply as the stacks of other systems allow.
  add_link_options(-Wl,--stack,8388608)
else()
  set(system_folder src/core/os/posix)
  set(other_system windows)
  set(system_libraries ${CMAKE_DL_LIBS})
endif()
