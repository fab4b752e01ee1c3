// PQR: the atoms of a PDB file with a charge and a radius each, between blanks. chemfiles does not read it.
#include "formats/particles/readers/columns.h"
#include "formats/particles/readers/readers.h"
#include "formats/particles/readers/text_rows.h"
#include "formats/particles/readers/text_trajectory.h"

namespace raykiln {
namespace {

// Writers that keep PDB's columns let full ones touch: HETATM10001, A1001, and -100.123-100.456.
Fields pqr_words(std::string_view line) {
  Fields words;
  for (std::string_view word : fields_of(line.substr(line.starts_with("HETATM") ? 6 : 4))) {
    for (size_t sign = 0; (sign = word.find('-', 1)) != std::string_view::npos && word.find('.') < sign &&
                          parse_number(word.substr(0, sign));) {
      words.push_back(word.substr(0, sign));
      word.remove_prefix(sign);
    }
    words.push_back(word);
  }
  return words;
}

// A serial number, a name, a residue, perhaps a chain, the residue's number, a position, a charge and a radius.
void split_pqr_atom(std::string_view line, Fields& fields) {
  Fields words = pqr_words(line);
  if (!words.empty() && !parse_number(words.back())) words.pop_back();  // an element
  if (words.size() < 9) return fields.clear();
  const auto end = words.end();
  std::string_view number = end[-6];
  const size_t digits = std::min(number.find_first_of("-0123456789"), number.size());
  const std::string_view chain = words.size() > 9 ? words[3] : number.substr(0, digits);
  number.remove_prefix(digits);
  number = number.substr(0, number.find_first_not_of("-0123456789"));
  fields = {end[-5], end[-4], end[-3], words[0], words[1], words[2], chain, number, end[-2], end[-1]};
}

class PqrTrajectory : public TextTrajectory {
 public:
  PqrTrajectory(const std::filesystem::path& path, MessageSink sink) : TextTrajectory(path, std::move(sink)) {}

 private:
  Found next_frame(ParticleFrame* frame) override {
    if (!at_first_frame()) return Found::end;
    TextRows rows(lines, layout_, frame, warn);
    const bool is_whole = rows.take_while([](std::string_view line) {
      return line.starts_with("ATOM") || line.starts_with("HETATM") ? TextRows::Verdict::row : TextRows::Verdict::skip;
    });
    if (!is_whole) return Found::cut_frame;
    if (rows.taken() == 0) return Found::end;
    if (frame != nullptr) frame->is_in_angstroms = true, add_elements_from_names(*frame);
    return Found::frame;
  }

  // Its radii are for electrostatics, and those of many hydrogens are 0, so they do not size the spheres.
  const RowLayout layout_{.roles = {{FieldRole::x, "x"},
                                    {FieldRole::y, "y"},
                                    {FieldRole::z, "z"},
                                    {FieldRole::number, "id"},
                                    {FieldRole::label, "name"},
                                    {FieldRole::label, "resname"},
                                    {FieldRole::label, "chain"},
                                    {FieldRole::number, "resid"},
                                    {FieldRole::number, "charge"},
                                    {FieldRole::number, "pqr_radius"}},
                          .required = 3,
                          .split = split_pqr_atom};
};

}  // namespace

std::unique_ptr<Trajectory> open_pqr(const std::filesystem::path& path, MessageSink warn) {
  return std::make_unique<PqrTrajectory>(path, std::move(warn));
}

}  // namespace raykiln
