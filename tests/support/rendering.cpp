#include "support/rendering.h"

#include <nlohmann/json.hpp>

#include "core/text.h"

namespace raykiln::test {
namespace {

nlohmann::json value_at(const std::string& text, std::string_view path) {
  return nlohmann::json::parse(text).at(nlohmann::json::json_pointer(concat("/", path)));
}

}  // namespace

double Report::number(std::string_view path) const { return value_at(json, path).get<double>(); }
std::string Report::text(std::string_view path) const { return value_at(json, path).get<std::string>(); }

Rendered render_file(const std::filesystem::path& scene, std::string_view flags, const Launch& launch) {
  const TempFolder folder;
  Words arguments = words(flags);
  arguments.insert(arguments.begin(), {"render", scene, "-o", folder / "image.pfm", "--stats", "-"});
  const Outcome outcome = run_raykiln(arguments, launch);
  if (outcome.code != 0) throw std::runtime_error(concat("exit code ", outcome.code, ": ", outcome.errors));
  return {read_pfm(folder / "image.pfm"), {outcome.output}, outcome.errors};
}

Rendered render_json(std::string_view scene, std::string_view flags, const Launch& launch) {
  const TempFolder folder;
  const std::filesystem::path home = launch.folder.empty() ? folder.path() : launch.folder;
  return render_file(folder.write(home / "scene.json", scene), flags, launch);
}

}  // namespace raykiln::test
