// raykiln-openvdb FILE: writes the grids of an OpenVDB file as records. It is a program of its own because the library
// takes long to load, and trusts a file so far that a damaged one can overwrite memory.
#include <openvdb/io/Stream.h>
#include <openvdb/openvdb.h>
#include <tbb/global_control.h>
#include <zlib.h>

#include <cstdlib>
#include <filesystem>
#include <new>

#include "core/os/confinement.h"
#include "formats/volumes/grid_limits.h"
#include "formats/volumes/openvdb/records.h"

namespace raykiln::vdb {
namespace {

std::FILE* output = nullptr;

void write_bytes(const void* bytes, size_t size) {
  if (std::fwrite(bytes, 1, size, output) != size) std::_Exit(EXIT_FAILURE);
}

void write_record(RecordKind kind, const void* bytes, size_t size, openvdb::Coord first = {}, int32_t side = 0) {
  const Record record{kind, uint32_t(size), {first.x(), first.y(), first.z()}, side};
  write_bytes(&record, sizeof record);
  write_bytes(bytes, size);
}

void write_text(RecordKind kind, std::string_view text) {
  write_record(kind, text.data(), std::min<size_t>(text.size(), longest_text));
}

// Nothing is cleared up, which would take long, or meet a half-built tree.
[[noreturn]] void finish(RecordKind kind, std::string_view text) {
  write_text(kind, text);
  std::fflush(output);
  std::_Exit(kind == RecordKind::end ? EXIT_SUCCESS : EXIT_FAILURE);
}

// A file, out of any gzip. The library would read on past its end.
class WholeInput : public std::streambuf {
 public:
  explicit WholeInput(const char* path) : file_(gzopen(path, "rb")) {}

 private:
  int_type underflow() override {
    const int count = gzread(file_, buffer_, sizeof buffer_);
    if (count <= 0) finish(RecordKind::failure, count == 0 ? "it is cut off or damaged" : "its gzip stream is damaged");
    setg(buffer_, buffer_, buffer_ + count);
    return traits_type::to_int_type(buffer_[0]);
  }

  gzFile file_;
  char buffer_[1 << 16];
};

template <class Value>
constexpr uint32_t channels_of = openvdb::VecTraits<Value>::Size;

template <class Value>
void store(const Value& value, float* floats) {
  if constexpr (channels_of<Value> == 1)
    floats[0] = float(value);
  else
    for (int i = 0; i < 3; i++) floats[i] = float(value[i]);
}

// Inactive values count too: they are the inside of a level set.
template <class Node>
void write_node(const Node& node, const typename Node::ValueType& background) {
  constexpr uint32_t channels = channels_of<typename Node::ValueType>;
  if constexpr (Node::LEVEL == 0) {
    float values[Node::SIZE * channels];
    for (openvdb::Index i = 0; i < Node::SIZE; i++) store(node.getValue(i), values + i * channels);
    write_record(RecordKind::leaf, values, sizeof values, node.origin(), Node::DIM);
  } else {
    for (auto tile = node.cbeginValueAll(); tile; ++tile) {
      if (*tile == background) continue;
      float value[3] = {};
      store(*tile, value);
      write_record(RecordKind::tile, value, sizeof value, tile.getCoord(), Node::ChildNodeType::DIM);
    }
    for (auto child = node.cbeginChildOn(); child; ++child) write_node(*child, background);
  }
}

// False if the grid is of another type.
template <class Grid>
bool write_grid_of(const openvdb::GridBase& grid, const char* type) {
  if (grid.type() != std::string("Tree_") + type + "_5_4_3") return false;
  const auto& root = static_cast<const Grid&>(grid).tree().root();
  GridHeading heading{.channels = channels_of<typename Grid::ValueType>,
                      .is_level_set = grid.getGridClass() == openvdb::GRID_LEVEL_SET};
  std::copy_n(grid.transform().baseMap()->getAffineMap()->getConstMat4().asPointer(), 16, heading.from_indices);
  store(root.background(), heading.background);
  std::string bytes(reinterpret_cast<const char*>(&heading), sizeof heading);
  bytes += grid.getName().substr(0, longest_text);
  write_record(RecordKind::grid, bytes.data(), bytes.size());
  write_node(root, root.background());
  return true;
}

void write_grid(const openvdb::GridBase& grid) {
  using namespace openvdb;
  if (!grid.transform().isLinear()) return write_text(RecordKind::frustum_grid, grid.getName());
  if (!(write_grid_of<FloatGrid>(grid, "float") || write_grid_of<DoubleGrid>(grid, "double") ||
        write_grid_of<Int32Grid>(grid, "int32") || write_grid_of<Int64Grid>(grid, "int64") ||
        write_grid_of<BoolGrid>(grid, "bool") || write_grid_of<MaskGrid>(grid, "mask") ||
        write_grid_of<Vec3SGrid>(grid, "vec3s") || write_grid_of<Vec3DGrid>(grid, "vec3d") ||
        write_grid_of<Vec3IGrid>(grid, "vec3i")))
    write_text(RecordKind::grid_of_others, grid.getName());
}

// An empty leaf of vectors takes a hundred times its bytes in the file, and gzip can shrink those again.
void confine_for(const char* path) {
  std::error_code failure;
  const uint64_t size = std::filesystem::file_size(path, failure);
  const uint64_t bytes = std::min((256 << 20) + grid_limits::deflate_ratio * size, 2 * grid_limits::held_bytes);
  output = confine_process(bytes, 10 + size / 1'000'000);
  std::set_new_handler(
      [] { finish(RecordKind::failure, "it is damaged or too large: it calls for more memory than the limit"); });
}

}  // namespace
}  // namespace raykiln::vdb

int main(int count, char** arguments) {
  using namespace raykiln::vdb;
  if (count != 2) return EXIT_FAILURE;
  confine_for(arguments[1]);
  try {
    const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    openvdb::initialize();
    WholeInput input(arguments[1]);
    std::istream stream(&input);
    openvdb::io::Stream file(stream, false);
    for (const openvdb::GridBase::Ptr& grid : *file.getGrids()) write_grid(*grid);
    finish(RecordKind::end, "");
  } catch (const std::exception& error) {
    finish(RecordKind::failure, std::string("it is damaged, or too new for OpenVDB, which says: ") + error.what());
  }
}
