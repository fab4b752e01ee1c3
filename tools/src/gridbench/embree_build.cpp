#include "embree_build.h"

#include <embree3/rtcore.h>

#include <memory>

#include "core/stopwatch.h"
#include "core/text.h"
#include "core/threads.h"

namespace raykiln::gridbench {

double time_embree_build(std::span<const Particle> balls, bool low_quality) {
  static const std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device(
      rtcNewDevice(concat("threads=", thread_count()).c_str()), rtcReleaseDevice);
  const std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene(rtcNewScene(device.get()), rtcReleaseScene);
  const RTCBuildQuality quality = low_quality ? RTC_BUILD_QUALITY_LOW : RTC_BUILD_QUALITY_MEDIUM;
  RTCGeometry geometry = rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_SPHERE_POINT);
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT4, balls.data(), 0, sizeof(Particle),
                             balls.size());
  rtcSetGeometryBuildQuality(geometry, quality);
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene.get(), geometry);
  rtcReleaseGeometry(geometry);
  rtcSetSceneBuildQuality(scene.get(), quality);
  const Stopwatch stopwatch;
  rtcCommitScene(scene.get());
  return stopwatch.seconds();
}

}  // namespace raykiln::gridbench
