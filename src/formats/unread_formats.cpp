#include "formats/unread_formats.h"

#include <algorithm>

#include "core/error.h"
#include "formats/input.h"

namespace raykiln {
namespace {

using namespace std::string_view_literals;

struct UnreadFormat {
  std::string_view description;  // as in "it is an FBX model"
  std::string_view advice;
  std::string_view extensions;  // in lower case, between blanks
  std::string_view magic;       // bytes that tell it whatever its name
  size_t magic_offset = 0;
  std::string_view hints;  // extensions, and beginnings of names, that files which are read may have too
};

constexpr std::string_view to_gltf = "convert it to glTF, as Blender can";
constexpr std::string_view from_cad = "export a mesh as glTF, OBJ or STL, as FreeCAD can";
constexpr std::string_view to_ply = "convert it to PLY, as CloudCompare, MeshLab and ParaView can";
constexpr std::string_view to_atoms = "convert it to extended XYZ or PDB, as Open Babel and ASE can";
constexpr std::string_view to_frames = "convert it with its topology to XYZ or PDB, as MDAnalysis and VMD can";
constexpr std::string_view to_texture = "an image can only be a model's texture";
constexpr std::string_view to_map = "to light a model with it, give it to --env";
constexpr std::string_view unpack = "unpack it first; only gzip is read as it is";

constexpr UnreadFormat unread_formats[] = {
    {"an FBX model", to_gltf, ".fbx", "Kaydara FBX Binary"},
    {"an FBX model", to_gltf, "", "; FBX "},
    {"a 3MF model", "export it as STL, OBJ or glTF, as slicers can", ".3mf"},
    {"a COLLADA model", to_gltf, ".dae .zae"},
    {"a USD scene", to_gltf, ".usd .usdc .usdz", "PXR-USDC"},
    {"a USD scene", to_gltf, ".usda", "#usda 1"},
    {"a Blender file", "export it as glTF", ".blend", "BLENDER-v"},
    {"a 3DS model", to_gltf, ".3ds"},
    {"an Alembic scene", to_gltf, ".abc", "Ogawa\xFF"},
    {"a VRML or X3D scene", to_gltf, ".wrl .vrml .x3d", "#VRML V"},
    {"a modelling program's own file", "export it as glTF", ".max .ma .mb .c4d .skp .3dm .lwo"},
    {"a bare Draco mesh", "convert it to PLY with draco_decoder", ".drc", "DRACO\2"},
    {"an OFF mesh", to_ply, ".off", "OFF\n"},
    {"a STEP model", from_cad, ".step .stp", "ISO-10303-21;"},
    {"a CAD model", from_cad, ".iges .igs .brep .fcstd .sldprt .dxf .dwg .ifc .amf"},
    {"a LAS point cloud", to_ply, ".las .laz", "LASF"},
    {"an E57 point cloud", to_ply, ".e57", "ASTM-E57"},
    {"a PCD point cloud", to_ply, ".pcd", "# .PCD v"},
    {"a VTK data set", to_ply, ".vtk .vtp .vtu .vti", "# vtk DataFile"},
    {"a DICOM image", "convert its series to NIfTI or NRRD, as dcm2niix can", ".dcm", "DICM", 128},
    {"a VASP POSCAR structure", to_atoms, ".poscar", "", 0, ".vasp poscar contcar xdatcar"},
    {"a GROMACS GRO structure", to_atoms, ".gro"},
    {"a Tripos mol2 molecule", to_atoms, ".mol2", "@<TRIPOS>"},
    {"an SDF or MOL molecule", to_atoms, ".sdf .mol"},
    {"a LAMMPS data file", "write a dump of it, or convert it to extended XYZ with ASE", "", "LAMMPS data file", 0,
     ".lmp .data"},
    {"a GROMACS XTC trajectory", to_frames, ".xtc"},
    {"a GROMACS TRR trajectory", to_frames, ".trr"},
    {"a DCD trajectory", to_frames, ".dcd", "T\0\0\0CORD"sv},
    {"a NetCDF, HDF5 or GSD file", to_frames, ".nc .ncdf .h5 .h5md .gsd", "\x89HDF\r\n"},
    {"a topology without coordinates", "convert its trajectory to XYZ or PDB", ".psf .prmtop .parm7", "", 0, ".top"},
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
  const std::string name = lower_case(head.path.filename().string());
  const auto begins_name = [&](std::string_view hint) { return !hint.empty() && name.starts_with(hint); };
  return has_extension_among(head.path, format.hints) || std::ranges::any_of(split(format.hints, ' '), begins_name);
}

}  // namespace

bool is_unread_format(const FileHead& head) {
  return std::ranges::any_of(unread_formats, [&](const UnreadFormat& format) {
    return has_its_extension(format, head) || has_its_magic(format, head);
  });
}

// The extension comes first, since it tells 3MF from any other zip archive.
void refuse_unread_format(const FileHead& head) {
  for (const auto matches : {has_its_extension, has_its_magic, is_hinted_at})
    for (const UnreadFormat& format : unread_formats)
      if (matches(format, head))
        throw input_error(head.path.string(), ": it is ", format.description, ", which raykiln does not render; ",
                          format.advice);
}

}  // namespace raykiln
