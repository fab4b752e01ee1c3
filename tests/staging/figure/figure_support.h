// Small molecules, and questions about what is drawn of them.
#pragma once

#include "core/os/files.h"
#include "formats/particles/reader_support.h"
#include "formats/sequence_support.h"
#include "support/catch.h"

namespace raykiln::test {

inline std::string atoms_in_cube(double side, std::string_view rows) {
  return xyz_frame("species:S:1:pos:R:3", rows, concat("Lattice=\"", side, " 0 0 0 ", side, " 0 0 0 ", side, '"'));
}

inline const std::string water_molecule = xyz_frame("species:S:1:pos:R:3", "O 0 0 0\nH 0.96 0 0\nH -0.24 0.93 0\n");
inline const std::string rock_salt =
    "salt\n5.64\n1 0 0\n0 1 0\n0 0 1\nNa Cl\n4 4\nDirect\n0 0 0\n.5 .5 0\n.5 0 .5\n0 .5 .5\n.5 0 0\n0 .5 0\n0 0 .5\n.5 "
    ".5 .5\n";

// Alpha carbons on an ideal helix along z.
inline std::string helix_of_carbons(int residues) {
  std::string text;
  for (int i = 0; i < residues; i++)
    text +=
        pdb_atom("ATOM", " CA ", "ALA", {2.3 * std::cos(radians(100 * i)), 2.3 * std::sin(radians(100 * i)), 1.5 * i})
            .replace(22, 4, concat(1000 + i));
  return text;
}

inline Vec3 center_of(const ParticleSet& set, size_t i) { return set.origin + set.exact_center(i); }

// Positive for a closed mesh that faces outward.
inline double enclosed_volume(const Mesh& mesh, Vec3 from = {}) {
  double volume = 0;
  const auto corner = [&](uint32_t i) { return mesh.positions[i].as<double>() - from; };
  for (const auto& [a, b, c] : mesh.triangles) volume += dot(corner(a), cross(corner(b), corner(c))) / 6;
  return volume;
}

// Only a closed mesh encloses the same volume from any point.
inline bool is_closed(const Mesh& mesh) {
  return !mesh.triangles.empty() &&
         enclosed_volume(mesh, {300, -200, 100}) == Approx(enclosed_volume(mesh)).epsilon(1e-3);
}

}  // namespace raykiln::test
