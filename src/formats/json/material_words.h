// The words of a JSON material, which its reader and its writer share.
#pragma once

#include <initializer_list>
#include <string_view>
#include <utility>
#include <vector>

#include "scene/material_parameters.h"

namespace raykiln {

template <class Enum>
using Words = std::initializer_list<std::pair<std::string_view, Enum>>;

template <class Enum>
inline const Words<Enum> words_for = {};
template <>
inline const Words<MaterialType> words_for<MaterialType> = {
    {"diffuse", MaterialType::diffuse},       {"mirror", MaterialType::mirror},
    {"glass", MaterialType::glass},           {"pbr", MaterialType::pbr},
    {"conductor", MaterialType::conductor},   {"plastic", MaterialType::plastic},
    {"principled", MaterialType::principled}, {"mix", MaterialType::mix},
    {"invisible", MaterialType::invisible}};
template <>
inline const Words<AlphaMode> words_for<AlphaMode> = {
    {"opaque", AlphaMode::opaque}, {"mask", AlphaMode::mask}, {"blend", AlphaMode::blend}};
template <>
inline const Words<Side> words_for<Side> = {{"both", Side::both}, {"front", Side::front}, {"back", Side::back}};
template <>
inline const Words<Microfacets> words_for<Microfacets> = {{"ggx", Microfacets::ggx},
                                                          {"beckmann", Microfacets::beckmann}};
template <>
inline const Words<Visibility> words_for<Visibility> = {
    {"seen", Visibility::seen}, {"hidden", Visibility::hidden}, {"catcher", Visibility::catcher}};
template <>
inline const Words<Wrap> words_for<Wrap> = {{"repeat", Wrap::repeat}, {"clamp", Wrap::clamp}, {"mirror", Wrap::mirror}};
template <>
inline const Words<Channel> words_for<Channel> = {{"own", Channel::own},     {"red", Channel::red},
                                                  {"green", Channel::green}, {"blue", Channel::blue},
                                                  {"alpha", Channel::alpha}, {"luminance", Channel::luminance},
                                                  {"mean", Channel::mean}};

template <class Enum>
std::string_view word_for(Enum value) {
  return std::ranges::find(words_for<Enum>, value, &std::pair<std::string_view, Enum>::second)->first;
}

// What a type is where it has no other key. The colour of a medium shows best under a white surface.
Material default_of_type(MaterialType type, bool has_medium = false);

bool is_key_of(const MaterialParameter& parameter, MaterialType type);

// The keys of its `textures`.
std::vector<std::string_view> texture_keys(MaterialType type);

// A parameter with a texture is 1 unless it is given, so that the texture shows as it is.
bool has_texture_for(const Material& material, const MaterialParameter& parameter);

// These read an image's alpha, which a plain grey mask lacks. There they take its brightness unless told otherwise.
bool falls_back_on_luminance(TextureSlot slot);

}  // namespace raykiln
