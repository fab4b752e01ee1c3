#include "formats/gltf/gltf.h"

#include <set>

#include "formats/gltf/animation.h"
#include "formats/gltf/extensions.h"
#include "formats/gltf/posed_scene.h"
#include "formats/gltf/textures.h"
#include "formats/gltf/variants.h"
#include "formats/input.h"
#include "formats/json/recognise.h"
#include "formats/tangents.h"
#include "formats/text/text_encoding.h"
#include "scene/settings.h"

namespace raykiln {
namespace gltf {
namespace {

class GltfModel : public Model {
 public:
  GltfModel(const std::filesystem::path& path, std::string content, UpAxis up, Playback playback,
            const ReadContext& context)
      : document_(path, std::move(content), context),
        playback_(std::move(playback)),
        warn_([this, warn = context.warn](const std::string& message) {
          if (warnings_.insert(message).second) warn(message);
        }) {
    document_.up = up;
    for (const std::string& name : document_.extension_names)
      if (!is_supported(name))
        warn_(document_.message("the extension ", printable_utf8(name), " is not supported and is left out"));
    if (!playback_.animation.empty() && document_.model.animations.empty())
      warn_(document_.message("it has no animation for --animation to choose"));
    if (!playback_.variant.empty()) choose_variant(playback_.variant, document_);
  }

  // From time 0 to the last keyframe, with both ends.
  uint32_t frame_count() override {
    constexpr double rounding = 1e-3;
    const double count = std::floor(animation().duration() * playback_.fps + rounding) + 1;
    if (count > most_frames) throw document_.error("its animation has more than ", most_frames, " frames");
    return uint32_t(count);
  }

  std::optional<Scene> read(uint32_t frame) override {
    if (frame > 0 && frame >= frame_count()) return std::nullopt;
    Pose pose = rest_pose(document_);
    if (playback_.plays) pose = animation().pose_at(frame / playback_.fps, std::move(pose));
    Scene scene = posed_scene(document_, pose, warn_);
    // Every pose has the same materials, so their images are decoded once.
    if (appearance_) {
      scene.materials = appearance_->materials;
      scene.textures = appearance_->textures;
    } else {
      load_textures(document_, scene, warn_);
      if (playback_.plays && frame_count() > 1)
        appearance_ = Scene{.materials = scene.materials, .textures = scene.textures};
    }
    add_missing_tangents(scene);
    return scene;
  }

  std::vector<std::string> variants() const override { return variant_names(document_); }
  std::vector<std::string> animations() const override {
    std::vector<std::string> names;
    for (const tinygltf::Animation& animation : document_.model.animations) names.push_back(animation.name);
    return names;
  }

 private:
  // Read when first needed, so that a broken animation does not spoil a still picture.
  const Animation& animation() {
    if (!animation_) animation_.emplace(document_, playback_.animation);
    return *animation_;
  }

  Document document_;
  Playback playback_;
  std::set<std::string> warnings_;
  MessageSink warn_;
  std::optional<Animation> animation_;
  std::optional<Scene> appearance_;
};

}  // namespace
}  // namespace gltf

bool looks_like_gltf(const FileHead& head) {
  const auto names_asset = [](const FileHead::Row& row) { return row.text.find("\"asset\"") != std::string::npos; };
  return head.bytes.starts_with("glTF") || (looks_like_json(head) && std::ranges::any_of(head.rows, names_asset));
}

std::unique_ptr<Model> open_gltf(const std::filesystem::path& path, const Playback& playback,
                                 const ReadContext& context) {
  return open_as_gltf(path, read_input(path), UpAxis::y, playback, context);
}

std::unique_ptr<Model> open_as_gltf(const std::filesystem::path& path, std::string content, UpAxis up,
                                    const Playback& playback, const ReadContext& context) {
  return std::make_unique<gltf::GltfModel>(path, std::move(content), up, playback, context);
}

}  // namespace raykiln
