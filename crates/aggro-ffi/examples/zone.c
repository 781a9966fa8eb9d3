// The loop of an MMO zone server: players run circles through a pack of wolves, and each is told of
// what is near. A real server would read packets where this moves players, and send where it
// counts.

#include <aggro.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { PLAYERS = 40, WOLVES = 300, TICK_RATE = 10, TICKS = 60 };

static const char KINDS[] = "[kind.player]\n"
                            "attack = { range = 2, damage = 40 }\n"
                            "interest = { range = 20, leave_range = 22 }\n"
                            "[kind.wolf]\n"
                            "speed = 5\n"
                            "attack = { damage = 2 }\n"
                            "brain = { aggro_range = 6, respawn = 3 }\n";

typedef struct {
    AggroWorld world;
    AggroPose players[PLAYERS];
    AggroEvent *events;
    size_t event_room;
    size_t entered, left, blows, deaths, poses_sent;
} Zone;

static void must(AggroCode code) {
    if (code == AGGRO_OK) return;
    fprintf(stderr, "aggro: %s\n", aggro_last_error());
    exit(EXIT_FAILURE);
}

static AggroVec3 on_circle(float radius, float turns) {
    return (AggroVec3){radius * cosf(turns * 6.2832f), 0, radius * sinf(turns * 6.2832f)};
}

static AggroWorld make_world(void) {
    AggroGeometry geometry;
    AggroLevel level;
    AggroWorld world;
    must(aggro_geometry_new(&geometry));
    must(aggro_geometry_add_floor(geometry, 120, 120));
    must(
        aggro_geometry_add_box(geometry, "keep", NULL, (AggroVec3){0, 3, 0}, (AggroVec3){8, 6, 8}));
    must(aggro_level_new(geometry, &level));
    must(aggro_world_new(level, &(AggroWorldDef){.seed = 7, .tick_rate = TICK_RATE}, &world));
    must(aggro_free(geometry));
    must(aggro_free(level));
    must(aggro_load_kinds(world, KINDS, "zone.c"));
    return world;
}

static void populate(Zone *zone) {
    AggroSpawnDef player = {0}, wolf = {0};
    must(aggro_find_kind(zone->world, "player", &player.kind));
    must(aggro_find_kind(zone->world, "wolf", &wolf.kind));
    must(aggro_bake_for(zone->world, wolf.kind));
    for (int i = 0; i < PLAYERS; i++) {
        player.position = on_circle(30, (float)i / PLAYERS);
        must(aggro_spawn(zone->world, &player, &zone->players[i].entity));
    }
    for (int i = 0; i < WOLVES; i++) {
        AggroEntity entity;
        wolf.position = on_circle(10 + (float)(i % 45), (float)i / WOLVES);
        must(aggro_spawn(zone->world, &wolf, &entity));
    }
}

static void move_players(Zone *zone, int tick) {
    for (int i = 0; i < PLAYERS; i++) {
        zone->players[i].position = on_circle(30, (float)i / PLAYERS + (float)tick / 1000);
    }
    must(aggro_set_poses(zone->world, zone->players, PLAYERS));
}

static size_t read_events(Zone *zone) {
    size_t count;
    AggroCode code;
    while ((code = aggro_events(zone->world, zone->events, zone->event_room, &count)) ==
           AGGRO_TOO_SMALL) {
        zone->event_room = 2 * count;
        zone->events = realloc(zone->events, zone->event_room * sizeof(AggroEvent));
        if (!zone->events) abort();
    }
    must(code);
    return count;
}

static void handle(Zone *zone, const AggroEvent *event) {
    bool began;
    switch (event->type) {
    case AGGRO_EVENT_ENTER:
        zone->entered++;
        break;
    case AGGRO_EVENT_LEAVE:
        zone->left++;
        break;
    case AGGRO_EVENT_DIED:
        zone->deaths++;
        break;
    case AGGRO_EVENT_HIT:
        zone->blows++;
        for (int i = 0; i < PLAYERS; i++) {
            if (zone->players[i].entity != event->target) continue;
            must(aggro_swing(zone->world, event->target, event->who, &began));
        }
        break;
    default:
        break;
    }
}

static void send_poses(Zone *zone, AggroEntity player) {
    AggroEntity near[PLAYERS + WOLVES];
    AggroPose poses[PLAYERS + WOLVES];
    size_t count;
    must(aggro_subjects_of(zone->world, player, near, PLAYERS + WOLVES, &count));
    must(aggro_poses_of(zone->world, near, count, poses));
    zone->poses_sent += count;
}

int main(int argc, char **argv) {
    if (aggro_abi_version() != AGGRO_ABI_VERSION) return EXIT_FAILURE;
    must(aggro_set_threads(argc > 1 ? (uint32_t)atoi(argv[1]) : 0));
    Zone zone = {.world = make_world()};
    populate(&zone);

    for (int tick = 0; tick < TICKS; tick++) {
        move_players(&zone, tick);
        must(aggro_step(zone.world));
        size_t count = read_events(&zone);
        for (size_t i = 0; i < count; i++) handle(&zone, &zone.events[i]);
        for (int i = 0; i < PLAYERS; i++) send_poses(&zone, zone.players[i].entity);
    }

    uint64_t hash;
    must(aggro_state_hash(zone.world, &hash));
    printf("%zu entered, %zu left, %zu blows, %zu deaths, %zu poses sent; hash %016" PRIx64 "\n",
           zone.entered, zone.left, zone.blows, zone.deaths, zone.poses_sent, hash);
    free(zone.events);
    must(aggro_free(zone.world));
    must(aggro_shutdown());
    return zone.left > 0 && zone.deaths > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
