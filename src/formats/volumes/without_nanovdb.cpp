// Stands in for nanovdb.cpp in a build without its library.
#ifdef RAYKILN_WITHOUT_NANOVDB

#include "formats/volumes/readers.h"

namespace raykiln {

VolumeFrame read_nanovdb(const std::filesystem::path& path, const ReadContext& /*context*/) {
  throw input_error(path.string(),
                    ": this raykiln was built without NanoVDB; install libnanovdb-dev, and build with "
                    "-DRAYKILN_WITH_NANOVDB=ON");
}

}  // namespace raykiln

#endif
