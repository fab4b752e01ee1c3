// --shard: this process's place among those that share a job.
#pragma once

#include <functional>
#include <string_view>

#include "job/job_options.h"

namespace raykiln {

// Gives an empty text for a variable that is not set.
using Environment = std::function<std::string(const char* variable)>;

// From I/N, auto or auto/N. The last two ask what Slurm or an MPI launcher has set. Throws BadValue rather than guess.
Placement placement_from(std::string_view text, const Environment& environment);

}  // namespace raykiln
