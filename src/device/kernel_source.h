// The kernels' source, which is part of the binary.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace raykiln {

struct KernelFile {
  std::string_view name;  // relative to kernels/
  std::string_view text;
};

// Defined in a source that the build generates.
std::span<const KernelFile> embedded_kernel_files();

// Replaces each #include "name" by that embedded file, the first time only and whatever #if surrounds it.
// #line markers keep a compiler's messages pointing at the real files.
std::string expand_includes(std::string_view text, std::string_view name = "program");

}  // namespace raykiln
