#include <regex>

#include "formats/particles/reader_support.h"
#include "formats/text_variants.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

struct Sample {
  std::string name, text;
};

// Each has 1.500, 0.500 and 5.000 among its numbers, and a label that is not ASCII.
const std::vector<Sample> samples{
    {"a.xyz", repeated("2\nin \xC3\x85\nO 1.500 0.500 5.000 \xC3\x85\nH 4 5 6 \xC3\x85\n", 2)},
    {"a.extxyz",
     repeated(
         "1\nLattice=\"5.000 0 0 0 2 0 0 0 2\" Properties=species:S:1:pos:R:3:u:S:1\nO 1.500 0.500 5.000 \xC3\x85\n",
         2)},
    {"points.xyz", "1.500 0.500 5.000 \xC3\x85\n4 5 6 \xC3\x85\n"},
    {"a.dump", repeated("ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n1\nITEM: BOX BOUNDS pp pp pp\n0.500 5.000\n0 1\n0 "
                        "1\nITEM: ATOMS type x y z\n\xC3\x85 1.500 0.500 5.000\n",
                        2)},
    {"a.pdb",
     "REMARK \xC3\x85\n" + repeated("MODEL\n" + pdb_atom("ATOM", " CA ", "GLY", {1.5, 0.5, 5}, "C") + "ENDMDL\n", 2)},
    {"a.cif",
     "data_a\n_cell.length_a 5.000\n_cell.length_b 2\n_cell.length_c "
     "2\nloop_\n_atom_site.label_atom_id\n_atom_site.Cartn_x\n_atom_site.Cartn_y\n_atom_site.Cartn_z\n\xC3\x85 1.500 "
     "0.500 5.000\n"},
    {"crystal.cif",
     "data_a\n_journal.name \xC3\x85\n_cell_length_a 5.000\n_cell_length_b 1.500\n_cell_length_c "
     "2\nloop_\n_atom_site_label\n_atom_site_fract_x\n_atom_site_fract_y\n_atom_site_fract_z\nO 0.500 0 0\n"},
    {"a.csv", "x,y,z,\xC3\xA5\n1.500,0.500,5.000,\xC3\x85\n4,5,6,\xC3\x85\n"},
    {"a.ply",
     "ply\nformat ascii 1.0\ncomment \xC3\x85\nelement vertex 1\nproperty float x\nproperty float y\nproperty float "
     "z\nend_header\n1.500 0.500 5.000\n"}};

struct Variant {
  std::string name;
  Change change;
  std::string only_for, not_for;  // names of samples
};

const std::vector<Variant> variants{
    {"CRLF", crlf},
    {"CR", replacing({{"\n", "\r"}})},
    {"UTF-8 mark", between("\xEF\xBB\xBF", "")},
    {"UTF-16 LE with CRLF", [](const std::string& text) { return utf16(crlf(text), false); }},
    {"UTF-16 BE", [](const std::string& text) { return utf16(text, true); }},
    {"UTF-32", [](const std::string& text) { return utf32(text, true); }},
    {"gzip", gzipped},
    {"gzip in two members",
     [](const std::string& text) { return gzipped(text.substr(0, 9)) + gzipped(text.substr(9)); }},
    {"gzip of UTF-16", [](const std::string& text) { return gzipped(utf16(text, false)); }},
    {"tabs", replacing({{" ", "\t"}, {",", "\t"}}), "", "a.pdb"},
    {"more blanks", replacing({{" ", "   "}, {",", " , "}}), "", "a.pdb"},
    {"indented", replacing({{"\n", "\n  "}}), "", "a.pdb"},
    {"trailing blanks", replacing({{"\n", " \t\n"}})},
    {"blank lines around", between("\n \n", "\n\n \n")},
    {"blank lines between rows", replacing({{"\xC3\x85\n", "\xC3\x85\n\n"}, {"0\n", "0\n\n"}})},
    {"no final line end", [](const std::string& text) { return text.substr(0, text.size() - 1); }},
    {"DOS end of file", between("", "\x1A")},
    {"upper case", upper_case},
    {"lower case",
     replacing({{"ITEM: ", "item: "},
                {"ATOM", "atom"},
                {"MODEL", "model"},
                {"END", "end"},
                {"Cartn", "cartn"},
                {"\nO 1", "\no 1"},
                {"Lattice", "lattice"}}),
     "", "points.xyz crystal.cif a.csv a.ply"},
    {"a title", between("Atomic run 7, x and y in nm\n", ""), "", "a.ply"},
    {"a comment", between("# saved 2024 01 02\n", ""), "", "a.ply"},
    {"plus signs", replacing({{"1.500", "+1.50"}})},
    {"Fortran exponents", replacing({{"1.500", "15D-1"}, {"5.000", "5d+00"}})},
    {"exponents", replacing({{"1.500", "15E-1"}, {"5.000", ".5e+1"}})},
    {"bare points", replacing({{"0.500", "   .5"}, {"5.000", "   5."}})},
    {"many digits", replacing({{"1.500", "001.50000000000000000000000"}}), "", "a.pdb"},
    {"decimal commas", replacing({{"1.500", "1,500"}, {"0.500", "0,500"}}), "", "a.csv"},
    {"semicolons", replacing({{",", ";"}}), "a.csv"},
    {"semicolons and decimal commas", replacing({{",", ";"}, {".", ","}}), "a.csv"},
    {"tabs and decimal commas", replacing({{",", "\t"}, {".", ","}}), "a.csv"},
    {"a separator line", [](const std::string& text) { return "sep=|\n" + replace_all(text, ",", "|"); }, "a.csv"},
    {"all fields quoted",
     [](const std::string& text) { return std::regex_replace(text, std::regex("[^,\n]+"), "\"$&\""); }, "a.csv"},
    {"trailing separators", replacing({{"\n", ",,\n"}}), "a.csv"},
    {"empty spreadsheet rows", between("Run 7,,,\n,,,\n", ",,,\n"), "a.csv"}};

