#pragma once

namespace raykiln {

// SIGINT, SIGTERM and SIGHUP end the process at once with code 128 + N, leaving no half-written file.
// A closed pipe or a file size limit becomes an error of the write that meets it.
// Drivers built on LLVM put in handlers of their own, so call it again after opening a device or compiling.
void install_signal_handlers();

}  // namespace raykiln
