// raykiln-assimp EXTENSION SIZE: reads a model of so many bytes from standard input, and writes a size and a GLB file,
// or else a size and a message. The libraries open no file.
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <stdexcept>
#include <string>

#include "core/os/confinement.h"
#include "formats/assimp/converter/scene_converter.h"
#include "formats/assimp/converter/three_mf.h"

namespace {

class NoFiles : public Assimp::DefaultIOSystem {
  bool Exists(const char* /*name*/) const override { return false; }
  Assimp::IOStream* Open(const char* /*name*/, const char* /*mode*/) override { return nullptr; }
};

std::string converted(const std::string& extension, size_t size) {
  std::string file(size, '\0');
  if (size == 0 || std::fread(file.data(), size, 1, stdin) != 1) return "the file is empty";
  // lib3mf reads the colours, but refuses a file for any blemish.
  std::string refusal;
  try {
    if (extension == "3mf") return raykiln::glb_of_3mf(file);
  } catch (const std::runtime_error& failure) {
    refusal = failure.what();
  }
  Assimp::Importer importer;
  importer.SetIOHandler(new NoFiles);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  // assimp drops the normals of an FBX mesh that has an index for each vertex, as Blender gives a smooth one.
  importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 80);
  const unsigned steps = aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_JoinIdenticalVertices |
                         aiProcess_TransformUVCoords | aiProcess_GenUVCoords |
                         (extension == "fbx" ? aiProcess_GenSmoothNormals : 0U);
  const aiScene* scene = importer.ReadFileFromMemory(file.data(), size, steps, extension.c_str());
  if (!refusal.empty() && (scene == nullptr || scene->mNumMeshes == 0)) return refusal;
  if (scene == nullptr || scene->mRootNode == nullptr)
    return std::string("assimp cannot read it: ") + importer.GetErrorString();
  return raykiln::glb_of(*scene, extension);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const size_t size = std::strtoull(argv[2], nullptr, 10);
  std::FILE* output = raykiln::confine_process((uint64_t(2) << 30) + 100 * size, 10 + 2 * (size >> 20));
  std::string answer;
  try {
    answer = converted(argv[1], size);
  } catch (const std::exception& failure) {
    answer = std::string("it cannot be converted: ") + failure.what();
  }
  const auto length = uint32_t(answer.size());
  std::fwrite(&length, sizeof length, 1, output);
  std::fwrite(answer.data(), 1, length, output);
  return std::fclose(output) == 0 ? 0 : 1;
}
