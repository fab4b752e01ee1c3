#include "formats/gltf/animation.h"

#include <map>
#include <numeric>

#include "formats/file_limits.h"
#include "formats/gltf/accessor.h"

namespace raykiln::gltf {
namespace {

const tinygltf::Animation& animation_named(const Document& document, const std::string& choice) {
  const std::vector<tinygltf::Animation>& animations = document.model.animations;
  std::vector<std::string_view> names{"all"};
  for (const tinygltf::Animation& animation : animations) {
    if (animation.name == choice) return animation;
    if (!animation.name.empty()) names.push_back(animation.name);
  }
  if (const auto index = parse_integer(choice); index && *index >= 0 && size_t(*index) < animations.size())
    return animations[*index];
  throw document.error("--animation ", choice, ": it has ", animations.size(),
                       " animation(s), counted from 0, and none of that name; ", suggest(choice, names));
}

template <class Element>
std::vector<float> read_components(const Document& document, int accessor) {
  std::vector<float> components;
  for (const Element& element : read_accessor<Element>(document, accessor))
    for (int i = 0; i < int(sizeof element / sizeof(float)); i++) components.push_back(element[i]);
  return components;
}

// The weights of two quaternions that turn evenly, and the short way round, from one to the other.
std::array<double, 2> slerp_weights(const float* from, const float* to, double t) {
  const double cosine = std::inner_product(from, from + 4, to, 0.0), sign = cosine < 0 ? -1 : 1;
  const double angle = std::acos(std::min(std::abs(cosine), 1.0));
  if (angle < 1e-4) return {1 - t, sign * t};
  return {std::sin(angle * (1 - t)) / std::sin(angle), sign * std::sin(angle * t) / std::sin(angle)};
}

// Channels may share a sampler, and each keeps a copy of it.
void check_keyframes(const Document& document) {
  double count = 0;
  for (const tinygltf::Animation& animation : document.model.animations)
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
      // What does not exist is an error only in an animation that is played.
      if (size_t(channel.sampler) >= animation.samplers.size()) continue;
      const auto output = size_t(animation.samplers[channel.sampler].output);
      if (output < document.model.accessors.size()) count += double(document.model.accessors[output].count);
    }
  document.check_limit(count, file_limits::keyframes, "keyframes over all channels");
}

}  // namespace

Animation::Animation(const Document& document, const std::string& choice) {
  const std::vector<tinygltf::Animation>& animations = document.model.animations;
  if (animations.empty()) return;
  check_keyframes(document);
  if (choice == "all" && std::ranges::find(animations, choice, &tinygltf::Animation::name) == animations.end())
    for (const tinygltf::Animation& animation : animations) add_channels(document, animation);
  else
    add_channels(document, choice.empty() ? animations[0] : animation_named(document, choice));
}

void Animation::add_channels(const Document& document, const tinygltf::Animation& animation) {
  using enum Property;
  using enum Interpolation;
  const std::map<std::string, Property> properties{
      {"translation", translation}, {"rotation", rotation}, {"scale", scale}, {"weights", weights}};
  const std::map<std::string, Interpolation> interpolations{
      {"STEP", step}, {"LINEAR", linear}, {"CUBICSPLINE", cubic_spline}};
  for (const tinygltf::AnimationChannel& source : animation.channels) {
    // Other targets belong to extensions.
    if (source.target_node < 0 || !properties.contains(source.target_path)) continue;
    document.at(document.model.nodes, source.target_node, "node");
    const tinygltf::AnimationSampler& sampler = document.at(animation.samplers, source.sampler, "animation sampler");
    const auto fault = [&](std::string_view cause) {
      return document.error("animation sampler ", source.sampler, " ", cause);
    };
    if (!interpolations.contains(sampler.interpolation)) throw fault("has an interpolation that is not valid");

    Channel channel{source.target_node, properties.at(source.target_path), interpolations.at(sampler.interpolation),
                    read_components<Float1>(document, sampler.input)};
    const auto read = channel.property == weights    ? read_components<Float1>
                      : channel.property == rotation ? read_components<Float4>
                                                     : read_components<Vec3f>;
    channel.values = read(document, sampler.output);
    const auto is_finite_time = [](float time) { return std::isfinite(time); };
    if (channel.times.empty() || !std::ranges::all_of(channel.times, is_finite_time) ||
        !std::ranges::is_sorted(channel.times))
      throw fault("has no times, or times that are not in rising order");
    const size_t count = channel.times.size() * (channel.interpolation == cubic_spline ? 3 : 1);
    channel.width = channel.property == weights ? channel.values.size() / count : channel.property == rotation ? 4 : 3;
    if (channel.values.size() != count * channel.width) throw fault("does not have a value for each time");
    channels_.push_back(std::move(channel));
  }
}

std::vector<double> Animation::Channel::at(double time) const {
  // A spline's keyframe is a tangent that leads in, the value, and a tangent that leads out.
  const bool is_spline = interpolation == Interpolation::cubic_spline;
  const auto value = [&](size_t key) { return values.data() + (is_spline ? 3 * key + 1 : key) * width; };
  // In floats, as the times are, so that a frame which falls on a keyframe does not just miss it.
  const auto next = size_t(std::upper_bound(times.begin(), times.end(), float(time)) - times.begin());
  const float* from = value(std::max<size_t>(next, 1) - 1);
  std::vector<double> result(from, from + width);
  if (next == 0 || next == times.size() || interpolation == Interpolation::step) return result;

  const float* to = value(next);
  const double span = double(times[next]) - times[next - 1], t = (time - times[next - 1]) / span;
  std::array<double, 2> shares{1 - t, t};
  if (is_spline)
    shares = {1 - t * t * (3 - 2 * t), t * t * (3 - 2 * t)};
  else if (property == Property::rotation)
    shares = slerp_weights(from, to, t);
  for (size_t i = 0; i < width; i++) {
    result[i] = shares[0] * from[i] + shares[1] * to[i];
    if (is_spline) result[i] += span * t * (1 - t) * ((1 - t) * (from + width)[i] - t * (to - width)[i]);
  }
  return result;
}

double Animation::duration() const {
  double last = 0;
  for (const Channel& channel : channels_) last = std::max<double>(last, channel.times.back());
  return last;
}

Pose Animation::pose_at(double time, Pose pose) const {
  for (const Channel& channel : channels_) {
    NodePose& node = pose[channel.node];
    const std::vector<double> value = channel.at(time);
    if (channel.property == Property::weights) {
      node.weights = value;
      continue;
    }
    node.matrix.reset();
    if (channel.property == Property::rotation)
      std::ranges::copy(value, node.rotation.begin());
    else
      (channel.property == Property::scale ? node.scale : node.translation) = Vec3{value[0], value[1], value[2]};
  }
  return pose;
}

}  // namespace raykiln::gltf
