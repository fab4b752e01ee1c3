// How the rows of a particle file become a figure.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/color.h"

namespace raykiln {

template <class Value>
struct PerType {
  std::optional<Value> all;
  std::vector<std::pair<std::string, Value>> types;  // these win over `all`, and later ones over earlier
};

// A test of a column, as in z<12.
struct Comparison {
  std::string column;
  bool less = false, equal = false, greater = false;  // the outcomes that pass
  std::vector<std::string> values;                    // several only for = and !=

  bool is_ordering() const { return less != greater; }
};

// What a selection may call a group of atoms.
enum class AtomGroup {
  all,
  protein,
  nucleic,
  water,
  ion,
  ligand,
  backbone,
  sidechain,
  hydrogen,
  metal,
  helix,
  sheet,
  coil
};

// An expression, as in "protein and not within 5 of ligand".
struct Selection {
  enum Kind { group, comparison, all_of, any_of, negation, within, same_residue, same_molecule };

  Kind kind = group;
  std::vector<Selection> parts;
  AtomGroup atoms = AtomGroup::all;
  // Any kind has it if its whole text can be read so, since a file's names may hold words such as "and".
  std::optional<Comparison> test;
  double distance = 0;
};

enum class Style { spheres, space_filling, ball_and_stick, sticks, cartoon, surface, polyhedra, arrows };

struct StyledPart {
  Style style = Style::spheres;
  std::optional<Selection> selection;  // each style has a default
};

// What is added to a file as it is read.
struct ParticleNaming {
  std::filesystem::path topology;
  std::map<std::string, std::string> elements;  // by type

  auto operator<=>(const ParticleNaming&) const = default;  // NOLINT(modernize-use-nullptr): it means the 0 in <=>
};

// Where in a periodic cell the atoms are put. By default they stay, except that styles with bonds join cut molecules.
enum class Wrapping { off, atoms, molecules };

struct ParticleSettings {
  // In these three, the name of a style that is in use may stand in place of a type.
  PerType<double> radius, opacity;
  PerType<Color> color;
  std::optional<double> radius_scale;
  std::optional<std::string> color_by, colormap;
  std::optional<Style> colored_style;  // the only one that color_by is for
  std::optional<std::array<double, 2>> color_range;
  std::vector<Selection> select;
  std::optional<bool> box;

  ParticleNaming naming;
  std::vector<StyledPart> styles;
  std::optional<double> bond_length, bond_radius;
  std::optional<std::string> arrows;
  std::optional<double> arrow_scale;

  std::optional<Vector3<int32_t>> replicate;
  std::optional<bool> fill_cell, unwrap;
  std::optional<Wrapping> wrap;
  std::optional<Selection> center;
};

}  // namespace raykiln
