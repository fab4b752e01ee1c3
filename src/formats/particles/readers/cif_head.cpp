#include "formats/particles/readers/cif_head.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "formats/particles/readers/limits.h"

namespace raykiln {
namespace {

// A quotation ends at a mark before a blank, so that 'O5'' is a name. "?" and "." are no value.
void split_values(std::string_view line, Fields& fields) {
  fields.clear();
  for (const char *at = line.data(), *end = at + line.size(); at < end; at++) {
    if (is_blank_byte(*at)) continue;
    if (*at == '#') return;
    const char* first = at;
    if (*at == '"' || *at == '\'') {
      for (at++; at < end && !(*at == *first && (at + 1 == end || is_blank_byte(at[1])));) at++;
      fields.emplace_back(first + 1, at);
    } else {
      while (at < end && !is_blank_byte(*at)) at++;
      fields.emplace_back(first, at == first + 1 && (*first == '?' || *first == '.') ? first : at);
    }
    if (at == end) return;
  }
}

bool starts_with_keyword(std::string_view line, std::string_view keyword) {
  return line.size() >= keyword.size() && line[keyword.size() - 1] == '_' &&
         lower_case(line.substr(0, keyword.size())) == keyword;
}

// Empty unless the loop's tags give Cartesian coordinates. The authors' names come first, as PDB files have them.
std::optional<CifAtomTable> atom_table(const std::vector<std::string>& tags) {
  CifAtomTable table{{std::vector<FieldRole>(tags.size()), tags.size()}};
  const auto find = [&](std::initializer_list<std::string> items) -> std::optional<size_t> {
    for (const std::string& item : items)
      for (const char* category : {"_atom_site.", "_atom_site_", "_chem_comp_atom."})
        if (const auto tag = std::ranges::find(tags, category + item); tag != tags.end()) return tag - tags.begin();
    return std::nullopt;
  };
  const auto assign = [&](FieldRole::Kind kind, const std::string& name, std::initializer_list<std::string> items) {
    const auto place = find(items);
    if (place) table.layout.roles[*place] = {kind, name};
    return place;
  };
  for (int axis = 0; axis < 3; axis++) {
    const std::string name(1, "xyz"[axis]);
    if (!assign(FieldRole::Kind(axis), name,
                {"cartn_" + name, "pdbx_model_cartn_" + name + "_ideal", "model_cartn_" + name}))
      return std::nullopt;
  }
  assign(FieldRole::label, "element", {"type_symbol"});
  assign(FieldRole::number, "id", {"id"});
  assign(FieldRole::label, "name", {"auth_atom_id", "label_atom_id", "atom_id", "label"});
  assign(FieldRole::label, "altloc", {"label_alt_id"});
  assign(FieldRole::label, "resname", {"auth_comp_id", "label_comp_id", "comp_id"});
  assign(FieldRole::label, "chain", {"auth_asym_id", "label_asym_id"});
  assign(FieldRole::number, "resid", {"auth_seq_id", "label_seq_id"});
  assign(FieldRole::label, "icode", {"pdbx_pdb_ins_code"});
  assign(FieldRole::number, "occupancy", {"occupancy"});
  assign(FieldRole::number, "bfactor", {"b_iso_or_equiv"});
  const auto group = assign(FieldRole::number, "hetero", {"group_pdb"});
  table.layout.split = [group](std::string_view line, Fields& fields) {
    split_values(line, fields);
    if (group && *group < fields.size())
      fields[*group] = fields[*group].size() == std::string_view("HETATM").size() ? "1" : "0";
  };
  table.model = find({"pdbx_pdb_model_num"});
  return table;
}

bool describes_crystal(std::string_view tag) {
  return std::ranges::any_of(
      std::array{"_cell", "_symmetry", "_space_group", "_atom_site_", "_atom_site.", "_atom_sites.",
                 "_chemical_formula_sum", "_struct_conf.", "_struct_sheet_range."},
      [&](const char* category) { return tag.starts_with(category); });
}

}  // namespace

bool ends_cif_loop(std::string_view line) {
  line = without_blanks(line);
  return line.starts_with('_') || starts_with_keyword(line, "loop_") || starts_with_keyword(line, "data_");
}

CifHead read_cif_head(LineStream& lines) {
  std::string kept;
  std::vector<std::string> tags;
  size_t loop_start = 0;
  bool in_text_field = false, in_loop_head = false, keeps = false;
  for (; lines.has_line(); lines.advance()) {
    std::string_view line = without_blanks(lines.line().text);
    const bool is_delimiter = lines.line().text.starts_with(';');
    const bool is_syntax = !in_text_field && !line.empty() && !line.starts_with('#');
    in_text_field = in_text_field != is_delimiter;
    if (is_syntax && starts_with_keyword(line, "loop_")) {
      line = without_blanks(line.substr(std::string_view("loop_").size()));
      in_loop_head = true;
      keeps = false;
      tags.clear();
      loop_start = kept.size();
    }
    if (is_syntax && line.starts_with('_')) {
      const std::string lower = lower_case(line);
      if (!in_loop_head || tags.empty()) keeps = describes_crystal(lower);
      if (keeps && in_loop_head && tags.empty()) kept += "loop_ ";
      for (const std::string_view word : fields_of(lower))
        if (in_loop_head && word.starts_with('_')) tags.emplace_back(word);
    } else if (is_syntax && !line.empty()) {
      if (std::exchange(in_loop_head, false))
        if (auto atoms = atom_table(tags)) return {kept.substr(0, loop_start), std::move(atoms)};
      keeps = keeps || starts_with_keyword(line, "data_");
    }
    // CIF is ASCII, and gemmi holds files to that.
    if (keeps && (is_syntax || is_delimiter))
      for (const char c : line) kept += c == '\t' || (c >= ' ' && c <= '~') ? c : '?';
    kept += '\n';
    if (tags.size() > particle_limits::columns)
      throw lines.error("a loop has more than the limit of ", particle_limits::columns, " columns");
    if (kept.size() > particle_limits::cif_bytes)
      throw lines.error("the crystal's description is longer than the limit of ",
                        format_bytes(particle_limits::cif_bytes));
  }
  return {std::move(kept)};
}

}  // namespace raykiln
