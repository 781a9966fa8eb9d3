// A chase with DetourCrowd, at its fastest settings that still avoid: the lowest avoidance quality,
// a short neighbour range, no corridor optimisation, and corridors patched instead of replanned.

#include <DetourCommon.h>
#include <DetourCrowd.h>

#include <cstdlib>

namespace {

const int MAX_PATH = 255;
const float EXTENTS[] = {1, 1, 1};

struct Chase {
    dtCrowd crowd;
    dtNavMeshQuery query;
    float speed, reach;

    // The crowd's own queue does 100 search steps an update, which would leave most bodies waiting.
    void plan(dtCrowdAgent* agent, const float* target) {
        const dtQueryFilter* filter = crowd.getFilter(0);
        dtPolyRef goal = 0, path[MAX_PATH];
        float end[3];
        int length = 0;
        query.findNearestPoly(target, EXTENTS, filter, &goal, end);
        if (!goal) return;
        query.findPath(agent->corridor.getFirstPoly(), goal, agent->npos, end, filter, path, &length,
                       MAX_PATH);
        if (length == 0) return;
        agent->corridor.setCorridor(end, path, length);
        agent->targetState = DT_CROWDAGENT_TARGET_VALID;
    }

    void follow(dtCrowdAgent* agent, const float* target) {
        agent->corridor.moveTargetPosition(target, &query, crowd.getFilter(0));
        const bool is_lost = dtVdist2DSqr(agent->corridor.getTarget(), target) > 1;
        if (is_lost || agent->targetState != DT_CROWDAGENT_TARGET_VALID) plan(agent, target);
        agent->targetRef = agent->corridor.getLastPoly();
        dtVcopy(agent->targetPos, agent->corridor.getTarget());
        const bool has_arrived = dtVdist2DSqr(agent->npos, target) <= reach * reach;
        agent->params.maxSpeed = has_arrived ? 0 : speed;
        agent->params.updateFlags = has_arrived ? 0 : DT_CROWD_OBSTACLE_AVOIDANCE;
    }
};

}  // namespace

extern "C" Chase* detour_new(dtNavMesh* mesh, const float* starts, int count, float radius,
                             float speed, float reach) {
    Chase* chase = new Chase;
    chase->speed = speed;
    chase->reach = reach;
    if (!chase->crowd.init(count, radius, mesh)) std::abort();
    if (dtStatusFailed(chase->query.init(mesh, 2048))) std::abort();
    dtObstacleAvoidanceParams low = *chase->crowd.getObstacleAvoidanceParams(0);
    low.velBias = 0.5f;
    low.adaptiveDivs = 5;
    low.adaptiveRings = 2;
    low.adaptiveDepth = 1;
    chase->crowd.setObstacleAvoidanceParams(0, &low);
    dtCrowdAgentParams params = {};
    params.radius = radius;
    params.height = 1.8f;
    params.maxAcceleration = 20;
    params.collisionQueryRange = 1.6f;
    for (int i = 0; i < count; i++) chase->crowd.addAgent(starts + 3 * i, &params);
    return chase;
}

// Body i chases target i modulo target_count.
extern "C" void detour_step(Chase* chase, const float* targets, int target_count, float seconds) {
    for (int i = 0; i < chase->crowd.getAgentCount(); i++) {
        chase->follow(chase->crowd.getEditableAgent(i), targets + 3 * (i % target_count));
    }
    chase->crowd.update(seconds, nullptr);
}

extern "C" void detour_position(Chase* chase, int body, float* position) {
    dtVcopy(position, chase->crowd.getAgent(body)->npos);
}

extern "C" void detour_free(Chase* chase) { delete chase; }

// The height of the mesh within a metre of the point, or NaN.
extern "C" void detour_heights(const dtNavMesh* mesh, const float* points, int count, float* heights) {
    dtNavMeshQuery query;
    if (dtStatusFailed(query.init(mesh, 64))) std::abort();
    const dtQueryFilter filter;
    for (int i = 0; i < count; i++) {
        dtPolyRef polygon = 0;
        float nearest[3];
        query.findNearestPoly(points + 3 * i, EXTENTS, &filter, &polygon, nearest);
        heights[i] = polygon ? nearest[1] : NAN;
    }
}
