// Each system's part in MappedFile.
#pragma once

#include <filesystem>
#include <string_view>

namespace raykiln {

// Throws an input error that names the file and the cause.
std::string_view map_file(const std::filesystem::path& path);
void unmap_file(std::string_view bytes);
// The pages stay readable.
void give_back_pages(std::string_view part);

}  // namespace raykiln
