add_embree_benchmark(raykiln_gridbench SOURCES main.cpp clouds.cpp EMBREE_SOURCES embree_build.cpp)
