#include "render/caustics/photon_store.h"

#include <bit>

#include "core/integers.h"
#include "film/tiles.h"
#include "render/learning/media_probe.h"

namespace raykiln {
namespace {

// Several small epochs are held at once, so that a batch of paths is long enough to fill the device. A CPU wants them
// to stay in its caches. How many there are changes no byte.
constexpr uint64_t most_photons_on_cpu = 1 << 16, most_photons_on_gpu = 1 << 23;
constexpr uint64_t bytes_per_photon = 2 * sizeof(PhotonRecord) + 5 * sizeof(uint32_t);

template <class... Outputs>
void trace_scattered(PacedKernel& kernel, uint32_t photons, const Outputs&... outputs) {
  const auto blocks = uint32_t(divide_up(photons, PHOTONS_PER_BLOCK));
  kernel.run(blocks * PHOTONS_PER_BLOCK, photons, scattering_stride(blocks), outputs...);
}

}  // namespace

PhotonStore::PhotonStore(Workbench& bench)
    : bench_(bench),
      trace_(bench, "schedule/photons.cl", "trace_photons", PacedKernel::Kind::scene),
      caustics_(bench.scene.frame().caustics) {
  const std::vector<MediaList> media = media_round_lamps(bench);
  bench.scene.learned().lamp_media = bench.device.upload(media, "the lamps' media");
  caustics_.has_lamp_media = !media.empty();
}

void PhotonStore::aim(const std::vector<AimedSource>& sources, const ViewScale& radius) {
  std::vector<PhotonSourceRecord> records;
  std::vector<GlowNodeRecord> nodes;
  uint32_t photon_count = 0;
  for (const auto& [source, tree, count] : sources) {
    PhotonSourceRecord& record = records.emplace_back(source.record);
    record.first_photon = photon_count, record.photon_count = count;
    record.density = float(std::min(count / source.ray_measure, 1e30));
    record.aim = uint32_t(nodes.size());
    for (GlowNodeRecord node : tree.nodes) {
      node.children += node.children == 0 ? 0 : record.aim;
      nodes.push_back(node);
    }
    photon_count += count;
  }
  LearnedBuffers& learned = bench_.scene.learned();
  learned.photon_sources = bench_.device.upload(records, "the photons' sources");
  learned.photon_aims = bench_.device.upload(nodes, "the photons' aim");
  caustics_.radius = radius;
  caustics_.source_count = uint32_t(records.size());
  caustics_.photon_count = photon_count;
  caustics_.slot_count = std::max(std::bit_ceil(photon_count) / 2, 4096u);
}

std::vector<TriedPhoton> PhotonStore::try_photons(uint32_t seed) {
  FrameRecord frame = bench_.scene.frame();
  frame.caustics = caustics_, frame.seed = seed;
  bench_.scene.lend_frame(frame);
  const Device& device = bench_.device;
  const uint32_t count = caustics_.photon_count;
  const cl::Buffer traced = device.allocate(count * sizeof(PhotonRecord), "the photons");
  const cl::Buffer aims = device.allocate(count * sizeof(float4), "the photons"),
                   unused = device.allocate(4, "nothing");
  trace_scattered(trace_, count, traced, unused, unused, aims, cl_uint(true));
  bench_.scene.set_frame(bench_.scene.frame());

  const std::vector<PhotonRecord> records = device.download<PhotonRecord>(traced, count);
  std::vector<TriedPhoton> photons;
  photons.reserve(count);
  for (const float4& aim : device.download<float4>(aims, count))
    photons.push_back({records[photons.size()], aim.x, aim.y, aim.z, aim.w != 0});
  return photons;
}

void PhotonStore::allocate() {
  const DeviceInfo& info = bench_.device.info();
  const uint64_t affordable =
      std::min({bench_.is_gpu() ? most_photons_on_gpu : most_photons_on_cpu,
                std::min(info.memory_bytes / 16, bench_.scene.spare_bytes() / 2) / bytes_per_photon,
                info.max_allocation_bytes / sizeof(PhotonRecord)});
  const uint32_t largest_part = std::max(caustics_.photon_count, caustics_.slot_count);
  epochs_at_once_ =
      uint32_t(std::clamp<uint64_t>(affordable / largest_part, 1, divide_up(bench_.settings.spp, SAMPLES_PER_EPOCH)));

  const size_t photons = size_t(epochs_at_once_) * caustics_.photon_count,
               slots = size_t(epochs_at_once_) * caustics_.slot_count;
  const auto room = [&](size_t bytes) {
    bench_.stats.learned_bytes += bytes;
    return bench_.device.allocate_unset(bytes, "the photons");
  };
  LearnedBuffers& learned = bench_.scene.learned();
  for (cl::Buffer* buffer : {&traced_, &learned.photons}) *buffer = room(photons * sizeof(PhotonRecord));
  for (cl::Buffer* buffer : {&counts_, &heads_, &learned.photon_slots}) *buffer = room(slots * sizeof(uint32_t));
  links_ = room(photons * sizeof(uint32_t));
  learned.photon_marks = room(slots / SLOTS_PER_MARK_WORD * sizeof(uint32_t));
  sorted_count_ = room(sizeof(uint32_t));
  bench_.device.fill_with_zeros(counts_), bench_.device.fill_with_zeros(heads_);
  list_.emplace(bench_, "build/photon_index.cl", "list_photons", PacedKernel::Kind::plain);
  sort_.emplace(bench_, "build/photon_index.cl", "sort_photons", PacedKernel::Kind::plain);
}

void PhotonStore::trace(uint32_t epochs) {
  const LearnedBuffers& learned = bench_.scene.learned();
  const cl::Buffer& frame = bench_.scene.frame_buffer();
  const uint32_t photons = epochs * caustics_.photon_count;
  bench_.device.fill_with_zeros(learned.photon_marks), bench_.device.fill_with_zeros(sorted_count_);
  trace_scattered(trace_, photons, traced_, links_, counts_, sorted_count_, cl_uint(false));
  list_->run(photons, frame, counts_, links_, heads_);
  sort_->run(epochs * caustics_.slot_count, frame, counts_, links_, heads_, traced_, learned.photons, sorted_count_,
             learned.photon_slots, learned.photon_marks);
  bench_.stats.photons += photons;
}

SampleSpan PhotonStore::prepare(uint32_t sample) {
  if (epochs_at_once_ == 0) allocate();
  const bool is_held = held_.holds(sample);
  if (!is_held) caustics_.first_epoch = sample / SAMPLES_PER_EPOCH;
  FrameRecord frame = bench_.scene.frame();
  frame.caustics = caustics_;
  bench_.scene.set_frame(frame);
  if (is_held) return held_;

  // No more than the samples so far have had, since a render may stop at any time.
  const uint32_t first = caustics_.first_epoch, wanted = uint32_t(divide_up(bench_.settings.spp, SAMPLES_PER_EPOCH));
  const uint32_t epochs = std::max(std::min({epochs_at_once_, wanted - std::min(first, wanted), 3 * first + 16}), 1u);
  trace(epochs);
  return held_ = {first * SAMPLES_PER_EPOCH, (first + epochs) * SAMPLES_PER_EPOCH};
}

void PhotonStore::lend_epoch(uint32_t sample) {
  prepare(sample);
  FrameRecord frame = bench_.scene.frame();
  frame.caustics.only_epoch = sample / SAMPLES_PER_EPOCH;
  bench_.scene.set_frame(frame);
}

}  // namespace raykiln
