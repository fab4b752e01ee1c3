#include "cli/outputs.h"

#include <set>

#include "cli/console.h"
#include "core/files.h"

namespace raykiln {

namespace fs = std::filesystem;

namespace {

fs::path identity_of(const fs::path& path) {
  std::error_code unresolved;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path), unresolved);
  return unresolved ? path : resolved;
}

}  // namespace

std::vector<std::vector<Output>> plan_outputs(const Arguments& arguments) {
  std::set<fs::path> inputs, taken;
  for (const std::string& scene : arguments.scenes) inputs.insert(identity_of(scene));
  Settings flagged;
  apply_flags(arguments.load.flags, flagged);
  if (!flagged.environment.file.empty()) inputs.insert(identity_of(flagged.environment.file));

  const auto claim = [&](const fs::path& path) {
    if (inputs.contains(identity_of(path))) throw usage_error(path.string(), " is an input, and would be overwritten");
    if (!taken.insert(identity_of(path)).second)
      throw usage_error("two outputs would both be written to ", path.string(),
                        "; give each its own name, with {stem} for the scene's");
  };
  if (!arguments.stats.empty() && arguments.stats != standard_output) claim(arguments.stats);

  const std::vector<std::string> patterns =
      arguments.outputs.empty() ? std::vector<std::string>{"{stem}.png"} : arguments.outputs;
  std::vector<std::vector<Output>> plan;
  for (const fs::path scene : arguments.scenes) {
    std::vector<Output>& outputs = plan.emplace_back();
    for (const std::string& pattern : patterns) {
      if (pattern == standard_output) {
        if (arguments.stats == standard_output) throw usage_error("-o - and --stats - cannot share standard output");
        outputs.push_back({pattern, ImageFormat::ppm});
        continue;
      }
      const fs::path path = replace_all(pattern, "{stem}", scene.stem().string());
      outputs.push_back({path, image_format_of(path)});
      claim(path);
    }
  }
  return plan;
}

void check_destination(const fs::path& path) {
  if (path != standard_output) check_writable(path);
}

void write_destination(const fs::path& path, std::string_view bytes) {
  if (path == standard_output)
    write_standard_output(bytes);
  else
    write_file_atomically(path, bytes);
}

}  // namespace raykiln
