#include "formats/unread_formats.h"

#include <algorithm>

#include "core/error.h"
#include "formats/input.h"

namespace raykiln {
namespace {

struct UnreadFormat {
  std::string_view description;  // as in "it is a STEP model"
  std::string_view advice;
  std::string_view extensions;  // in lower case, between blanks
  std::string_view magic;       // bytes that tell it whatever its name
  size_t magic_offset = 0;
  std::string_view hints;  // extensions that readable files may have too, so they count only once no reader fits
};

constexpr std::string_view to_gltf = "convert it to glTF, as Blender can";
constexpr std::string_view from_cad = "export a mesh as glTF, OBJ or STL, as FreeCAD can";
constexpr std::string_view to_ply = "convert it to PLY, as CloudCompare, MeshLab and ParaView can";
constexpr std::string_view to_frames = "convert it with its topology to XYZ or PDB, as MDAnalysis and VMD can";
constexpr std::string_view to_texture = "an image can only be a model's texture";
constexpr std::string_view to_map = "to light a model with it, give it to --env";
constexpr std::string_view unpack = "unpack it first; only gzip is read as it is";

constexpr UnreadFormat unread_formats[] = {
    {"a zipped COLLADA model", unpack, ".zae"},
    {"a USD scene", to_gltf, ".usd .usdc .usdz", "PXR-USDC"},
    {"a USD scene", to_gltf, ".usda", "#usda 1"},
    {"a Blender file", "export it as glTF", ".blend", "BLENDER-v"},
    {"an Alembic scene", to_gltf, ".abc", "Ogawa\xFF"},
    {"a VRML or X3D scene", to_gltf, ".wrl .vrml .x3d", "#VRML V"},
    {"a modelling program's own file", "export it as glTF", ".max .ma .mb .c4d .skp .3dm .lwo"},
    {"a bare Draco mesh", "convert it to PLY with draco_decoder", ".drc", "DRACO\2"},
    {"a STEP model", from_cad, ".step .stp", "ISO-10303-21;"},
    {"a CAD model", from_cad, ".iges .igs .brep .fcstd .sldprt .dxf .dwg .ifc .amf"},
    {"a LAS point cloud", to_ply, ".las .laz", "LASF"},
    {"an E57 point cloud", to_ply, ".e57", "ASTM-E57"},
    {"a PCD point cloud", to_ply, ".pcd", "# .PCD v"},
    {"a VTK data set", to_ply, ".vtk .vtp .vtu .vti", "# vtk DataFile"},
    {"a DICOM image", "convert its series to NIfTI or NRRD, as dcm2niix can", ".dcm", "DICM", 128},
    {"an HDF5 or GSD file", to_frames, ".h5 .h5md .gsd", "\x89HDF\r\n"},
    {"a GROMACS run input", "write a GRO or PDB file of it with gmx editconf", ".tpr"},
    {"a force field's topology", "write a PDB file of it, as ambpdb and gmx editconf can", ".prmtop .parm7", "", 0,
     ".top"},
    {"an MTL material library", "give the OBJ file that uses it", ".mtl"},
    {"a PNG image", to_texture, ".png", "\x89PNG"},
    {"a JPEG image", to_texture, ".jpg .jpeg", "\xFF\xD8\xFF"},
    {"an image", to_texture, ".webp .tga .bmp .gif .tif .tiff .ppm .pfm .ktx2 .dds"},
    {"an OpenEXR image", to_map, ".exr", "\x76\x2F\x31\x01"},
    {"a Radiance image", to_map, ".hdr", "#?RADIANCE"},
    {"a zip archive", unpack, ".zip", "PK\3\4"},
    {"a tar archive", unpack, ".tar .tgz"},
    {"a 7z or RAR archive", unpack, ".7z .rar", "7z\xBC\xAF"},
    {"a bzip2 stream", unpack, ".bz2", "BZh91AY"},
    {"an xz stream", unpack, ".xz", "\xFD\x37zXZ"},
    {"a Zstandard stream", unpack, ".zst", "\x28\xB5\x2F\xFD"},
    {"a Git LFS pointer", "fetch the file itself with git lfs pull", "", "version https://git-lfs"},
    {"a web page", "download the file itself", ".html .htm", "<!DOCTYPE html"},
};

bool has_its_extension(const UnreadFormat& format, const FileHead& head) {
  return !head.bytes.empty() && has_extension_among(head.path, format.extensions);
}

bool has_its_magic(const UnreadFormat& format, const FileHead& head) {
  const std::string_view bytes = head.bytes;
  return !format.magic.empty() && bytes.substr(std::min(format.magic_offset, bytes.size())).starts_with(format.magic);
}

bool is_hinted_at(const UnreadFormat& format, const FileHead& head) {
  return has_extension_among(head.path, format.hints);
}

}  // namespace

bool is_unread_format(const FileHead& head) {
  return std::ranges::any_of(unread_formats, [&](const UnreadFormat& format) {
    return has_its_extension(format, head) || has_its_magic(format, head);
  });
}

// The extension comes first, since it tells USDZ from any other zip archive.
void refuse_unread_format(const FileHead& head) {
  for (const auto matches : {has_its_extension, has_its_magic, is_hinted_at})
    for (const UnreadFormat& format : unread_formats)
      if (matches(format, head))
        throw input_error(head.path.string(), ": it is ", format.description, ", which raykiln does not render; ",
                          format.advice);
}

}  // namespace raykiln
