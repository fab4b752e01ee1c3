#include <embree3/rtcore.h>

#include <cstring>

#include "core/stopwatch.h"
#include "core/threads.h"
#include "tracer.h"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace raykiln::raybench {
namespace {

// Embree's manual asks for this on each thread, and the kernels are compiled likewise.
class FlushDenormals {
#ifdef __x86_64__
 public:
  FlushDenormals() { _mm_setcsr(saved_ | flush_results_and_inputs); }
  ~FlushDenormals() { _mm_setcsr(saved_); }

 private:
  static constexpr unsigned flush_results_and_inputs = 0x8040;
  unsigned saved_ = _mm_getcsr();
#endif
};

class EmbreeTracer : public Tracer {
 public:
  EmbreeTracer(const Mesh& mesh, std::span<const Ray> rays, bool high_quality) : rays_(rays), hits_(rays.size()) {
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    const auto copy = [&](RTCBufferType type, RTCFormat format, const auto& values) {
      const size_t stride = sizeof values[0];
      std::memcpy(rtcSetNewGeometryBuffer(geometry, type, 0, format, stride, values.size()), values.data(),
                  stride * values.size());
    };
    copy(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.positions);
    copy(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.triangles);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene_.get(), geometry);
    rtcReleaseGeometry(geometry);
    rtcSetSceneBuildQuality(scene_.get(), high_quality ? RTC_BUILD_QUALITY_HIGH : RTC_BUILD_QUALITY_MEDIUM);
    rtcCommitScene(scene_.get());
  }

  double trace() override {
    const Stopwatch stopwatch;
    parallel_for(rays_.size(), 4096, [&](size_t begin, size_t end) {
      [[maybe_unused]] const FlushDenormals flush;
      RTCIntersectContext context;
      rtcInitIntersectContext(&context);
      for (size_t index = begin; index < end; index++) {
        const Ray& ray = rays_[index];
        RTCRayHit query{.ray = {ray.origin.x, ray.origin.y, ray.origin.z, 0, ray.direction.x, ray.direction.y,
                                ray.direction.z, 0, ray.t_max, ~0U},
                        .hit = {.primID = RTC_INVALID_GEOMETRY_ID, .geomID = RTC_INVALID_GEOMETRY_ID}};
        rtcIntersect1(scene_.get(), &context, &query);
        hits_[index] = {query.ray.tfar, query.hit.u, query.hit.v, query.hit.primID};
      }
    });
    return stopwatch.seconds();
  }

  std::vector<Hit> hits() const override { return hits_; }

 private:
  std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_{rtcNewDevice(nullptr), rtcReleaseDevice};
  std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene_{rtcNewScene(device_.get()), rtcReleaseScene};
  std::span<const Ray> rays_;
  std::vector<Hit> hits_;
};

}  // namespace

std::unique_ptr<Tracer> make_embree_tracer(const Mesh& mesh, std::span<const Ray> rays, bool high_quality) {
  return std::make_unique<EmbreeTracer>(mesh, rays, high_quality);
}

}  // namespace raykiln::raybench
