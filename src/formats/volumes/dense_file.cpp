#include "formats/volumes/dense_file.h"

#include "core/error.h"

namespace raykiln {
namespace {

class DenseFile : public VolumeFile {
 public:
  explicit DenseFile(DenseSeries series) : series_(std::move(series)) {}

  uint32_t frame_count() override { return series_.frames; }

  std::optional<VolumeFrame> read(uint32_t frame) override {
    if (frame >= series_.frames) return std::nullopt;
    VolumeGrid grid = series_.grid;
    const uint64_t offset = frame * series_.frame_step * size_of(series_.layout.type);
    grid.samples = dense_samples(series_.bytes.from(offset), series_.layout);
    return VolumeFrame{.grids = {surveyed(std::move(grid))}, .subject = series_.subject, .up = UpAxis::z};
  }

 private:
  DenseSeries series_;
};

}  // namespace

uint64_t series_bytes(const DenseSeries& series, uint64_t numbers) {
  if (double(numbers) * series.frames > 0x1p56)
    throw input_error(series.grid.file.string(), ": its header calls for more samples than any file holds");
  return numbers * series.frames * size_of(series.layout.type);
}

std::unique_ptr<VolumeFile> dense_file(DenseSeries series) { return std::make_unique<DenseFile>(std::move(series)); }

}  // namespace raykiln
