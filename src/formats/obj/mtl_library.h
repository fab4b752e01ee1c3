// Finding and parsing the MTL files of an OBJ file.
#pragma once

#include <tiny_obj_loader.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/error.h"

namespace raykiln {

// Kd, Pr and Pm are negative where the file does not give them.
struct MtlEntry {
  tinyobj::material_t values;
  std::filesystem::path file;
};

struct MtlLibrary {
  std::map<std::string, MtlEntry> entries;
  bool complete = true;  // every file was found
};

// Each line names one file, perhaps with spaces, or several.
MtlLibrary read_mtl_library(const std::filesystem::path& obj_path, const std::vector<std::string>& library_lines,
                            const MessageSink& warn);

}  // namespace raykiln
