#include "formats/particles/topology.h"

#include <unordered_map>

#include "formats/input.h"
#include "formats/linked_file.h"
#include "formats/particles/readers/frame_builder.h"

namespace raykiln {
namespace {

namespace fs = std::filesystem;

constexpr uint32_t no_atom = UINT32_MAX;

std::unique_ptr<Trajectory> open_bare(const fs::path& path, const FileFormat* format, const MessageSink& warn) {
  const FileFormat& found = format_of(path, format);
  if (found.open_particles == nullptr) throw input_error(path.string(), " is not a particle file");
  return found.open_particles(path, warn);
}

ParticleFrame read_topology(const fs::path& path, const ReadContext& context) {
  context.note_input(path);
  std::optional<ParticleFrame> frame = open_bare(path, nullptr, context.warn)->read(0);
  if (!frame) throw input_error(path.string(), ": it has no whole frame");
  frame->topology = path.string();
  return *std::move(frame);
}

std::optional<ParticleFrame> topology_beside(const fs::path& path, size_t atoms, const ReadContext& context) {
  const fs::path stem = path.parent_path() / (extension_of(path) == ".gz" ? path.stem() : path).stem();
  for (const char* extension : {".psf", ".gro", ".pdb", ".data"})
    for (const char* packing : {"", ".gz"}) {
      const fs::path file = stem.string() + extension + packing;
      if (std::error_code absent; !fs::is_regular_file(file, absent)) continue;
      if (!context.asset_root.empty() && !lies_below(file, context.asset_root)) continue;
      if (ParticleFrame topology = read_topology(file, context); topology.positions.size() == atoms) return topology;
    }
  context.warn(path.string() + ": it has no names for its atoms; give a file that has with --topology");
  return std::nullopt;
}

// The topology's atom for each of the frame's. A LAMMPS dump has them in any order, and perhaps only some. Empty where
// the ids do not tell.
std::vector<uint32_t> atoms_by_id(const ParticleFrame& frame, const ParticleFrame& topology) {
  const Column *own = find_column(frame, "id"), *known = find_column(topology, "id");
  if (own == nullptr || known == nullptr || own->numbers == known->numbers) return {};
  std::unordered_map<float, uint32_t> places;
  for (uint32_t i = 0; i < known->numbers.size(); i++)
    if (std::isnan(known->numbers[i]) || !places.emplace(known->numbers[i], i).second) return {};
  std::vector<uint32_t> atoms;
  for (const float id : own->numbers) {
    const auto place = places.find(id);
    if (place == places.end()) return {};
    atoms.push_back(place->second);
  }
  return atoms;
}

std::shared_ptr<const std::vector<Bond>> bonds_among(const ParticleFrame& topology,
                                                     const std::vector<uint32_t>& atoms) {
  std::vector<uint32_t> places(topology.positions.size(), no_atom);
  for (uint32_t i = 0; i < atoms.size(); i++) places[atoms[i]] = i;
  auto bonds = std::make_shared<std::vector<Bond>>();
  for (const auto& [first, second, order] : *topology.bonds)
    if (places[first] != no_atom && places[second] != no_atom) bonds->push_back({places[first], places[second], order});
  return bonds;
}

void add_topology(ParticleFrame& frame, const ParticleFrame& topology, const fs::path& path) {
  const std::vector<uint32_t> atoms = atoms_by_id(frame, topology);
  if (atoms.empty() && frame.positions.size() != topology.positions.size())
    throw input_error(path.string(), ": it has ", frame.positions.size(), " atoms, but its topology ",
                      topology.topology, " has ", topology.positions.size());
  // Velocities belong to the topology's own moment.
  for (const Column& column : topology.columns)
    if (find_column(frame, column.name) == nullptr && !column.name.starts_with("velocity"))
      frame.columns.push_back(atoms.empty() ? column : rows_of(column, atoms));
  if (topology.bonds) {
    frame.bonds = atoms.empty() ? topology.bonds : bonds_among(topology, atoms);
    frame.states_all_bonds = topology.states_all_bonds;
  }
  if (frame.stretches.empty()) frame.stretches = topology.stretches;
  frame.topology = topology.topology;
}

// Types that are not named keep the element that they had, or else their own name.
void give_elements(ParticleFrame& frame, const std::map<std::string, std::string>& symbols, const fs::path& path) {
  const Column *types = find_column(frame, "type"), *old = find_column(frame, "element");
  if (types == nullptr) types = find_column(frame, "name");
  if (types == nullptr)
    throw input_error(path.string(), ": it has no types or names for --element to give elements to");
  std::vector<std::string> names = types->labels;
  std::unordered_map<float, std::string> number_names;
  Column elements{"element"};
  LabelSet labels;
  for (size_t i = 0; i < frame.positions.size(); i++) {
    const auto number_name = [&](float number) -> const std::string& {
      // NaN cannot be a key, since it does not equal itself.
      const auto [entry, is_new] = number_names.try_emplace(std::isnan(number) ? float(infinity) : number);
      return is_new ? entry->second = concat(number) : entry->second;
    };
    const std::string& type = types->is_numeric() ? number_name(types->numbers[i]) : types->labels[types->indices[i]];
    const auto given = symbols.find(type);
    const bool has_old = old != nullptr && !old->is_numeric();
    elements.indices.push_back(labels.index_of(given != symbols.end() ? given->second
                                               : has_old              ? old->labels[old->indices[i]]
                                                                      : type));
  }
  for (const auto& entry : number_names) names.push_back(entry.second);
  const auto is_present = [&](const auto& entry) { return std::ranges::count(names, entry.first) > 0; };
  if (!names.empty() && std::ranges::none_of(symbols, is_present))
    throw input_error(path.string(), ": --element: no particle has the type \"", symbols.begin()->first, "\"; ",
                      suggest(symbols.begin()->first, {names.begin(), names.end()}));
  elements.labels = labels.labels();
  std::erase_if(frame.columns, [](const Column& column) { return column.name == "element"; });
  frame.columns.push_back(std::move(elements));
}

class NamedTrajectory : public Trajectory {
 public:
  NamedTrajectory(const fs::path& path, const FileFormat* format, ParticleNaming naming, ReadContext context)
      : path_(path),
        naming_(std::move(naming)),
        context_(std::move(context)),
        bare_(open_bare(path, format, context_.warn)),
        seeks_topology_(naming_.topology.empty() && format_of(path, format).needs_topology) {
    if (!naming_.topology.empty()) topology_ = read_topology(naming_.topology, context_);
  }

  uint32_t frame_count() override { return bare_->frame_count(); }

  std::optional<ParticleFrame> read(uint32_t number) override {
    std::optional<ParticleFrame> frame = bare_->read(number);
    if (!frame) return frame;
    if (std::exchange(seeks_topology_, false)) topology_ = topology_beside(path_, frame->positions.size(), context_);
    if (topology_) add_topology(*frame, *topology_, path_);
    if (!naming_.elements.empty()) give_elements(*frame, naming_.elements, path_);
    return frame;
  }

 private:
  fs::path path_;
  ParticleNaming naming_;
  ReadContext context_;
  std::unique_ptr<Trajectory> bare_;
  bool seeks_topology_;
  std::optional<ParticleFrame> topology_;
};

}  // namespace

std::unique_ptr<Trajectory> open_particles(const std::filesystem::path& path, const FileFormat* format,
                                           const ParticleNaming& naming, const ReadContext& context) {
  return std::make_unique<NamedTrajectory>(path, format, naming, context);
}

}  // namespace raykiln
