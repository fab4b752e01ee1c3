// PLY without faces: each vertex is a particle, and its properties are columns.
#include <algorithm>
#include <limits>

#include "formats/particles/readers/columns.h"
#include "formats/particles/readers/limits.h"
#include "formats/particles/readers/readers.h"
#include "formats/particles/readers/text_rows.h"
#include "formats/ply/ply_rows.h"
#include "formats/text/text_encoding.h"

namespace raykiln {
namespace {

constexpr size_t block_bytes = 4 << 20;

// The header within the first bytes of a file. A text in UTF-16 is decoded first.
struct PlyStart {
  PlyStart(ByteStream& bytes, uint64_t size_bound) {
    bytes.append_to(head, particle_limits::line_bytes);
    head = narrowed(std::move(head));
    WordReader text(bytes.path(), head);
    header = read_ply_header(text, size_bound - std::min<uint64_t>(size_bound, head.size()));
    body_start = head.size() - text.unread().size();
  }

  std::string head;
  PlyHeader header;
  size_t body_start = 0;
};

std::vector<FieldRole> roles_of(const PlyElement& vertices) {
  std::vector<FieldRole> roles;
  for (const PlyProperty& property : vertices.properties)
    roles.push_back({property.length_type ? FieldRole::unused : FieldRole::number, property.name});
  for (int axis = 0; axis < 3; axis++)
    if (const auto place = vertices.find_value({std::string_view("xyz").substr(axis, 1)}))
      roles[*place].kind = FieldRole::Kind(axis);
  return roles;
}

Error cut_off(const ByteStream& bytes, const PlyElement& vertices) {
  return input_error(bytes.path(), ": the file is cut off: it does not hold the ", vertices.count,
                     " particles that its header promises");
}

void append_binary(ByteStream& bytes, const PlyStart& start, const PlyElement& vertices, FrameBuilder& builder) {
  std::vector<size_t> offsets{0};
  for (const PlyProperty& property : vertices.properties) offsets.push_back(offsets.back() + size_of(property.type));
  const size_t stride = offsets.back();
  bytes.seek(start.body_start);
  std::string block;
  for (size_t left = vertices.count, count = 0; left > 0; left -= count) {
    count = std::min(left, block_bytes / stride);
    block.clear();
    if (bytes.append_to(block, count * stride) < count * stride) throw cut_off(bytes, vertices);
    builder.append(count, [&](size_t row, FrameBuilder::Writer& writer) {
      for (size_t i = 0; i + 1 < offsets.size(); i++)
        writer.set_number(
            i, load_scalar(vertices.properties[i].type, &block[row * stride + offsets[i]], *start.header.byte_order));
    });
  }
}

// Lists and earlier elements hide where a row starts, so these rare files are held whole and walked value by value.
void append_irregular(ByteStream& bytes, const PlyStart& start, const PlyElement& vertices, FrameBuilder& builder) {
  std::string file;
  bytes.seek(0);
  while (bytes.append_to(file, block_bytes) > 0) continue;
  file = narrowed(std::move(file));
  WordReader text(bytes.path(), file);
  const PlyHeader header = read_ply_header(text);
  PlyRows rows(bytes.path(), header, text);
  for (const PlyElement* element = start.header.elements.data(); element != &vertices; element++)
    rows.read(*element, [] {});

  const size_t width = vertices.properties.size();
  std::vector<double> values;
  const auto flush = [&] {
    builder.append(values.size() / width, [&](size_t row, FrameBuilder::Writer& writer) {
      for (size_t i = 0; i < width; i++) writer.set_number(i, values[row * width + i]);
    });
    values.clear();
  };
  rows.read(vertices, [&] {
    for (size_t i = 0; i < width; i++) values.push_back(vertices.properties[i].length_type ? 0 : rows.value(i));
    if (values.size() * sizeof(double) >= block_bytes) flush();
  });
  flush();
}

ParticleFrame read_ascii(const std::filesystem::path& path, const PlyElement& vertices, const MessageSink& warn) {
  LineStream lines(path);
  for (bool in_header = true; in_header && lines.skip_blank_lines(); lines.advance())
    in_header = lower_case(fields_of(lines.line().text)[0]) != "end_header";
  const RowLayout layout{roles_of(vertices), vertices.properties.size()};
  ParticleFrame frame;
  if (!TextRows(lines, layout, &frame, warn).take(vertices.count)) throw cut_off(lines.bytes(), vertices);
  return frame;
}

// Gaussian splats store their colour as a spherical harmonic, their three deviations as logarithms, and their opacity
// as a logit. Most are flat, so the middle deviation is the radius. The faintest would only hide the rest.
void add_columns_of_splats(ParticleFrame& frame) {
  std::vector<std::vector<float>> given;
  for (const char* name : {"f_dc_0", "f_dc_1", "f_dc_2", "scale_0", "scale_1"})
    if (const Column* column = find_column(frame, name)) given.push_back(column->numbers);
  if (given.size() < 5 || find_column(frame, "red") != nullptr) return;
  constexpr float constant_harmonic = 0.2820948F, faintest = -2;
  const Column *third = find_column(frame, "scale_2"), *opacity = find_column(frame, "opacity");
  Column radii{"radius", given[3]};
  for (size_t i = 0; i < radii.numbers.size(); i++) {
    const auto [less, more] = std::minmax(given[3][i], given[4][i]);
    const float middle = third != nullptr ? std::max(less, std::min(more, third->numbers[i])) : less;
    radii.numbers[i] = opacity != nullptr && opacity->numbers[i] < faintest ? 0 : std::exp(middle);
  }
  frame.columns.push_back(std::move(radii));
  for (int channel = 0; channel < 3; channel++) {
    for (float& value : given[channel]) value = std::clamp(0.5F + constant_harmonic * value, 0.0F, 1.0F);
    frame.columns.push_back({channel_names[channel], std::move(given[channel])});
  }
}

class PlyPoints : public Trajectory {
 public:
  PlyPoints(std::filesystem::path path, MessageSink warn) : path_(std::move(path)), warn_(std::move(warn)) {}

