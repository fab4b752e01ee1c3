#include "formats/pbrt/interpreter.h"

#include "formats/file_limits.h"
#include "formats/imported/stated_media.h"
#include "formats/pbrt/colors.h"
#include "formats/pbrt/lights.h"
#include "formats/pbrt/transforms.h"
#include "formats/text/word_reader.h"

namespace raykiln::pbrt {
namespace {

// Each is also found within the keywords that it applies to, as "light" is in AreaLightSource.
constexpr std::string_view attribute_targets[] = {"shape", "light", "material", "medium", "texture"};

std::optional<size_t> target_within(std::string_view word) {
  const std::string lower = lower_case(word);
  for (size_t i = 0; i < std::size(attribute_targets); i++)
    if (lower.find(attribute_targets[i]) != std::string::npos) return i;
  return std::nullopt;
}

size_t chain_length(const Statement* statement) {
  return statement == nullptr ? 0 : 1 + chain_length(statement->defaults);
}

}  // namespace

void Interpreter::prepare(Statement& statement) {
  statement.order = ++statement_count_;
  statement.to_world = state_.to_world;
  if (const auto target = target_within(statement.keyword)) statement.defaults = state_.defaults[*target];
  for (Parameter& parameter : statement.parameters) {
    if (parameter.type != "rgb") continue;
    for (std::span<double> rgb = parameter.numbers; rgb.size() >= 3; rgb = rgb.subspan(3)) {
      const Color ours = state_.to_our_colors.vector({rgb[0], rgb[1], rgb[2]});
      rgb[0] = ours.x, rgb[1] = ours.y, rgb[2] = ours.z;
    }
  }
}

void Interpreter::run(Statement statement) {
  prepare(statement);
  if (!change_transform(statement) && !change_state(statement) && !change_view(statement))
    add_to_world(std::move(statement));
}

bool Interpreter::change_transform(const Statement& statement) {
  const std::string& keyword = statement.keyword;
  if (const auto changed = transformed_by(statement, state_.to_world)) {
    if (!state_.moves_only_the_end) state_.to_world = *changed;
  } else if (keyword == "CoordinateSystem") {
    coordinate_systems_[statement.names[0]] = state_.to_world;
  } else if (keyword == "CoordSysTransform") {
    const auto found = coordinate_systems_.find(statement.names[0]);
    if (found != coordinate_systems_.end())
      state_.to_world = found->second;
    else
      reading_.warn(statement, "no coordinate system is named ", quoted_word(statement.names[0]));
  } else if (keyword == "ActiveTransform") {
    const std::string& time = statement.names[0];
    if (time != "All" && time != "StartTime" && time != "EndTime")
      throw statement.error(quoted_word(time), " is not one of: All, StartTime, EndTime");
    if (time != "All") reading_.warn(statement, "motion blur is left out; all stands where it starts");
    state_.moves_only_the_end = time == "EndTime";
  } else {
    return false;
  }
  return true;
}

void Interpreter::open_block(const Statement& begin) {
  if (blocks_.size() == file_limits::pbrt_blocks)
    throw begin.error("blocks are nested deeper than the limit of ", file_limits::pbrt_blocks);
  blocks_.push_back({state_, begin.keyword});
}

// In pbrt 4 a transform block is an attribute block, and names outlive both.
void Interpreter::close_block(const Statement& end) {
  if (blocks_.empty()) return reading_.warn(end, end.keyword, " closes no block");
  const Block block = std::move(blocks_.back());
  blocks_.pop_back();
  if ((block.keyword == "ObjectBegin") != (end.keyword == "ObjectEnd"))
    throw end.error(end.keyword, " cannot close a block that ", block.keyword, " has opened");
  if (reading_.is_v3 && block.keyword == "TransformBegin") {
    state_.to_world = block.saved.to_world;
    state_.moves_only_the_end = block.saved.moves_only_the_end;
    return;
  }
  state_ = block.saved;
  if (reading_.is_v3)
    for (Definitions* names : {&reading_.float_textures, &reading_.spectrum_textures, &reading_.materials})
      names->close_blocks(end, blocks_.size());
}

void Interpreter::define(Definitions& definitions, Statement statement) {
  const Statement& kept = reading_.keep(std::move(statement));
  definitions.define(kept.names[0], kept, blocks_.size());
}

bool Interpreter::change_state(Statement& statement) {
  const std::string keyword = statement.keyword;
  Dressing& dressing = state_.shapes.dressing;
  if (keyword == "AttributeBegin" || keyword == "TransformBegin") {
    open_block(statement);
  } else if (keyword == "AttributeEnd" || keyword == "TransformEnd" || keyword == "ObjectEnd") {
    close_block(statement);
  } else if (keyword == "ReverseOrientation") {
    state_.shapes.is_reversed = !state_.shapes.is_reversed;
  } else if (keyword == "ColorSpace") {
    state_.to_our_colors = color_space(statement);
  } else if (keyword == "Material" || keyword == "NamedMaterial") {
    dressing.material = &reading_.keep(std::move(statement));
  } else if (keyword == "AreaLightSource") {
    dressing.area_light = statement.names[0].empty() ? nullptr : &reading_.keep(std::move(statement));
  } else if (keyword == "MediumInterface") {
    dressing.media = &reading_.keep(std::move(statement));
  } else if (keyword == "MakeNamedMaterial" || keyword == "MakeNamedMedium") {
    define(keyword == "MakeNamedMedium" ? reading_.media : reading_.materials, std::move(statement));
  } else if (keyword == "Texture") {
    Definitions& textures = statement.names[1] == "float" ? reading_.float_textures : reading_.spectrum_textures;
    define(textures, std::move(statement));
  } else if (keyword == "Attribute") {
    const auto target = target_within(statement.names[0]);
    if (!target)
      throw statement.error(quoted_word(statement.names[0]), " is not one of: shape, light, material, medium, texture");
    statement.defaults = state_.defaults[*target];
    if (chain_length(statement.defaults) == file_limits::pbrt_depth)
      throw statement.error("more than the limit of ", file_limits::pbrt_depth, " Attribute statements are in force");
    state_.defaults[*target] = &reading_.keep(std::move(statement));
  } else {
    return false;
  }
  return true;
}

bool Interpreter::change_view(Statement& statement) {
  const std::string keyword = statement.keyword;
  if (keyword == "Option" || keyword == "Accelerator" || keyword == "TransformTimes" || keyword == "WorldEnd")
    return true;
  Statement* slot = keyword == "Camera"        ? &view_.camera
                    : keyword == "Film"        ? &view_.film
                    : keyword == "PixelFilter" ? &view_.filter
                    : keyword == "Sampler"     ? &view_.sampler
                    : keyword == "Integrator"  ? &view_.integrator
                                               : nullptr;
  if (slot == nullptr && keyword != "WorldBegin") return false;
  if (is_in_world_) throw statement.error(keyword, " cannot come after WorldBegin");
  if (keyword == "Camera") {
    coordinate_systems_["camera"] = inverse(state_.to_world);
    camera_media_ = state_.shapes.dressing.media;
  }
  if (slot != nullptr)
    *slot = std::move(statement);
  else
    begin_world(statement);
  return true;
}

void Interpreter::begin_world(const Statement& statement) {
  is_in_world_ = true;
  if (!view_.film.names.empty()) reading_.is_v3 = view_.film.type() == "image";
  if (view_.camera.keyword.empty()) view_.camera.file = statement.file, view_.camera.line = statement.line;
  read_view(reading_, view_);
  state_.to_world = coordinate_systems_["world"] = {};
  state_.moves_only_the_end = false;
}

void Interpreter::add_to_world(Statement statement) {
  const std::string keyword = statement.keyword;
  if (!is_in_world_)
    throw statement.error(
        keyword, " comes before WorldBegin; if this file is a part of a scene, render the file that includes it");
  if (keyword == "Shape") return world_.add_shape(std::move(statement), state_.shapes);
  if (keyword == "LightSource") return add_light(reading_, images_, statement);
  if (state_.shapes.object != nullptr) throw statement.error(keyword, " cannot stand within an object");
  if (keyword == "ObjectInstance") return world_.add_instance(std::move(statement));
  open_block(statement);
  state_.shapes.object = &reading_.keep(std::move(statement));
  world_.add_object(*state_.shapes.object);
}

void Interpreter::finish() {
  if (!is_in_world_) throw input_error(reading_.path.string(), ": the scene has no WorldBegin");
  if (!blocks_.empty())
    reading_.context.warn(
        concat(reading_.path.string(), ": the scene ends within ", blocks_.back().keyword, ", so it may be cut off"));
  world_.finish();
  images_.finish();
  // pbrt 3 makes its camera only at the end of the world.
  reading_.document.scene.camera_medium =
      media_.round_camera(reading_.is_v3 ? state_.shapes.dressing.media : camera_media_);
  simplify_media(reading_.document, reading_.context);
  settle_integrator(reading_, view_.integrator);
}

}  // namespace raykiln::pbrt
