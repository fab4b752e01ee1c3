#include "formats/particles/atom_names.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/text.h"
#include "formats/particles/element_symbols.h"

namespace raykiln {
namespace {

// Lists are in lower case, with a blank on both sides of each word.
constexpr std::string_view amino_acids =
    " ala arg asn asp cys gln glu gly his ile leu lys met phe pro ser thr trp tyr val"
    " hsd hse hsp hid hie hip hisa hisb hisd hise hish cyx cym cys2 ash glh lyn lsn aspp glup ace nme ";
// Symbols that are also common names of carbon, hydrogen, nitrogen, oxygen, phosphorus or sulphur atoms.
constexpr std::string_view organic_names = " ca cd ce cf cm cn he hf hg ho hs nb nd ne nh no np og os pa pb po sg ";
// Symbols that nobody uses so, however they are aligned.
constexpr std::string_view sure_symbols = " al br cl cu fe li mg mn ni se si zn ";

bool is_among(std::string_view word, std::string_view list) {
  return list.find(' ' + std::string(word) + ' ') != std::string_view::npos;
}

bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
bool is_small_letter(char c) { return c >= 'a' && c <= 'z'; }
bool starts_organic(std::string_view stem) { return stem.find_first_of("hcnops") == 0; }

std::string stem_of_name(std::string_view name) { return lower_case(letters_of(name)); }

// What the names within one kind of residue say together. A file without residues counts as one residue.
class ResidueEvidence {
 public:
  void add(const AtomName& atom) {
    const std::string stem = stem_of_name(atom.name);
    const bool is_symbol = atomic_number(stem).has_value();
    const bool is_solvent = is_among(stem, " ow hw oh om sod pot cla cal ces ");
    has_organic_name_ |= stem.size() <= 3 && starts_organic(stem) && !is_symbol && !is_solvent && !is_title(atom.name);
    is_left_justified_ |= !atom.is_indented && atom.name.size() < 4 && atom.name.starts_with(letters_of(atom.name)) &&
                          starts_organic(stem) && (stem.size() == 1 || !atomic_number(stem.substr(0, 2)));
    const std::string_view letters = letters_of(atom.name);
    has_false_title_ |= letters.size() == 2 && is_capital(letters[0]) && is_small_letter(letters[1]) && !is_symbol;
    stems_.insert(stem);
    backbone_ |= atom.name == "N" ? 1 : atom.name == "CA" ? 2 : atom.name == "C" ? 4 : atom.name == "O" ? 8 : 0;
  }

  // As in Cl1 and SrA: the letter case itself spells the symbol.
  static bool is_title(std::string_view name) {
    const std::string_view letters = letters_of(name);
    return letters.size() >= 2 && is_capital(letters[0]) && is_small_letter(letters[1]) &&
           (letters.size() == 2 || is_capital(letters[2])) && atomic_number(letters.substr(0, 2));
  }

  bool has(const std::string& stem) const { return stems_.contains(stem); }
  bool is_organic() const { return has_organic_name_ || backbone_ == 15; }
  // Beside Ch1, Ca2 is only another carbon.
  bool case_tells() const { return !has_false_title_; }
  bool is_left_justified() const { return is_left_justified_; }

