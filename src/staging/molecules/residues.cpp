#include "staging/molecules/residues.h"

#include "core/text.h"
#include "staging/molecules/atom_elements.h"

namespace raykiln {
namespace {

bool is_listed(std::string_view word, std::string_view list) {
  return !word.empty() && list.find(concat(' ', word, ' ')) != std::string_view::npos;
}

// Old files write * for the prime.
std::string modern_name(std::string_view name) { return replace_all(std::string(name), "*", "'"); }

constexpr std::string_view amino_acids =
    " ALA ARG ASN ASP CYS GLN GLU GLY HIS ILE LEU LYS MET PHE PRO SER THR TRP TYR VAL MSE SEC PYL UNK ACE NME NH2 HSD "
    "HSE HSP HID HIE HIP CYX CYM ASH GLH LYN ";
constexpr std::string_view water_names = " HOH WAT H2O DOD SOL TIP TIP3 TIP4 TIP5 SPC SPCE T3P T4P T5P W ";

// Force fields add a 5 or a 3 at a strand's ends.
bool is_nucleotide_name(std::string_view name) {
  if (name.size() > 1 && (name.back() == '5' || name.back() == '3')) name.remove_suffix(1);
  return is_listed(name, " A C G U T I DA DC DG DT DU DI RA RC RG RU ADE CYT GUA THY URA ");
}

Residue::Kind kind_by_name(std::string_view name) {
  return is_listed(name, amino_acids)   ? Residue::protein
         : is_listed(name, water_names) ? Residue::water
         : is_nucleotide_name(name)     ? Residue::nucleic
                                        : Residue::other;
}

struct Composition {
  uint32_t atoms = 0, oxygens = 0, hydrogens = 0;

