#include "formats/assimp/assimp.h"

#include "core/os/child_program.h"
#include "core/os/folders.h"
#include "formats/gltf/gltf.h"
#include "formats/input.h"
#include "formats/text/text_encoding.h"

namespace raykiln {
namespace {

constexpr std::array assimp_extensions{"fbx", "3mf", "dae", "3ds"};  // by AssimpFormat

// The program answers with a size, and then a GLB file or else a message.
std::string converted_to_glb(AssimpFormat format, const std::filesystem::path& path) {
  const std::string name = path.string();
  const auto helper = find_helper("raykiln-assimp");
  if (!helper)
    throw input_error(name,
                      ": this raykiln was built without assimp, or has lost libexec/raykiln/raykiln-assimp; install "
                      "libassimp-dev and lib3mf-dev, and build with -DRAYKILN_WITH_ASSIMP=ON");
  std::string file = read_input(path);
  if (format == AssimpFormat::collada) file = narrowed(std::move(file));
  ChildProgram program(*helper, {assimp_extensions[size_t(format)], concat(file.size())});
  uint32_t size = 0;
  const bool has_answer =
      program.write(std::as_bytes(std::span(file))) && program.read(std::as_writable_bytes(std::span(&size, 1)));
  file.assign(size, '\0');
  if (!has_answer || !program.read(std::as_writable_bytes(std::span(file))))
    throw input_error(name, ": it is damaged or too large: the library broke down, or ran out of time or memory");
  if (!file.starts_with("glTF")) throw input_error(name, ": ", printable_utf8(file));
  return file;
}

}  // namespace

std::unique_ptr<Model> open_with_assimp(AssimpFormat format, const std::filesystem::path& path,
                                        const Playback& playback, const ReadContext& context) {
  return open_as_gltf(path, converted_to_glb(format, path), format == AssimpFormat::three_mf ? UpAxis::z : UpAxis::y,
                      playback, context);
}

bool looks_like_fbx(const FileHead& head) {
  return head.bytes.starts_with("Kaydara FBX Binary") || head.first_row().starts_with("; FBX ");
}
bool looks_like_3mf(const FileHead& head) {
  return head.bytes.starts_with("PK\3\4") && has_extension_among(head.path, ".3mf");
}
bool looks_like_collada(const FileHead& head) { return head.bytes.find("<COLLADA") != std::string::npos; }

}  // namespace raykiln
