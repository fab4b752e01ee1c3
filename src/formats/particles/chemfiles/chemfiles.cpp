#include "formats/particles/chemfiles/chemfiles.h"

#include <cstring>
#include <numeric>
#include <utility>

#include "core/os/child_program.h"
#include "core/os/folders.h"
#include "core/os/process.h"
#include "core/os/shared_library.h"
#include "formats/particles/chemfiles/atom_columns.h"
#include "formats/particles/chemfiles/messages.h"
#include "formats/particles/chemfiles/plain_file.h"
#include "formats/particles/readers/columns.h"
#include "formats/particles/readers/frame_builder.h"
#include "formats/particles/readers/limits.h"
#include "formats/text/text_encoding.h"

namespace raykiln {
namespace {

struct ChemfilesTraits {
  const char* name;  // the library's
  bool is_text;      // these have names; the others have only positions
  bool states_bonds = false;
  double picoseconds = 1;  // in its unit of time
};

constexpr double charmm_time = 0.04888821;
// In the order of ChemfilesFormat.
constexpr ChemfilesTraits chemfiles_traits[] = {
    {"GRO", true},        {"XTC", false},          {"TRR", false},           {"DCD", false, false, charmm_time},
    {"PSF", true, true},  {"Amber NetCDF", false}, {"Amber Restart", false}, {"LAMMPS Data", true, true},
    {"MOL2", true, true}, {"SDF", true, true},     {"Tinker", true, true}};

std::filesystem::path chemfiles_program(const std::string& name) {
  if (const auto program = find_helper("raykiln-chemfiles")) return *program;
  throw input_error(name, ": this raykiln has lost libexec/raykiln/raykiln-chemfiles; install it again");
}

std::string chemfiles_library() {
  const std::string chosen = environment_variable("RAYKILN_CHEMFILES");
  const std::string name = library_file_name("chemfiles");
  return !chosen.empty() ? chosen : find_helper(name).value_or(name).string();
}

Column labels_from(std::string name, std::string_view joined) {
  Column column{std::move(name)};
  LabelSet labels;
  for (size_t end = 0; (end = joined.find('\0')) != std::string_view::npos; joined.remove_prefix(end + 1))
    column.indices.push_back(labels.index_of(joined.substr(0, end)));
  for (const std::string& label : labels.labels()) column.labels.push_back(valid_utf8(label));
  return column;
}

// Clears the rounding errors that the cosines of right angles leave. Empty where the edges enclose nothing.
std::optional<UnitCell> cell_from(std::array<Vec3, 3> edges, Vec3 corner) {
  for (Vec3& edge : edges)
    for (int axis = 0; axis < 3; axis++)
      if (std::abs(edge[axis]) < 1e-12 * length(edge)) edge[axis] = 0;
  const double volume = std::abs(dot(edges[0], cross(edges[1], edges[2])));
  return volume > 0 && std::isfinite(volume) ? std::optional(UnitCell{corner, edges}) : std::nullopt;
}

class ChemfilesTrajectory : public Trajectory {
 public:
  ChemfilesTrajectory(ChemfilesFormat format, const std::filesystem::path& path, MessageSink warn)
      : format_(format),
        traits_(chemfiles_traits[int(format)]),
        name_(path.string()),
        warn_(std::move(warn)),
        file_(path, format, traits_.is_text) {
    const std::string warning = start();
    if (count_ == 0) throw input_error(name_, ": the file holds no particles");
    // Nothing else tells of a cut DCD file, whose frames are counted by its size.
    if (format == ChemfilesFormat::dcd && !warning.empty()) warn_(concat(name_, ": ", printable_utf8(warning)));
  }

  uint32_t frame_count() override {
    if (!std::exchange(is_counted_, true) && count_ > 1 && !is_whole(count_ - 1)) drop_cut_frames();
    return count_;
  }

  std::optional<ParticleFrame> read(uint32_t number) override {
    if (number >= count_) return std::nullopt;
    try {
      ParticleFrame frame = fetch(number);
      is_counted_ = is_counted_ || number + 1 == count_;
      return frame;
    } catch (const Error&) {
      program_.reset();
      if (number == 0 || number < frame_count()) throw;
    }
    return std::nullopt;
  }

 private:
  using Block = ChemfilesBlock;

  bool is_whole(uint32_t number) {
    try {
      fetch(number);
      return true;
    } catch (const Error&) {
      program_.reset();
      return false;
    }
  }

  // Bisects for the last whole frame, since a header may promise many more than there are.
  void drop_cut_frames() {
    uint32_t whole = 1;
    for (count_--; whole < count_;) {
      const uint32_t middle = std::midpoint(whole, count_);
      if (is_whole(middle))
        whole = middle + 1;
      else
        count_ = middle;
    }
    warn_(concat(name_, ": the file is cut off, so what follows its ", count_, " whole frame", count_ == 1 ? "" : "s",
                 " is dropped"));
  }

  // Returns the library's warning.
  std::string start() {
    program_.emplace(chemfiles_program(name_),
                     std::vector<std::string>{chemfiles_library(), file_.path().string(), traits_.name,
                                              traits_.is_text ? "names" : "positions"});
    next_block();
    const auto count = uint32_t(std::min<uint64_t>(take<uint64_t>(), UINT32_MAX));
    count_ = std::min(count_, count);
    return take_text(next_block().size);
  }

