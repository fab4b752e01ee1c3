#include "staging/figure/unwrapping.h"

#include <unordered_map>

#include "staging/particles/columns.h"

namespace raykiln {
namespace {

std::vector<Shift> stated_crossings(const ParticleFrame& frame) {
  if (!has_numbers(frame, "ix") || !has_numbers(frame, "iy") || !has_numbers(frame, "iz")) return {};
  const Numbers x(frame, "ix"), y(frame, "iy"), z(frame, "iz");
  std::vector<Shift> shifts(frame.positions.size());
  for (size_t i = 0; i < shifts.size(); i++) shifts[i] = nearest_cells({x[i], y[i], z[i]});
  return shifts;
}

std::vector<double> ids_of(const ParticleFrame& frame) {
  const std::optional<Numbers> given = has_numbers(frame, "id") ? std::optional(Numbers(frame, "id")) : std::nullopt;
  std::vector<double> ids(frame.positions.size());
  for (size_t i = 0; i < ids.size(); i++) ids[i] = given && !std::isnan((*given)[i]) ? (*given)[i] : double(i);
  return ids;
}

}  // namespace

std::vector<Shift> Unwrapper::shifts(FrameSource<Trajectory>& source, uint32_t number) {
  if (!source.has_frame(number)) number = source.frame_count() - 1;
  const ParticleFrame& frame = source.frame(number);
  if (frame.is_unwrapped || !lattice_of(frame)) return {};
  if (std::vector<Shift> stated = stated_crossings(frame); !stated.empty()) return stated;
  if (number_ > number) *this = {};
  for (uint32_t next = number_ ? *number_ + 1 : 0; next <= number; number_ = next++) follow(source.frame(next));
  return shifts_;
}

void Unwrapper::follow(const ParticleFrame& frame) {
  const std::optional<Lattice> lattice = lattice_of(frame);
  if (!lattice) return;
  std::vector<double> ids = ids_of(frame);
  const bool is_in_order = ids == ids_;
  std::unordered_map<double, uint32_t> places;
  for (uint32_t i = 0; !is_in_order && i < ids_.size(); i++) places.emplace(ids_[i], i);
  std::vector<Vec3f> fractions(ids.size());
  std::vector<Shift> shifts(ids.size());
  for (size_t i = 0; i < ids.size(); i++) {
    fractions[i] = lattice->to_fractions.point(frame.exact_position(i)).as<float>();
    if (!is_in_order && !places.contains(ids[i])) continue;
    const size_t before = is_in_order ? i : places[ids[i]];
    shifts[i] = nearest_cells(shifts_[before].as<double>() + (fractions_[before] - fractions[i]).as<double>());
  }
  ids_ = std::move(ids), fractions_ = std::move(fractions), shifts_ = std::move(shifts);
}

}  // namespace raykiln