  uint32_t frame_count() override { return 1; }

  std::optional<ParticleFrame> read(uint32_t frame) override {
    if (frame > 0) return std::nullopt;
    ByteStream bytes(path_);
    const PlyStart start(bytes, bytes.size_bound());
    const auto& elements = start.header.elements;
    const auto vertices = std::ranges::find(elements, "vertex", &PlyElement::name);
    if (vertices == elements.end() || !vertices->find_value({"x"}) || !vertices->find_value({"y"}))
      throw input_error(bytes.path(), ": the file has no vertices with x, y and z");
    const bool is_regular =
        vertices == elements.begin() && std::ranges::none_of(vertices->properties, [](const PlyProperty& property) {
          return property.length_type.has_value();
        });

    ParticleFrame result;
    if (is_regular && !start.header.byte_order) {
      result = read_ascii(path_, *vertices, warn_);
    } else {
      std::vector<FieldRole> roles = roles_of(*vertices);
      for (size_t i = 0; i < roles.size(); i++)
        roles[i].is_float = start.header.byte_order && vertices->properties[i].type == ScalarType::float32;
      FrameBuilder builder(bytes.path(), std::move(roles));
      builder.reserve(vertices->count);
      is_regular ? append_binary(bytes, start, *vertices, builder) : append_irregular(bytes, start, *vertices, builder);
      result = builder.finish(warn_);
    }
    const auto red = vertices->find_value({"red", "diffuse_red", "r"});
    const double white = red ? ply_white(vertices->properties[*red].type) : 1;
    add_columns_of_splats(result);
    standardize_columns(result, white == 1 ? 0 : white);
    return result;
  }

 private:
  std::filesystem::path path_;
  MessageSink warn_;
};

}  // namespace

bool is_ply_of_points(const std::filesystem::path& path) {
  ByteStream bytes(path);
  // Counts that the file cannot hold are for the reader to report.
  const PlyStart start(bytes, std::numeric_limits<int64_t>::max());
  return std::ranges::none_of(start.header.elements, &PlyElement::has_faces);
}

std::unique_ptr<Trajectory> open_ply_points(const std::filesystem::path& path, MessageSink warn) {
  return std::make_unique<PlyPoints>(path, std::move(warn));
}

}  // namespace raykiln
