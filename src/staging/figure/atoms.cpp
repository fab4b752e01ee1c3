#include "staging/figure/atoms.h"

#include "core/reduce.h"

namespace raykiln {
namespace {

void move_atom(ParticleFrame& frame, size_t atom, Vec3 offset) {
  const Vec3 position = frame.exact_position(atom) + offset;
  frame.positions[atom] = position.as<float>();
  if (!frame.remainders.empty()) frame.remainders[atom] = (position - frame.positions[atom].as<double>()).as<float>();
}

}  // namespace

void Atoms::add_column(Column column) {
  change(chemistry_->take_links(), [&](ParticleFrame& own) { own.columns.push_back(std::move(column)); });
}

void Atoms::move_all(Vec3 offset) {
  change(chemistry_->take_links(), [&](ParticleFrame& own) { own.origin += offset; });
}

void Atoms::move_each(const std::vector<Shift>& shifts) {
  if (std::ranges::all_of(shifts, [](Shift shift) { return shift == Shift{}; })) return;
  const Lattice lattice = *lattice_of(frame());
  std::optional<std::vector<AtomLink>> links = chemistry_->take_links();
  parallel_for(links ? links->size() : 0, bulk_grain, [&](size_t begin, size_t end) {
    for (AtomLink& link : std::span(*links).subspan(begin, end - begin))
      link.shift += shifts[link.first] - shifts[link.second];
  });
  change(std::move(links), [&](ParticleFrame& own) {
    parallel_for(shifts.size(), bulk_grain, [&](size_t begin, size_t end) {
      for (size_t i = begin; i < end; i++)
        if (shifts[i] != Shift{}) move_atom(own, i, lattice.offset(shifts[i]));
    });
  });
}

void Atoms::replace_with(const std::vector<Image>& images, std::optional<std::vector<AtomLink>> links,
                         const UnitCell& cell) {
  const Lattice lattice = *lattice_of(frame());
  std::vector<uint32_t> rows(images.size());
  std::ranges::transform(images, rows.begin(), &Image::atom);
  change(std::move(links), [&](ParticleFrame& own) {
    for (Column& column : own.columns) column = rows_of(column, rows);
    own.positions = rows_of(own.positions, rows), own.remainders = rows_of(own.remainders, rows);
    for (size_t i = 0; i < images.size(); i++) move_atom(own, i, lattice.offset(images[i].shift));
    own.cell = cell, own.bonds.reset();
  });
}

}  // namespace raykiln