  void add(gemmi::Element element) {
    atoms += uint32_t(element != gemmi::El::X), oxygens += uint32_t(element == gemmi::El::O),
        hydrogens += uint32_t(element.is_hydrogen());
  }
  Residue::Kind kind() const {
    if (atoms == 3 && oxygens == 1 && hydrogens == 2) return Residue::water;
    return atoms == 0 ? Residue::other : atoms == 1 ? Residue::ion : Residue::ligand;
  }
};

// Beyond Residue's parts: a purine has N9, and pairs by N1 where a pyrimidine does by N3.
enum BasePart { n1 = Residue::part_count, n3, n9, no_part };

int part_named(std::string_view name) {
  constexpr std::pair<std::string_view, int> parts[] = {{"CA", Residue::trace},
                                                        {"C4'", Residue::trace},
                                                        {"N", Residue::nitrogen},
                                                        {"C", Residue::carbon},
                                                        {"O", Residue::oxygen},
                                                        {"OT1", Residue::oxygen},
                                                        {"OC1", Residue::oxygen},
                                                        {"O3'", Residue::oxygen},
                                                        {"P", Residue::phosphorus},
                                                        {"C1'", Residue::sugar},
                                                        {"N1", n1},
                                                        {"N3", n3},
                                                        {"N9", n9}};
  const auto* found = std::ranges::find(parts, modern_name(name), &std::pair<std::string_view, int>::first);
  return found == std::end(parts) ? no_part : found->second;
}

// A trace of alpha carbons alone has nothing nearer to go by.
bool is_joined(const ParticleFrame& frame, const Residue& before, const Residue& after, Residue::Kind kind) {
  const auto is_within = [&](Residue::Part from, Residue::Part to, float distance) {
    return before.has(from) && after.has(to) &&
           length(frame.positions[before.parts[from]] - frame.positions[after.parts[to]]) < distance;
  };
  if (kind == Residue::nucleic) return is_within(Residue::oxygen, Residue::phosphorus, 2.5F);
  if (before.has(Residue::carbon) && after.has(Residue::nitrogen))
    return is_within(Residue::carbon, Residue::nitrogen, 2.5F);
  return is_within(Residue::trace, Residue::trace, 4.3F);
}

// A modified residue belongs to the polymer that it is joined to.
void join_polymers(const ParticleFrame& frame, std::vector<Residue>& residues) {
  for (size_t i = 1; i < residues.size(); i++) {
    Residue &before = residues[i - 1], &after = residues[i];
    if (!before.has(Residue::trace) || !after.has(Residue::trace)) continue;
    const Residue::Kind kind = after.has(Residue::sugar) ? Residue::nucleic : Residue::protein;
    const auto may_be = [&](const Residue& residue) { return residue.kind == kind || residue.kind == Residue::ligand; };
    after.follows = may_be(before) && may_be(after) && is_joined(frame, before, after, kind);
    if (after.follows) before.kind = after.kind = kind;
  }
}

}  // namespace

std::vector<uint32_t> residue_starts(const ParticleFrame& frame) {
  std::vector<const Column*> keys;
  for (const char* name : {"resid", "resname", "chain", "icode"})
    if (const Column* column = find_column(frame, name)) keys.push_back(column);
  const auto changes_at = [](const Column& key, size_t i) {
    if (!key.is_numeric()) return key.indices[i] != key.indices[i - 1];
    return key.numbers[i] != key.numbers[i - 1] && !(std::isnan(key.numbers[i]) && std::isnan(key.numbers[i - 1]));
  };
  std::vector<uint32_t> starts;
  for (uint32_t i = 0; i < frame.positions.size(); i++)
    if (i == 0 || std::ranges::any_of(keys, [&](const Column* key) { return changes_at(*key, i); }))
      starts.push_back(i);
  starts.push_back(uint32_t(frame.positions.size()));
  return starts;
}

Residues named_residues(const ParticleFrame& frame) {
  const AtomElements elements(frame);
  const CategoryLookup<Residue::Kind> kinds(*find_column(frame, "resname"), kind_by_name);
  std::optional<CategoryLookup<int>> parts;
  if (const Column* names = find_column(frame, "name")) parts.emplace(*names, part_named);
  const std::vector<uint32_t> starts = residue_starts(frame);
  Residues residues{std::vector<Residue>(starts.size() - 1), std::vector<uint32_t>(frame.positions.size())};
  for (uint32_t number = 0; number < residues.list.size(); number++) {
    Composition composition;
    std::array<uint32_t, no_part + 1> atoms;
    atoms.fill(missing_atom);
    // Backward, so that the first of alternate locations counts.
    for (uint32_t atom = starts[number + 1]; atom-- > starts[number];) {
      residues.of_atoms[atom] = number, composition.add(elements[atom]);
      if (parts && !elements[atom].is_metal()) atoms[(*parts)[atom]] = atom;
    }
    Residue& residue = residues.list[number];
    std::copy_n(atoms.begin(), Residue::part_count, residue.parts.begin());
    residue.parts[Residue::base] = atoms[atoms[n9] != missing_atom ? n1 : n3];
    residue.kind = kinds[starts[number]];
    // Iodide is named I, and tungsten W.
    const bool is_misnamed = (residue.kind == Residue::nucleic && !residue.has(Residue::trace)) ||
                             (residue.kind == Residue::water && elements[starts[number]].is_metal());
    if (residue.kind == Residue::other || is_misnamed) residue.kind = composition.kind();
  }
  join_polymers(frame, residues.list);
  return residues;
}

Residues molecules_as_residues(const ParticleFrame& frame, const Molecules& molecules) {
  const AtomElements elements(frame);
  std::vector<Composition> compositions(molecules.endless.size());
  for (size_t atom = 0; atom < frame.positions.size(); atom++)
    compositions[molecules.of_atoms[atom]].add(elements[atom]);
  Residues residues{std::vector<Residue>(compositions.size()), molecules.of_atoms};
  for (size_t i = 0; i < compositions.size(); i++)
    if (molecules.endless[i] == Shift{}) residues.list[i].kind = compositions[i].kind();
  return residues;
}

bool is_backbone_name(std::string_view name, Residue::Kind kind) {
  if (kind == Residue::protein) return is_listed(name, " N CA C O OXT OT1 OT2 OC1 OC2 H HN HA H1 H2 H3 HA1 HA2 HA3 ");
  return kind == Residue::nucleic &&
         (modern_name(name).find('\'') != std::string::npos || is_listed(name, " P OP1 OP2 OP3 O1P O2P "));
}

}  // namespace raykiln