 private:
  std::set<std::string> stems_;
  bool has_organic_name_ = false, is_left_justified_ = false, has_false_title_ = false;
  int backbone_ = 0;  // a bit each for N, CA, C and O
};

// An ion is named like its residue, or carries its charge, or has one of CHARMM's names.
std::string_view element_of_ion(const AtomName& atom, const std::string& stem, const ResidueEvidence& evidence) {
  constexpr std::pair<std::string_view, std::string_view> charmm_ions[] = {{"lit", "Li"}, {"sod", "Na"}, {"pot", "K"},
                                                                           {"rub", "Rb"}, {"ces", "Cs"}, {"cal", "Ca"},
                                                                           {"bar", "Ba"}, {"cla", "Cl"}};
  const std::string residue = stem_of_name(atom.residue);
  const bool is_alone = residue == stem || residue == "ion";
  // A ligand's carbons may run CAA, CAB and on through CAK to CAL.
  const bool may_be_ion = is_alone || (atom.residue.empty() && !evidence.has("cak"));
  for (const auto& [name, symbol] : charmm_ions)
    if ((stem == name && may_be_ion) || (residue == name && stem == lower_case(symbol))) return symbol;
  const bool is_charged = atom.name.ends_with('+') || atom.name.ends_with('-');
  return (is_alone || is_charged) && stem != "nh" ? symbol_spelt(stem) : "";
}

// For a name whose first two letters are a symbol: whether they are meant so.
bool means_two_letters(const AtomName& atom, const std::string& stem, const ResidueEvidence& evidence,
                       bool file_is_aligned) {
  const std::string pair = stem.substr(0, 2);
  if (is_among(lower_case(atom.residue), amino_acids)) return false;
  if (stem == "ho" && evidence.has("oh")) return false;  // the two atoms of a hydroxyl
  if (lower_case(atom.name) == "po4") return false;      // the phosphate of a coarse lipid
  if (ResidueEvidence::is_title(atom.name) && (evidence.case_tells() || atom.residue.empty())) return true;
  if (stem.size() == 2 ? is_among(pair, sure_symbols) : stem.size() == 3 && is_among(pair, " br cl fe ")) return true;
  if (atom.is_indented || !atom.name.starts_with(letters_of(atom.name))) return false;
  // A name of four characters has no room to be indented.
  const bool is_long_and_organic = atom.name.size() == 4 && starts_organic(stem);
  if (file_is_aligned && !evidence.is_left_justified() && !is_long_and_organic) return true;
  if (stem.size() > 2) return false;
  if (stem == "na") return !evidence.has("nb");  // the nitrogens of a haem
  if (stem[0] == 'h' && atom.name.size() == 4 && !atom.residue.empty()) return false;
  return !(evidence.is_organic() && is_among(stem, organic_names));
}

std::string_view element_of_name(const AtomName& atom, const ResidueEvidence& evidence, bool file_is_aligned) {
  const std::string stem = stem_of_name(atom.name);
  if (stem.empty() || parse_number(atom.name)) return element_of_symbol(atom.name);
  if (const std::string_view ion = element_of_ion(atom, stem, evidence); !ion.empty()) return ion;
  if (stem == "om" && evidence.has("oh")) return "";  // the fourth site of CHARMM's water
  if (stem.size() >= 2 && atomic_number(stem.substr(0, 2)) && means_two_letters(atom, stem, evidence, file_is_aligned))
    return symbol_spelt(stem.substr(0, 2));
  // Outside a residue, a longer word may name anything, such as a bead.
  const bool names_an_atom =
      stem.size() == 1 || !atom.residue.empty() || atom.is_indented || (stem.size() <= 3 && starts_organic(stem));
  return names_an_atom && !is_among(stem, " du dum ") ? symbol_spelt(stem.substr(0, 1)) : "";
}

}  // namespace

std::vector<std::string_view> elements_of_names(const std::vector<AtomName>& atoms) {
  std::map<std::string_view, ResidueEvidence> residues;
  for (const AtomName& atom : atoms) residues[atom.residue].add(atom);
  const bool is_aligned = std::ranges::any_of(atoms, &AtomName::is_indented);
  std::vector<std::string_view> symbols;
  symbols.reserve(atoms.size());
  for (const AtomName& atom : atoms) symbols.push_back(element_of_name(atom, residues[atom.residue], is_aligned));
  return symbols;
}

std::vector<std::string_view> elements_of_symbols(const std::vector<std::string>& fields) {
  std::vector<std::string_view> symbols;
  for (const std::string& field : fields) {
    const std::string_view symbol = element_of_symbol(field);
    symbols.push_back(symbol.empty() ? element_of_name({field}, {}, false) : symbol);
  }
  return symbols;
}

std::string_view letters_of(std::string_view name) {
  const auto is_alphabetic = [](char c) { return is_capital(c) || is_small_letter(c); };
  name.remove_prefix(std::ranges::find_if(name, is_alphabetic) - name.begin());
  return name.substr(0, std::ranges::find_if_not(name, is_alphabetic) - name.begin());
}

bool is_virtual_site(std::string_view name) {
  const std::string stem = stem_of_name(name);
  if (atomic_number(stem)) return false;
  // Massless sites, extra points, lone pairs, dummies and Drude particles, virtual sites, and ghosts.
  return stem.find_first_of("meldvxq") == 0 || is_among(stem, " om bq gh ghost ");
}

}  // namespace raykiln
