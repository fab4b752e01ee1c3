// The formats that assimp and lib3mf read. The program of converter/main.cpp turns them into glTF.
#pragma once

#include <memory>

#include "formats/file_head.h"
#include "formats/model.h"
#include "formats/read_context.h"

namespace raykiln {

enum class AssimpFormat { fbx, three_mf, collada, three_ds };

std::unique_ptr<Model> open_with_assimp(AssimpFormat format, const std::filesystem::path& path,
                                        const Playback& playback, const ReadContext& context);

template <AssimpFormat format>
std::unique_ptr<Model> open_assimp(const std::filesystem::path& path, const Playback& playback,
                                   const ReadContext& context) {
  return open_with_assimp(format, path, playback, context);
}

bool looks_like_fbx(const FileHead& head);
bool looks_like_3mf(const FileHead& head);
bool looks_like_collada(const FileHead& head);

}  // namespace raykiln
