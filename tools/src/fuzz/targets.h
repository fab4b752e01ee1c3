// Every reader behind one call, for the fuzzer and the tests.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace raykiln {

// `name` is a folder of seeds/. The bytes are saved in `folder`, which should hold the files of linked/.
// False if they are refused with an input error. Any other exception is a fault of the reader.
bool try_reader(const std::string& name, std::string_view bytes, const std::filesystem::path& folder);

}  // namespace raykiln
