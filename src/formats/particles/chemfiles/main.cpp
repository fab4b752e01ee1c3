// raykiln-chemfiles LIBRARY FILE FORMAT names|positions: reads frames with chemfiles, and writes them as in messages.h.
// It is a program of its own, so that a damaged file which crashes or hangs the library costs only that file.
#include <cmath>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/os/confinement.h"
#include "formats/particles/chemfiles/library.h"
#include "formats/particles/chemfiles/messages.h"

namespace raykiln {
namespace {

using Block = ChemfilesBlock;
using Triple = std::array<double, 3>;

template <class Value>
void append_bytes(std::string& bytes, const Value& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template <class Value>
void add_block(std::string& message, Block::Kind kind, std::span<const Value> values, std::string_view name = "") {
  Block block{.kind = kind, .size = values.size_bytes()};
  name.copy(block.name, sizeof block.name - 1);
  append_bytes(message, block);
  message.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
}

std::string failure_message(const std::exception& fault) {
  std::string message;
  add_block<char>(message, Block::failure, std::string_view(fault.what()));
  return message;
}

std::string last_warning;  // the library's callback takes no context

class Reader {
 public:
  Reader(const char* library, const char* path, const char* format, bool has_names)
      : chfl_(library), trajectory_(open(path, format)), has_names_(has_names) {}

  uint64_t frame_count() const { return get(chfl_.trajectory_nsteps, trajectory_); }

  std::string frame_message(uint32_t number) try {
    message_.clear();
    const Owned frame = read(number);
    const size_t count = add_positions(has_positions(frame) ? frame : stand_in_for(number));
    if (get(chfl_.frame_has_velocities, frame)) add_velocities(frame);
    add_cell_and_time(frame);
    if (has_names_) {
      const Owned topology = own(chfl_.topology_from_frame(frame.get()));
      add_atoms(frame, count), add_residues(topology, count), add_bonds(topology);
    }
    add_block<char>(message_, Block::end, {});
    return std::move(message_);
  } catch (const std::exception& fault) {
    return failure_message(fault);
  }

 private:
  using Owned = std::unique_ptr<void, void (*)(const void*)>;
  struct StandIn {
    Owned frame;
    uint64_t first, last;  // of the frames that it is known to serve
  };

  void check(int status) const {
    if (status != 0) throw std::runtime_error(chfl_.last_error());
  }
  Owned own(void* object) const {
    check(int(object == nullptr));
    return {object, chfl_.free};
  }
  Owned open(const char* path, const char* format) const {
    check(chfl_.set_warning_callback([](const char* warning) { last_warning = warning; }));
    return own(chfl_.trajectory_with_format(path, 'r', format));
  }
  template <class Value>
  Value get(int (*function)(void*, Value*), const Owned& object) const {
    Value value{};
    check(function(object.get(), &value));
    return value;
  }
  std::string text(int (*function)(void*, char*, uint64_t), const Owned& object) const {
    char letters[64] = "";
    if (object) check(function(object.get(), letters, sizeof letters));
    return letters;
  }
  std::span<const Triple> vectors(int (*function)(void*, Triple**, uint64_t*), const Owned& frame) const {
    Triple* first = nullptr;
    uint64_t count = 0;
    check(function(frame.get(), &first, &count));
    return {first, count};
  }

  Owned read(uint64_t number) const {
    Owned frame = own(chfl_.frame());
    check(chfl_.trajectory_read_step(trajectory_.get(), number, frame.get()));
    return frame;
  }
  bool has_positions(const Owned& frame) const {
    const Owned stated{chfl_.frame_get_property(frame.get(), "has_positions"), chfl_.free};
    return !stated || get(chfl_.property_get_bool, stated);
  }

  // GROMACS may save velocities or forces more often than positions. Such a frame gets the last positions before it, or
  // else the first.
  const Owned& stand_in_for(uint64_t number) {
    add_block<char>(message_, Block::warning,
                    std::string_view("some frames have no positions, so they show those of the frame before"));
    const auto takes = [&](uint64_t source, uint64_t first, uint64_t last) {
      if (Owned frame = read(source); has_positions(frame)) {
        stand_in_ = {std::move(frame), first, last};
        return true;
      }
      return false;
    };
    for (uint64_t earlier = number + 1; earlier-- > 0;) {
      if (stand_in_ && earlier >= stand_in_->first && earlier <= stand_in_->last) {
        stand_in_->last = std::max(stand_in_->last, number);
        return stand_in_->frame;
      }
      if (earlier < number && takes(earlier, earlier, number)) return stand_in_->frame;
    }
    for (uint64_t later = number + 1; later < frame_count(); later++)
      if (takes(later, 0, later)) return stand_in_->frame;
    throw std::runtime_error("it has only velocities or forces, and no positions");
  }

  void add_labels(std::string_view name, const std::vector<std::string>& labels) {
    std::string joined;
    for (const std::string& label : labels) joined.append(label).push_back('\0');
    if (joined.size() > labels.size()) add_block<char>(message_, Block::labels, joined, name);
  }

  size_t add_positions(const Owned& frame) {
    const std::span<const Triple> positions = vectors(chfl_.frame_positions, frame);
    Triple origin{};
    for (int axis = 0; axis < 3 && !positions.empty(); axis++)
      if (const double first = positions[0][axis]; std::isfinite(first)) origin[axis] = 1024 * std::trunc(first / 1024);
    std::vector<float> floats(sizeof origin / sizeof(float) + 3 * positions.size());
    std::memcpy(floats.data(), &origin, sizeof origin);
    float* next = floats.data() + sizeof origin / sizeof(float);
    for (const Triple& position : positions)
      for (int axis = 0; axis < 3; axis++) *next++ = float(position[axis] - origin[axis]);
    add_block<float>(message_, Block::positions, floats);
    return positions.size();
  }

  void add_velocities(const Owned& frame) {
    for (int axis = 0; axis < 3; axis++) {
      std::vector<float> parts;
      bool moves = false;
      for (const Triple& velocity : vectors(chfl_.frame_velocities, frame))
        parts.push_back(float(velocity[axis])), moves = moves || velocity != Triple{};
      if (moves) add_block<float>(message_, Block::numbers, parts, std::string("velocity_") + "xyz"[axis]);
    }
  }

  void add_cell_and_time(const Owned& frame) {
    std::array<Triple, 3> rows{};
    check(chfl_.cell_matrix(own(chfl_.cell_from_frame(frame.get())).get(), rows.data()));
    std::array<double, 9> edges{};
    for (int i = 0; i < 9; i++) edges[i] = rows[i % 3][i / 3];
    add_block<double>(message_, Block::cell, edges);
    if (const Owned time{chfl_.frame_get_property(frame.get(), "time"), chfl_.free})
      add_block<double>(message_, Block::time, std::array{get(chfl_.property_get_double, time)});
  }

  void add_atoms(const Owned& frame, size_t count) {
    std::vector<std::string> names(count), types(count);
    std::vector<float> masses(count), charges(count);
    for (size_t i = 0; i < count; i++) {
      const Owned atom = own(chfl_.atom_from_frame(frame.get(), i));
      names[i] = text(chfl_.atom_name, atom), types[i] = text(chfl_.atom_type, atom);
      masses[i] = float(get(chfl_.atom_mass, atom)), charges[i] = float(get(chfl_.atom_charge, atom));
    }
    add_labels("name", names), add_labels("type", types);
    add_block<float>(message_, Block::numbers, masses, "mass");
    add_block<float>(message_, Block::numbers, charges, "charge");
  }

  void add_residues(const Owned& topology, size_t count) {
    const uint64_t residues = get(chfl_.topology_residues_count, topology);
    if (residues == 0) return;
    std::vector<std::string> names(count), chains(count);
    std::vector<float> numbers(count, NAN);
    for (uint64_t i = 0; i < residues; i++) {
      const Owned residue = own(chfl_.residue_from_topology(topology.get(), i));
      const std::string name = text(chfl_.residue_name, residue);
      const std::string chain =
          text(chfl_.property_get_string, {chfl_.residue_get_property(residue.get(), "segname"), chfl_.free});
      int64_t number = 0;
      const bool has_number = chfl_.residue_id(residue.get(), &number) == 0;
      std::vector<uint64_t> atoms(get(chfl_.residue_atoms_count, residue));
      if (!atoms.empty()) check(chfl_.residue_atoms(residue.get(), atoms.data(), atoms.size()));
      for (const uint64_t atom : atoms)
        names.at(atom) = name, chains[atom] = chain, numbers[atom] = has_number ? float(number) : NAN;
    }
    add_labels("resname", names), add_labels("chain", chains);
    add_block<float>(message_, Block::numbers, numbers, "resid");
  }

  void add_bonds(const Owned& topology) {
    const uint64_t count = get(chfl_.topology_bonds_count, topology);
    if (count == 0) return;
    std::vector<std::array<uint64_t, 2>> pairs(count);
    std::vector<int> orders(count);
    check(chfl_.topology_bonds(topology.get(), pairs.data(), count));
    check(chfl_.topology_bond_orders(topology.get(), orders.data(), count));
    std::vector<std::array<uint32_t, 3>> bonds(count);
    for (size_t i = 0; i < count; i++)
      bonds[i] = {uint32_t(pairs[i][0]), uint32_t(pairs[i][1]), orders[i] == 2 || orders[i] == 3 ? orders[i] : 1U};
    add_block<std::array<uint32_t, 3>>(message_, Block::bonds, bonds);
  }

  ChemfilesLibrary chfl_;
  Owned trajectory_;
  bool has_names_;
  std::string message_;
  std::optional<StandIn> stand_in_;
};

void send(const std::string& message, std::FILE* output) {
  std::fwrite(message.data(), 1, message.size(), output);
  std::fflush(output);
}

// While raykiln works on a frame, this reads the one that is likely to be asked for next.
void serve(Reader& reader, uint64_t seconds, std::FILE* output) {
  const uint64_t count = reader.frame_count();
  std::string message;
  add_block<uint64_t>(message, Block::count, std::array{count});
  add_block<char>(message, Block::warning, last_warning);
  send(message, output);
  uint64_t held = count, previous = count;
  for (uint32_t wanted = 0; std::fread(&wanted, sizeof wanted, 1, stdin) == 1; previous = wanted) {
    allow_seconds(seconds);
    send(wanted == held ? message : reader.frame_message(wanted), output);
    held = wanted > previous ? 2 * uint64_t(wanted) - previous : count;
    if (held < count) message = reader.frame_message(uint32_t(held));
  }
}

}  // namespace
}  // namespace raykiln

int main(int count, char** arguments) {
  using namespace raykiln;
  if (count != 5) return 2;
  std::error_code failure;
  const uint64_t size = std::filesystem::file_size(arguments[2], failure), seconds = 10 + (size >> 19);
  std::FILE* output = confine_process((uint64_t(1) << 30) + 256 * size, seconds);
  try {
    Reader reader(arguments[1], arguments[2], arguments[3], std::string_view(arguments[4]) == "names");
    serve(reader, seconds, output);
  } catch (const std::exception& fault) {
    send(failure_message(fault), output);
  }
}
