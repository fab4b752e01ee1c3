// A folder in which to run the binary, and look at what it leaves.
#pragma once

#include <set>

#include "core/os/files.h"
#include "support/rendering.h"

namespace raykiln::test {

using Names = std::set<std::string>;

// The start of a command. Its picture is no whole number of tiles.
inline const std::string room_command = "render scenes/room.json --size 37x23";

// It starts with scenes/grey.json, scenes/white.json and scenes/room.json.
class Workplace {
 public:
  Workplace() {
    write("scenes/grey.json", R"({"background": 0.5, "render": {"size": [3, 2], "spp": 1}})");
    write("scenes/white.json", R"({"background": 1, "render": {"size": [5, 4], "spp": 1}})");
    write("scenes/room.json", read_file(source_path("scenes/room.json")));
  }

  const std::filesystem::path& path() const { return folder_.path(); }

  Process start(std::string_view arguments, Launch launch = {}) const {
    launch.folder = path();
    return start_raykiln(words(arguments), launch);
  }
  Outcome run(std::string_view arguments, Launch launch = {}) const {
    return start(arguments, std::move(launch)).wait();
  }

  // Throws, with the binary's message, unless it succeeds.
  Outcome succeed(std::string_view arguments, Launch launch = {}) const {
    Outcome outcome = run(arguments, std::move(launch));
    if (outcome.code != 0) throw std::runtime_error(std::string(arguments) + " failed: " + outcome.errors);
    return outcome;
  }
  Report stats_of(const std::string& arguments, Launch launch = {}) const {
    return {succeed(arguments + " --stats -", std::move(launch)).output};
  }

  void write(const std::filesystem::path& name, std::string_view content) const { folder_.write(name, content); }
  std::string read(const std::filesystem::path& name) const { return read_file(folder_ / name); }
  bool has(const std::filesystem::path& name) const { return std::filesystem::exists(folder_ / name); }
  bool same(const std::filesystem::path& a, const std::filesystem::path& b) const { return read(a) == read(b); }

  // Every file outside scenes/.
  Names written() const {
    Names names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path()))
      if (entry.is_regular_file() && entry.path().parent_path() != folder_ / "scenes")
        names.insert(entry.path().lexically_relative(path()));
    return names;
  }

 private:
  TempFolder folder_;
};

}  // namespace raykiln::test