  Error breakdown() const { return input_error(name_, ": it is damaged: chemfiles broke down while reading it"); }

  template <class Value>
  std::vector<Value> take_all(uint64_t bytes) {
    if (bytes % sizeof(Value) != 0 || bytes / sizeof(Value) > particle_limits::values) throw breakdown();
    std::vector<Value> values(bytes / sizeof(Value));
    if (!program_->read(std::as_writable_bytes(std::span(values)))) throw breakdown();
    return values;
  }
  template <class Value>
  Value take() {
    return take_all<Value>(sizeof(Value))[0];
  }
  std::string take_text(uint64_t bytes) {
    const std::vector<char> letters = take_all<char>(bytes);
    return {letters.begin(), letters.end()};
  }

  Block next_block() {
    const auto block = take<Block>();
    if (block.kind != Block::failure) return block;
    throw input_error(name_, ": ", printable_utf8(replace_all(take_text(block.size), file_.path().string(), name_)));
  }

  void take_block(const Block& block, ParticleFrame& frame) {
    const std::string name(block.name, strnlen(block.name, sizeof block.name));
    if (block.kind == Block::warning) warn_(concat(name_, ": ", printable_utf8(take_text(block.size))));
    if (block.kind == Block::positions)
      frame.origin = take<Vec3>(), frame.positions = take_all<Vec3f>(block.size - sizeof(Vec3));
    if (block.kind == Block::numbers) frame.columns.push_back({name, take_all<float>(block.size)});
    if (block.kind == Block::labels) frame.columns.push_back(labels_from(name, take_text(block.size)));
    if (block.kind == Block::cell) frame.cell = cell_from(take<std::array<Vec3, 3>>(), file_.extras().corner);
    if (block.kind == Block::time) frame.moment = moment_of(take<double>() * traits_.picoseconds);
    if (block.kind == Block::bonds) frame.bonds = std::make_shared<std::vector<Bond>>(take_all<Bond>(block.size));
  }

  static std::string moment_of(double picoseconds) {
    return picoseconds < 1e3 ? concat(float(picoseconds), " ps") : concat(picoseconds / 1e3, " ns");
  }

  void check(const ParticleFrame& frame, uint32_t number) const {
    const size_t count = frame.positions.size();
    const auto fits = [&](const Column& column) { return column.numbers.size() + column.indices.size() == count; };
    const auto is_sound = [&](Bond bond) {
      return bond.first < count && bond.second < count && bond.first != bond.second;
    };
    if (!std::ranges::all_of(frame.columns, fits) || (frame.bonds && !std::ranges::all_of(*frame.bonds, is_sound)))
      throw breakdown();
    if (count == 0 && number == 0) throw input_error(name_, ": the file holds no particles");
    const auto odd = std::ranges::find_if(frame.positions, [](Vec3f position) { return !is_finite(position); });
    if (odd != frame.positions.end())
      throw input_error(name_, ": atom ", odd - frame.positions.begin() + 1, " of frame ", number,
                        " has no finite position");
  }

  // CHARMM and NAMD put the middle of the cell at the origin, but other programs write DCD files too.
  static void place_dcd_cell(ParticleFrame& frame) {
    if (!frame.cell || frame.positions.empty()) return;
    const Vec3 middle = (frame.cell->edges[0] + frame.cell->edges[1] + frame.cell->edges[2]) / 2;
    Vec3 sum;
    for (const Vec3f position : frame.positions) sum += position.as<double>();
    const Vec3 mean = frame.origin + sum / double(frame.positions.size());
    if (length(mean) < length(mean - middle)) frame.cell->corner = -middle;
  }

  ParticleFrame fetch(uint32_t number) {
    if (!program_) start();
    if (!program_->write(std::as_bytes(std::span(&number, 1)))) throw breakdown();
    ParticleFrame frame{.is_in_angstroms = format_ != ChemfilesFormat::lammps_data};
    for (Block block = next_block(); block.kind != Block::end; block = next_block()) take_block(block, frame);
    check(frame, number);
    frame.states_all_bonds = traits_.states_bonds && frame.bonds;
    frame.is_only_topology = format_ == ChemfilesFormat::psf;
    if (format_ == ChemfilesFormat::dcd) place_dcd_cell(frame);
    add_vector_lengths(frame);
    if (traits_.is_text) interpret_columns(frame, format_);
    if (const std::vector<int64_t>& ids = file_.extras().ids; ids.size() == frame.positions.size() && !ids.empty())
      std::ranges::transform(ids, find_column(frame, "id")->numbers.begin(), [](int64_t id) { return float(id); });
    return frame;
  }

  ChemfilesFormat format_;
  ChemfilesTraits traits_;
  std::string name_;
  MessageSink warn_;
  PlainFile file_;
  std::optional<ChildProgram> program_;  // started again after a failure
  uint32_t count_ = UINT32_MAX;
  bool is_counted_ = false;  // only reading the last frame tells whether it is whole
};

}  // namespace

std::unique_ptr<Trajectory> open_with_chemfiles(ChemfilesFormat format, const std::filesystem::path& path,
                                                MessageSink warn) {
  return std::make_unique<ChemfilesTrajectory>(format, path, std::move(warn));
}

}  // namespace raykiln
