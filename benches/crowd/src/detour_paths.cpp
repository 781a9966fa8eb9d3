// Paths with Detour, from two places to the corners between them.

#include <DetourCommon.h>
#include <DetourNavMeshQuery.h>

#include <cfloat>
#include <cstdlib>

namespace {

const int MAX_PATH = 2048;
// The points are on open ground, so a small box finds them, and is the fastest.
const float EXTENTS[] = {0.1f, 1, 0.1f};

struct Paths {
    dtNavMeshQuery query;
    dtQueryFilter filter;
    dtPolyRef polygons[MAX_PATH];
};

}  // namespace

extern "C" Paths* detour_paths_new(const dtNavMesh* mesh, int nodes) {
    Paths* paths = new Paths;
    if (dtStatusFailed(paths->query.init(mesh, nodes))) std::abort();
    return paths;
}

extern "C" void detour_paths_free(Paths* paths) { delete paths; }

// Returns the number of points on the path, or 0 if no whole path was found.
extern "C" int detour_path(Paths* paths, const float* from, const float* to, bool try_straight,
                           float* points, int max_points) {
    auto& [query, filter, polygons] = *paths;
    dtPolyRef first = 0, last = 0;
    float start[3], end[3];
    query.findNearestPoly(from, EXTENTS, &filter, &first, start);
    query.findNearestPoly(to, EXTENTS, &filter, &last, end);
    if (!first || !last) return 0;
    int length = 0, count = 0;
    if (try_straight) {
        float share, normal[3];
        query.raycast(first, start, end, &filter, &share, normal, polygons, &length, MAX_PATH);
        if (share == FLT_MAX && length > 0 && polygons[length - 1] == last) {
            dtVcopy(points, start);
            dtVcopy(points + 3, end);
            return 2;
        }
    }
    query.findPath(first, last, start, end, &filter, polygons, &length, MAX_PATH);
    if (length == 0 || polygons[length - 1] != last) return 0;
    const dtStatus status =
        query.findStraightPath(start, end, polygons, length, points, nullptr, nullptr, &count, max_points);
    return status == DT_SUCCESS ? count : 0;
}
