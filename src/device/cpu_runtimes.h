#pragma once

namespace raykiln {

// CPU runtimes take their settings from the environment only, as they are loaded. What the user has set stays.
void configure_cpu_runtimes();

}  // namespace raykiln
