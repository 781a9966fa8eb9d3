// Occlusion queries on Embree 4, in packets of each width.

#include <embree4/rtcore.h>

#include <algorithm>
#include <cstring>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

struct Line {
  float from[3], to[3];
};

template <int N, typename Packet, typename Query>
static void test_packets(const Line* lines, size_t count, bool* blocked, Query query) {
  for (size_t first = 0; first < count; first += N) {
    const int used = std::min<size_t>(N, count - first);
    alignas(64) int valid[N];
    Packet packet;
    // A packet of any width, a single ray included, is twelve rows of N numbers.
    RTCRayN* rays = reinterpret_cast<RTCRayN*>(&packet);
    for (int i = 0; i < N; i++) {
      const Line& line = lines[first + std::min(i, used - 1)];
      valid[i] = i < used ? -1 : 0;
      RTCRayN_org_x(rays, N, i) = line.from[0];
      RTCRayN_org_y(rays, N, i) = line.from[1];
      RTCRayN_org_z(rays, N, i) = line.from[2];
      RTCRayN_dir_x(rays, N, i) = line.to[0] - line.from[0];
      RTCRayN_dir_y(rays, N, i) = line.to[1] - line.from[1];
      RTCRayN_dir_z(rays, N, i) = line.to[2] - line.from[2];
      RTCRayN_tnear(rays, N, i) = 0;
      RTCRayN_tfar(rays, N, i) = 1;
      RTCRayN_time(rays, N, i) = 0;
      RTCRayN_mask(rays, N, i) = ~0u;
      RTCRayN_flags(rays, N, i) = 0;
    }
    query(valid, &packet);
    for (int i = 0; i < used; i++) blocked[first + i] = RTCRayN_tfar(rays, N, i) < 0;
  }
}

extern "C" const char* embree_version() { return RTC_VERSION_STRING; }

extern "C" RTCScene embree_build(const float* vertices, size_t vertex_count,
                                 const unsigned* triangles, size_t triangle_count, int quality) {
  static RTCDevice device = rtcNewDevice("threads=1");
  RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  auto fill = [&](RTCBufferType type, RTCFormat format, const void* data, size_t count) {
    std::memcpy(rtcSetNewGeometryBuffer(mesh, type, 0, format, 12, count), data, 12 * count);
  };
  fill(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, vertices, vertex_count);
  fill(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, triangles, triangle_count);
  rtcCommitGeometry(mesh);
  // Without RTC_SCENE_FLAG_ROBUST, Embree is faster and not watertight.
  RTCScene scene = rtcNewScene(device);
  rtcSetSceneBuildQuality(scene, RTCBuildQuality(quality));
  rtcAttachGeometry(scene, mesh);
  rtcReleaseGeometry(mesh);
  rtcCommitScene(scene);
  return scene;
}

extern "C" void embree_release(RTCScene scene) { rtcReleaseScene(scene); }

extern "C" void embree_test(RTCScene scene, const Line* lines, size_t count, bool* blocked,
                            int width, bool coherent) {
#ifdef __SSE__
  // Embree's manual asks for denormals to be flushed to zero.
  const unsigned mode = _mm_getcsr();
  _mm_setcsr(mode | 0x8040);
#endif
  RTCOccludedArguments args;
  rtcInitOccludedArguments(&args);
  args.flags = coherent ? RTC_RAY_QUERY_FLAG_COHERENT : RTC_RAY_QUERY_FLAG_INCOHERENT;
  args.feature_mask = RTC_FEATURE_FLAG_TRIANGLE;
  if (width == 1) {
    test_packets<1, RTCRay>(lines, count, blocked,
                            [&](int*, RTCRay* ray) { rtcOccluded1(scene, ray, &args); });
  } else if (width == 4) {
    test_packets<4, RTCRay4>(lines, count, blocked,
                             [&](int* valid, RTCRay4* rays) { rtcOccluded4(valid, scene, rays, &args); });
  } else if (width == 8) {
    test_packets<8, RTCRay8>(lines, count, blocked,
                             [&](int* valid, RTCRay8* rays) { rtcOccluded8(valid, scene, rays, &args); });
  } else {
    test_packets<16, RTCRay16>(lines, count, blocked,
                               [&](int* valid, RTCRay16* rays) { rtcOccluded16(valid, scene, rays, &args); });
  }
#ifdef __SSE__
  _mm_setcsr(mode);
#endif
}
