// Bakes a tiled navmesh with Recast, for the default body.

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <vector>

#define CHECK(call) ((call) ? void() : (std::fputs("failed: " #call "\n", stderr), std::abort()))

namespace {

const float RADIUS = 0.4f, HEIGHT = 1.8f, CLIMB = 0.4f, SLOPE = 45;
// The cells of Recast's own demo. Finer ones would be more exact, and slower.
const float CELL = 0.3f, CELL_HEIGHT = 0.2f;
const int TILE_CELLS = 96, RADIUS_CELLS = 2, HEIGHT_CELLS = 9, CLIMB_CELLS = 2;
const int BORDER_CELLS = RADIUS_CELLS + 3;
const float TILE = TILE_CELLS * CELL, BORDER = BORDER_CELLS * CELL;

template <class T> std::unique_ptr<T, void (*)(T*)> own(T* object, void (*release)(T*)) {
    return {object, release};
}

struct Level {
    const float* vertices;
    int vertex_count;
    float min[3], max[3];
};

struct Tile {
    int x, z;
    std::vector<int> triangles;
    std::vector<unsigned char> areas;
};

void find_ground(rcContext* context, const Level& level, Tile& tile, rcCompactHeightfield& ground) {
    const int side = TILE_CELLS + 2 * BORDER_CELLS, count = int(tile.areas.size());
    const float min[] = {level.min[0] + tile.x * TILE - BORDER, level.min[1],
                         level.min[2] + tile.z * TILE - BORDER};
    const float max[] = {min[0] + side * CELL, level.max[1], min[2] + side * CELL};
    auto solid = own(rcAllocHeightfield(), rcFreeHeightField);
    CHECK(rcCreateHeightfield(context, *solid, side, side, min, max, CELL, CELL_HEIGHT));
    rcClearUnwalkableTriangles(context, SLOPE, level.vertices, level.vertex_count,
                               tile.triangles.data(), count, tile.areas.data());
    CHECK(rcRasterizeTriangles(context, level.vertices, level.vertex_count, tile.triangles.data(),
                               tile.areas.data(), count, *solid, CLIMB_CELLS));
    rcFilterLowHangingWalkableObstacles(context, CLIMB_CELLS, *solid);
    rcFilterLedgeSpans(context, HEIGHT_CELLS, CLIMB_CELLS, *solid);
    rcFilterWalkableLowHeightSpans(context, HEIGHT_CELLS, *solid);
    CHECK(rcBuildCompactHeightfield(context, HEIGHT_CELLS, CLIMB_CELLS, *solid, ground));
    CHECK(rcErodeWalkableArea(context, RADIUS_CELLS, ground));
}

void add_tile(const Tile& tile, rcPolyMesh& polygons, rcPolyMeshDetail& detail, dtNavMesh& mesh) {
    std::fill_n(polygons.flags, polygons.npolys, 1);
    dtNavMeshCreateParams params = {};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyAreas = polygons.areas;
    params.polyFlags = polygons.flags;
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    params.walkableHeight = HEIGHT;
    params.walkableRadius = RADIUS;
    params.walkableClimb = CLIMB;
    params.tileX = tile.x;
    params.tileY = tile.z;
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    params.cs = CELL;
    params.ch = CELL_HEIGHT;
    params.buildBvTree = true;
    unsigned char* data;
    int size;
    CHECK(dtCreateNavMeshData(&params, &data, &size));
    CHECK(dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)));
}

void bake_tile(const Level& level, Tile& tile, bool monotone, dtNavMesh& mesh) {
    rcContext context(false);
    auto ground = own(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    find_ground(&context, level, tile, *ground);
    if (monotone) {
        CHECK(rcBuildRegionsMonotone(&context, *ground, BORDER_CELLS, 8 * 8, 20 * 20));
    } else {
        CHECK(rcBuildDistanceField(&context, *ground));
        CHECK(rcBuildRegions(&context, *ground, BORDER_CELLS, 8 * 8, 20 * 20));
    }
    auto contours = own(rcAllocContourSet(), rcFreeContourSet);
    CHECK(rcBuildContours(&context, *ground, 1.3f, int(12 / CELL), *contours));
    auto polygons = own(rcAllocPolyMesh(), rcFreePolyMesh);
    CHECK(rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons));
    auto detail = own(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    CHECK(rcBuildPolyMeshDetail(&context, *polygons, *ground, 6 * CELL, CELL_HEIGHT, *detail));
    if (polygons->npolys > 0) add_tile(tile, *polygons, *detail, mesh);
}

std::vector<Tile> sort_into_tiles(const Level& level, const int* triangles, const bool* walkable,
                                  int count) {
    auto tile_of = [&](float at, int axis) {
        return int((rcClamp(at, level.min[axis], level.max[axis]) - level.min[axis]) / TILE);
    };
    const int width = tile_of(level.max[0], 0) + 1, depth = tile_of(level.max[2], 2) + 1;
    std::vector<Tile> tiles;
    for (int i = 0; i < width * depth; i++) tiles.push_back({i % width, i / width, {}, {}});
    for (int i = 0; i < count; i++) {
        const int* corners = triangles + 3 * i;
        auto range = [&](int axis) {
            auto at = [&](int corner) { return level.vertices[3 * corners[corner] + axis]; };
            auto ends = std::minmax({at(0), at(1), at(2)});
            return std::pair(tile_of(ends.first - BORDER, axis), tile_of(ends.second + BORDER, axis));
        };
        const auto xs = range(0), zs = range(2);
        for (int z = zs.first; z <= zs.second; z++) {
            for (int x = xs.first; x <= xs.second; x++) {
                Tile& tile = tiles[z * width + x];
                tile.triangles.insert(tile.triangles.end(), corners, corners + 3);
                tile.areas.push_back(walkable[i] ? RC_WALKABLE_AREA : RC_NULL_AREA);
            }
        }
    }
    return tiles;
}

}  // namespace

extern "C" dtNavMesh* recast_bake(const float* vertices, int vertex_count, const int* triangles,
                                  const bool* walkable, int triangle_count, bool monotone) {
    Level level = {vertices, vertex_count, {}, {}};
    rcCalcBounds(vertices, vertex_count, level.min, level.max);
    std::vector<Tile> tiles = sort_into_tiles(level, triangles, walkable, triangle_count);
    dtNavMeshParams params = {{}, TILE, TILE, int(tiles.size()), 4096};
    rcVcopy(params.orig, level.min);
    dtNavMesh* mesh = dtAllocNavMesh();
    CHECK(dtStatusSucceed(mesh->init(&params)));
    for (Tile& tile : tiles) bake_tile(level, tile, monotone, *mesh);
    return mesh;
}

extern "C" int recast_polygon_count(const dtNavMesh* mesh) {
    int count = 0;
    for (int i = 0; i < mesh->getMaxTiles(); i++) {
        if (const dtMeshHeader* header = mesh->getTile(i)->header) count += header->polyCount;
    }
    return count;
}

extern "C" void recast_free(dtNavMesh* mesh) { dtFreeNavMesh(mesh); }
