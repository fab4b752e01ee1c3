// Joins the shards of a picture, or develops a checkpoint. It needs neither the scene nor a device.
#pragma once

#include "job/failure.h"
#include "job/job_options.h"

namespace raykiln {

// The inputs are .rkfilm files. A failure to write is reported and returned, and any other is thrown.
Failure merge_films(const JobOptions& options, Reporter& reporter);

}  // namespace raykiln
