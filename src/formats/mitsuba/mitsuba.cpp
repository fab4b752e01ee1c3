#include "formats/mitsuba/mitsuba.h"

#include "formats/images/textures.h"
#include "formats/imported/stated_media.h"
#include "formats/mitsuba/emitters.h"
#include "formats/mitsuba/scene_limits.h"
#include "formats/mitsuba/sensors.h"
#include "formats/mitsuba/shapes.h"
#include "formats/mitsuba/tree.h"

namespace raykiln {
namespace mitsuba {
namespace {

// Stands for Mitsuba's -1. Russian roulette ends paths long before.
constexpr double endless_depth = 256;

// Integrators such as `aov` and `moment` wrap the one that makes the picture.
const Element* innermost_integrator(const Element& scene, Import& import) {
  const Element* integrator = scene.first_nested("integrator");
  for (size_t depth = 0; integrator != nullptr; depth++) {
    if (depth > limits::depth) throw integrator->error("an integrator refers to itself");
    const Element* inner = integrator->first_nested("integrator");
    if (inner == nullptr) break;
    if (integrator->type() == "aov") import.warn(*integrator, "the layers of \"aov\" are left out; see --aov");
    integrator->ignore_the_rest();
    integrator = inner;
  }
  return integrator;
}

void read_integrator(const Element& scene, const Element* integrator, Import& import) {
  Settings& settings = import.document.settings;
  settings.may_splat = true;
  settings.max_depth = scene.is_old ? 2 : uint32_t(endless_depth);
  if (integrator == nullptr) return;

  const std::string_view type = integrator->attribute("type");
  const double depth = integrator->number("max_depth", type.starts_with("direct") ? 2 : -1, {-1, largest_number});
  settings.max_depth = uint32_t(depth < 0 ? endless_depth : std::clamp(depth, 1.0, 4096.0));
  settings.counts_scatterings = depth >= 0 && has_only_stated_media(import.document.scene);
  if (type == "aov" || type == "depth" || type == "ao" || type == "field")
    import.warn(*integrator, integrator->description(), " is rendered as \"path\"; see --aov");
  if (integrator->boolean("hide_emitters", false)) {
    settings.output.backdrop = Color{};
    if (std::ranges::any_of(import.document.scene.materials, &Material::emits))
      import.warn(*integrator, "\"hide_emitters\" hides the environment, but not the shapes that emit");
  }
  integrator->ignore_the_rest();
}

void warn_of_unread(const Element& parent, Import& import) {
  for (const Element& child : parent.children) {
    if (child.is_read)
      warn_of_unread(child, import);
    else if (parent.tag == "animation")
      import.warn(child, "an animation stands still at its first key");
    // The scene itself may declare what nothing uses.
    else if (parent.tag != "scene" || !child.find_attribute("id"))
      import.warn(child, child.resolved().description(), " in ", parent.description(), " is left out");
  }
}

}  // namespace
}  // namespace mitsuba

bool looks_like_mitsuba(const FileHead& head) {
  const auto opens_scene = [](const FileHead::Row& row) {
    return row.text.find("<scene version") != std::string::npos;
  };
  return head.first_row().starts_with('<') && std::ranges::any_of(head.rows, opens_scene);
}

Document read_mitsuba_scene(const std::filesystem::path& path, const SceneChanges& changes,
                            const ReadContext& context) {
  if (!changes.assignments.empty())
    throw usage_error("--set changes JSON scenes; give a Mitsuba scene's $NAME a value with -D NAME=VALUE");
  mitsuba::Import import(path, context);
  Document& document = import.document;
  document.scene.up = settings_from(changes.flags).view.up.value_or(UpAxis::y);
  const mitsuba::Element scene = read_tree(path, changes.definitions, import.files);
  const mitsuba::Element* integrator = mitsuba::innermost_integrator(scene, import);
  mitsuba::Media media(import, integrator);
  read_shapes(scene, import, media);
  read_emitters(scene, import);
  read_sensors(scene, import);
  media.read_sensors(scene);
  simplify_media(document, context);
  mitsuba::read_integrator(scene, integrator, import);
  mitsuba::warn_of_unread(scene, import);
  load_texture_files(document.scene.textures, path);
  apply_flags(changes.flags, document.settings);
  return std::move(document);
}

}  // namespace raykiln
