// The part of chemfiles' C interface that is used. Its builds on PyPI have no headers.
#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>

#include "core/os/shared_library.h"

namespace raykiln {

// Its objects are all opaque, and a status of 0 is success.
// clang-format off
#define CHEMFILES_FUNCTIONS(FUNCTION)                                               \
  FUNCTION(const char*, last_error, ())                                             \
  FUNCTION(int, set_warning_callback, (void (*)(const char*)))                      \
  FUNCTION(void, free, (const void*))                                               \
  FUNCTION(void*, trajectory_with_format, (const char*, char, const char*))         \
  FUNCTION(int, trajectory_nsteps, (void*, uint64_t*))                              \
  FUNCTION(int, trajectory_read_step, (void*, uint64_t, void*))                     \
  FUNCTION(void*, frame, ())                                                        \
  FUNCTION(int, frame_positions, (void*, std::array<double, 3>**, uint64_t*))       \
  FUNCTION(int, frame_has_velocities, (void*, bool*))                               \
  FUNCTION(int, frame_velocities, (void*, std::array<double, 3>**, uint64_t*))      \
  FUNCTION(void*, frame_get_property, (void*, const char*))                         \
  FUNCTION(int, property_get_bool, (void*, bool*))                                  \
  FUNCTION(int, property_get_double, (void*, double*))                              \
  FUNCTION(int, property_get_string, (void*, char*, uint64_t))                      \
  FUNCTION(void*, cell_from_frame, (void*))                                         \
  FUNCTION(int, cell_matrix, (void*, std::array<double, 3>*))                       \
  FUNCTION(void*, atom_from_frame, (void*, uint64_t))                               \
  FUNCTION(int, atom_name, (void*, char*, uint64_t))                                \
  FUNCTION(int, atom_type, (void*, char*, uint64_t))                                \
  FUNCTION(int, atom_mass, (void*, double*))                                        \
  FUNCTION(int, atom_charge, (void*, double*))                                      \
  FUNCTION(void*, topology_from_frame, (void*))                                     \
  FUNCTION(int, topology_bonds_count, (void*, uint64_t*))                           \
  FUNCTION(int, topology_bonds, (void*, std::array<uint64_t, 2>*, uint64_t))        \
  FUNCTION(int, topology_bond_orders, (void*, int*, uint64_t))                      \
  FUNCTION(int, topology_residues_count, (void*, uint64_t*))                        \
  FUNCTION(void*, residue_from_topology, (void*, uint64_t))                         \
  FUNCTION(int, residue_atoms_count, (void*, uint64_t*))                            \
  FUNCTION(int, residue_atoms, (void*, uint64_t*, uint64_t))                        \
  FUNCTION(int, residue_id, (void*, int64_t*))                                      \
  FUNCTION(int, residue_name, (void*, char*, uint64_t))                             \
  FUNCTION(void*, residue_get_property, (void*, const char*))
// clang-format on

struct ChemfilesLibrary {
  explicit ChemfilesLibrary(const std::filesystem::path& path) {
    SharedLibrary library(path);
#define BIND(Result, name, parameters) library.bind(name, "chfl_" #name);
    CHEMFILES_FUNCTIONS(BIND)
#undef BIND
    if (!library)
      throw std::runtime_error(
          "its format needs the chemfiles library, which tools/run sets up. Or else run \"pip install chemfiles\", and "
          "set RAYKILN_CHEMFILES to its libchemfiles.so (" +
          library.failure() + ")");
  }

#define DECLARE(Result, name, parameters) Result(*name) parameters = nullptr;  // NOLINT(bugprone-macro-parentheses)
  CHEMFILES_FUNCTIONS(DECLARE)
#undef DECLARE
};

}  // namespace raykiln
