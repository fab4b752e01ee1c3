# The program that reads molecular files. It loads libchemfiles.so when it runs: from its own folder, where tools/setup.sh
# puts it, or from where RAYKILN_CHEMFILES says. So a build needs neither the library nor its headers.
add_executable(raykiln-chemfiles src/formats/particles/chemfiles/main.cpp ${system_folder}/shared_library.cpp)
target_include_directories(raykiln-chemfiles PRIVATE src)
target_link_libraries(raykiln-chemfiles PRIVATE ${CMAKE_DL_LIBS})
make_helper(raykiln-chemfiles)
