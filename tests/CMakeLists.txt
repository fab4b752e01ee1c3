find_package(Catch2 REQUIRED)
include(Catch)

add_library(fake_driver MODULE device/fake_driver.c)
target_include_directories(fake_driver SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})

add_library(faulty_driver MODULE device/faulty_driver.c)
target_link_libraries(faulty_driver PRIVATE OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS})

set(RAYKILN_TEST_CACHE_DIR ${CMAKE_CURRENT_BINARY_DIR}/kernel-cache CACHE PATH "Where the tests keep compiled kernels")
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(raykiln_tests ${test_sources})
add_dependencies(raykiln_tests raykiln fake_driver faulty_driver)
target_include_directories(raykiln_tests PRIVATE .)
target_link_libraries(raykiln_tests PRIVATE raykiln_library raykiln_fuzz_targets Catch2::Catch2WithMain
  OpenEXR::OpenEXR)
# The tests spend their time in the library and on the device, so optimising them would only slow the build.
target_compile_options(raykiln_tests PRIVATE -O0)
target_compile_definitions(raykiln_tests PRIVATE
  RAYKILN_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  RAYKILN_BINARY="$<TARGET_FILE:raykiln>"
  RAYKILN_FAKE_DRIVER="$<TARGET_FILE:fake_driver>"
  RAYKILN_FAULTY_DRIVER="$<TARGET_FILE:faulty_driver>"
  RAYKILN_TEST_CACHE_DIR="${RAYKILN_TEST_CACHE_DIR}")
target_precompile_headers(raykiln_tests PRIVATE ${standard_headers} <random> support/catch.h)
compile_by_folder(raykiln_tests ${test_sources})
# It stands for a build whose compiler could fuse multiply-adds, as on ARM or with -march=native.
set_source_files_properties(film/fusing_host.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "-O2;$<$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},x86_64>:-mfma>")

# Repetitive tests spend their time on the device, or in host code that others run too, so sanitizers learn nothing there.
set(quick_tests "~[slow]")
if(RAYKILN_SANITIZE)
  string(APPEND quick_tests "~[repetitive]")
endif()
catch_discover_tests(raykiln_tests TEST_SPEC "${quick_tests}" PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:")
catch_discover_tests(raykiln_tests TEST_SPEC "[slow]" PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:" LABELS slow)

function(add_install_test way)
  add_test(NAME install-${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/install_test.sh ${way} ${PROJECT_BINARY_DIR})
  set_tests_properties(install-${way} PROPERTIES ${ARGN} SKIP_REGULAR_EXPRESSION "SKIPPED:" RESOURCE_LOCK installation
    ENVIRONMENT "RAYKILN_CACHE_DIR=${RAYKILN_TEST_CACHE_DIR};CMAKE=${CMAKE_COMMAND};CPACK=${CMAKE_CPACK_COMMAND}")
endfunction()
add_install_test(prefix)
add_install_test(TGZ LABELS slow)
add_install_test(DEB LABELS slow)
add_install_test(clone LABELS slow PROCESSORS 2)
