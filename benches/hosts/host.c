// Plays the fight from C. src/main.rs says how it is driven.

#include <aggro.h>
#include <inttypes.h>
#include <stdio.h>
#include <time.h>

enum { PLAYERS = 1000, MOST_POSES = 11000, MOST_EVENTS = 2000000 };

#define MUST(call) ((call) == AGGRO_OK ? (void)0 : (fputs(aggro_last_error(), stderr), abort()))

typedef struct {
    AggroVec3 position, facing;
} Stride;

static AggroPose players[PLAYERS], poses[MOST_POSES];
static AggroEvent events[MOST_EVENTS];

static void *read_file(const char *name, size_t *size) {
    FILE *file = fopen(name, "rb");
    if (!file || fseek(file, 0, SEEK_END)) abort();
    *size = (size_t)ftell(file);
    rewind(file);
    char *bytes = calloc(*size + 1, 1);
    if (!bytes || fread(bytes, 1, *size, file) != *size || fclose(file)) abort();
    return bytes;
}

static double now(void) {
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static AggroWorld set_up(const Stride *walks) {
    AggroLevel level;
    AggroWorld world;
    AggroSpawnDef player = {0}, monster = {0};
    size_t size;
    MUST(aggro_set_threads(1));
    MUST(aggro_level_open("level.aggro", 1, false, NULL, 0, &level));
    MUST(aggro_world_new(level, NULL, &world));
    MUST(aggro_load_kinds(world, read_file("kinds.toml", &size), "kinds.toml"));
    MUST(aggro_find_kind(world, "player", &player.kind));
    MUST(aggro_find_kind(world, "monster", &monster.kind));
    for (size_t i = 0; i < PLAYERS; i++) {
        player.position = walks[i].position;
        MUST(aggro_spawn(world, &player, &players[i].entity));
    }
    const AggroVec3 *places = read_file("monsters", &size);
    for (size_t i = 0; i < size / sizeof *places; i++) {
        AggroEntity entity;
        monster.position = places[i];
        MUST(aggro_spawn(world, &monster, &entity));
        MUST(aggro_hit(world, players[i % PLAYERS].entity, entity, 1));
    }
    return world;
}

int main(void) {
    size_t count;
    const Stride *walks = read_file("walks", &count);
    AggroWorld world = set_up(walks);
    while (getchar() != EOF) {
        size_t hits = 0, eastward = 0;
        double start = now();
        for (size_t i = 0; i < PLAYERS; i++, walks++) {
            players[i].position = walks->position;
            players[i].facing = walks->facing;
        }
        MUST(aggro_set_poses(world, players, PLAYERS));
        MUST(aggro_step(world));
        MUST(aggro_events(world, events, MOST_EVENTS, &count));
        for (size_t i = 0; i < count; i++) hits += events[i].type == AGGRO_EVENT_HIT;
        MUST(aggro_poses(world, poses, MOST_POSES, &count));
        double seconds = now() - start;

        uint64_t hash;
        MUST(aggro_state_hash(world, &hash));
        for (size_t i = 0; i < count; i++)
            eastward += poses[i].position.x > 0 && poses[i].facing.x > 0;
        printf("%.9f %zu %zu %" PRIu64 "\n", seconds, hits, eastward, hash);
        fflush(stdout);
    }
}