bool lists(const std::string& names, const std::string& name) { return contains(" " + names + " ", " " + name + " "); }

}  // namespace

TEST_CASE("Particle files as people save them give the clean file's result") {
  int tried = 0;
  for (const Sample& sample : samples) {
    ParticleFile file(sample.name);
    const std::string clean = describe(file.frames(sample.text));
    for (const Variant& variant : variants) {
      if (lists(variant.not_for, sample.name) || !(variant.only_for.empty() || lists(variant.only_for, sample.name)))
        continue;
      CAPTURE(sample.name, variant.name);
      std::string result;
      CHECK_NOTHROW(result = describe(file.frames(variant.change(sample.text))));
      CHECK(result == clean);
      CHECK(file.warnings.empty());
      tried++;
    }
  }
  CHECK(tried == 239);
}

TEST_CASE("A particle file in an encoding that has no mark is named as such") {
  ParticleFile file("a.csv");
  const std::string text = "x,y,unit\n1,2,\xC3\x85\n";
  CHECK(contains(file.error(utf16(text, false).substr(2)), "without a byte-order mark"));
  CHECK(labels(file.first(latin1(text)), "unit") == Labels{"%XC5"});
  CHECK(contains(file.warnings.at(0), "not UTF-8"));
}

TEST_CASE("A particle file's name may be in upper case and not ASCII") {
  for (const Sample& sample : samples) {
    CAPTURE(sample.name);
    CHECK(describe(ParticleFile(upper_case("größe ❤ " + sample.name)).frames(sample.text)) ==
          describe(ParticleFile(sample.name).frames(sample.text)));
  }
}

TEST_CASE("Particle formats are told by their first bytes") {
  const TempFolder folder;
  for (const Sample& sample : samples) {
    CAPTURE(sample.name);
    const auto format = detect_format(folder.write(sample.name, sample.text));
    REQUIRE(format);
    CHECK(detect_format(folder.write("unknown", sample.text)) == format);
    CHECK(detect_format(folder.write("unknown.gz", gzipped(utf16(sample.text, true)))) == format);
  }
}

TEST_CASE("A particle file cut at any byte gives an error or whole frames") {
  for (const Sample& sample : samples) {
    const TempFolder folder;
    const auto file = folder.write(sample.name, sample.text);
    const FileFormat& format = format_of(file, nullptr);
    for (size_t size = 0; size < sample.text.size(); size++) {
      CAPTURE(sample.name, size);
      const std::string outcome = error_message(ExitCode::input, [&] {
        const auto trajectory =
            format.open_particles(folder.write(sample.name, sample.text.substr(0, size)), [](const std::string&) {});
        const auto last = trajectory->read(trajectory->frame_count() - 1);
        CHECK(last);
      });
      CHECK((outcome == "(no error)" || contains(outcome, sample.name)));
    }
  }
}
