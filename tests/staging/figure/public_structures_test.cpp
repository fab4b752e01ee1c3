// The public files of science/, against what independent readers say of them.
#include <nlohmann/json.hpp>
#include <set>

#include "formats/particles/topology.h"
#include "staging/figure/figure_support.h"
#include "staging/molecules/chemistry.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

std::unique_ptr<Trajectory> open_public(const std::string& name) {
  return open_particles(data_path(name), nullptr, {}, {[](const std::string&) {}});
}

void check_cell(const UnitCell& cell, const nlohmann::json& wanted) {
  for (int i = 0; i < 3; i++) {
    const double cosine = dot(normalize(cell.edges[(i + 1) % 3]), normalize(cell.edges[(i + 2) % 3]));
    CHECK(length(cell.edges[i]) == Approx(wanted[i].get<double>()).margin(1e-3));
    CHECK(std::acos(cosine) == Approx(radians(wanted[3 + i])).margin(1e-4));
  }
}

std::set<std::pair<uint32_t, uint32_t>> pairs_of(const std::vector<AtomLink>& links) {
  std::set<std::pair<uint32_t, uint32_t>> pairs;
  for (const AtomLink& link : links) pairs.insert(std::minmax(link.first, link.second));
  return pairs;
}

}  // namespace

TEST_CASE("the public structures have the atoms frames cell and bonds of their facts") {
  SKIP_UNLESS(std::filesystem::exists(data_path("science/facts.json")), "the public scientific files are not here");
  const auto all_facts = nlohmann::json::parse(read_file(data_path("science/facts.json")));
  int count = 0;
  for (const auto& item : all_facts.items()) {
    const nlohmann::json& facts = item.value();
    if (!facts.contains("atoms") || kind_of(data_path("science") / item.key(), nullptr) != FileKind::particles)
      continue;
    CAPTURE(item.key());
    const auto file = open_public("science/" + item.key());
    const ParticleFrame frame = file->read(0).value();
    CHECK(frame.positions.size() == facts["atoms"]);
    CHECK(file->frame_count() == facts.value("frames", 1U));
    if (facts.contains("bonds")) CHECK(frame.bonds->size() == facts["bonds"]);
    if (facts.contains("cell") && !facts["cell"].is_null()) check_cell(frame.cell.value(), facts["cell"]);
    for (int i = 0; i < 9 && frame.cell && facts.contains("cell_vectors"); i++)
      CHECK(frame.cell->edges[i / 3][i % 3] == Approx(facts["cell_vectors"][i / 3][i % 3].get<double>()).margin(1e-4));
    for (int axis = 0; axis < 3 && facts.contains("first_position"); axis++)
      CHECK((frame.origin + frame.exact_position(0))[axis] ==
            Approx(facts["first_position"][axis].get<double>()).margin(1e-3));
    count++;
  }
  CHECK(count >= 15);
}

TEST_CASE("the bonds found by distance are those that a drug's and a nanotube's files state") {
  SKIP_UNLESS(std::filesystem::exists(data_path("science")), "the public scientific files are not here");
  const ParticleFrame frame =
      open_public(GENERATE("science/imatinib.mol2", "science/cnt-hexagonal-class1.data"))->read(0).value();
  CHECK(find_links(frame).size() == frame.bonds->size());
  CHECK(pairs_of(find_links(frame)) == pairs_of(links_of(frame)));
}

TEST_CASE("assigned secondary structure agrees with the records of public proteins") {
  SKIP_UNLESS(std::filesystem::exists(data_path("science")), "the public scientific files are not here");
  const ParticleFrame frame = open_public(GENERATE("science/1bcu.pdb", "particles/4hhb.pdb"))->read(0).value();
  const Residues residues = named_residues(frame);
  const auto assigned = assign_structure(frame, residues), stated = stated_structure(frame, residues);
  double same = 0, all = 0;
  for (size_t i = 0; i < residues.list.size(); i++)
    if (residues.list[i].kind == Residue::protein) all++, same += double(assigned[i] == stated[i]);
  CHECK(same / all >= 0.85);
}
