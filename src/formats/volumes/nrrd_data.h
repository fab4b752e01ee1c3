// The samples of an NRRD file, wherever and however it has them.
#pragma once

#include "formats/read_context.h"
#include "formats/volumes/dense_file.h"
#include "formats/volumes/nrrd_header.h"

namespace raykiln {

// Sets the type and the byte order of a series with so many numbers in each frame, and finds its bytes.
void read_nrrd_data(const NrrdHeader& header, const ReadContext& context, uint64_t numbers, DenseSeries& series);

}  // namespace raykiln
