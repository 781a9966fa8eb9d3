// What the header promises to a caller that makes mistakes, or uses threads.

#include <aggro.h>
#include <dirent.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <threads.h>

#define CHECK(condition) check(condition, __LINE__)
#define OK(call) CHECK((call) == AGGRO_OK)
#define FAILS(call, code, words) CHECK((call) == (code) && strstr(aggro_last_error(), words))

static void check(bool holds, int line) {
    if (holds) return;
    fprintf(stderr, "contract.c:%d failed; the last error is: %s\n", line, aggro_last_error());
    exit(EXIT_FAILURE);
}

typedef struct {
    AggroWorld world;
    AggroEntity hero, guard;
} Yard;

// A guard who looks at a hero, and some more guards who are far away.
static Yard yard(int extras) {
    Yard it;
    AggroGeometry geometry;
    AggroLevel level;
    OK(aggro_geometry_new(&geometry));
    OK(aggro_geometry_add_floor(geometry, 100, 100));
    OK(aggro_level_new(geometry, &level));
    OK(aggro_world_new(level, NULL, &it.world));
    OK(aggro_free(level));
    OK(aggro_load_kinds(
        it.world, "kind.hero = {}\nkind.guard = { sight.range = 10, brain.aggro_range = 0 }", ""));
    OK(aggro_spawn(it.world, &(AggroSpawnDef){.kind = 0, .position = {0, 0, 5}}, &it.hero));
    OK(aggro_spawn(it.world, &(AggroSpawnDef){.kind = 1}, &it.guard));
    for (int i = 0; i < extras; i++) {
        AggroEntity extra;
        AggroSpawnDef def = {.kind = 1, .position = {(float)(i % 40), 0, (float)(-20 - i / 40)}};
        OK(aggro_spawn(it.world, &def, &extra));
    }
    return it;
}

static void bad_pointers_and_text_are_refused(void) {
    Yard it = yard(0);
    AggroEntity entity;
    AggroKind kind;
    AggroWorldInfo info;
    size_t count;
    FAILS(aggro_spawn(it.world, NULL, &entity), AGGRO_BAD_POINTER, "null");
    FAILS(aggro_spawn(it.world, &(AggroSpawnDef){0}, NULL), AGGRO_BAD_POINTER, "null");
    OK(aggro_world_info(it.world, &info));
    CHECK(info.entity_count == 2);
    FAILS(aggro_set_poses(it.world, NULL, 1), AGGRO_BAD_POINTER, "null");
    OK(aggro_set_poses(it.world, NULL, 0));
    FAILS(aggro_set_poses(it.world, &(AggroPose){0}, SIZE_MAX), AGGRO_BAD_POINTER, "length");
    FAILS(aggro_poses(it.world, NULL, 2, &count), AGGRO_BAD_POINTER, "null");
    FAILS(aggro_poses(it.world, NULL, 0, NULL), AGGRO_BAD_POINTER, "null");
    FAILS(aggro_state_hash(it.world, (uint64_t *)((char *)&info + 1)), AGGRO_BAD_POINTER, "align");
    FAILS(aggro_step_with(it.world, NULL, NULL), AGGRO_BAD_POINTER, "line test");
    FAILS(aggro_find_kind(it.world, NULL, &kind), AGGRO_BAD_POINTER, "null");
    FAILS(aggro_find_kind(it.world, "h\xe9ro", &kind), AGGRO_BAD_TEXT, "UTF-8");
    FAILS(aggro_find_kind(it.world, "h\xc3\xa9ro", &kind), AGGRO_INVALID, "h\xc3\xa9ro");
    FAILS(aggro_load_kinds(it.world, "\nkind.a.sped = 1", "k.toml"), AGGRO_INVALID, "k.toml:2");
}

static void bad_numbers_are_refused(void) {
    Yard it = yard(0);
    AggroEntity entity;
    AggroGeometry geometry;
    AggroVec3 one = {1, 1, 1};
    FAILS(aggro_apply(it.world, it.hero, it.guard, &(AggroEffect){.type = 99}, NULL), AGGRO_INVALID,
          "99 is no `EffectType`");
    FAILS(aggro_command(it.world, it.guard, &(AggroCommand){.type = 4}), AGGRO_INVALID, "4 is no");
    FAILS(aggro_spawn(it.world, &(AggroSpawnDef){.kind = 9}, &entity), AGGRO_INVALID, "not added");
    FAILS(aggro_set_allied(it.world, 0, 200, true), AGGRO_INVALID, "faction 200");
    FAILS(aggro_set_threads(1000), AGGRO_INVALID, "at most");
    OK(aggro_geometry_new(&geometry));
    FAILS(aggro_geometry_add_box(geometry, "", &(AggroPartDef){.lets_through = 16}, one, one),
          AGGRO_INVALID, "Blocks");
    FAILS(aggro_geometry_add_mesh(geometry, "", NULL, &one, 1, (uint32_t[]){0, 0}, 2),
          AGGRO_INVALID, "triangles");
}

static void stale_handles_are_refused(void) {
    Yard it = yard(0);
    AggroGeometry geometry;
    OK(aggro_remove(it.world, it.hero));
    FAILS(aggro_remove(it.world, it.hero), AGGRO_STALE, "removed");
    FAILS(aggro_remove(it.world, 0), AGGRO_STALE, "no entity");
    FAILS(aggro_remove_obstacle(it.world, 5), AGGRO_STALE, "removed");
    OK(aggro_free(it.world));
    OK(aggro_geometry_new(&geometry));
    FAILS(aggro_step(it.world), AGGRO_STALE, "freed");
    FAILS(aggro_free(it.world), AGGRO_STALE, "freed");
    FAILS(aggro_step(0), AGGRO_STALE, "no world");
    FAILS(aggro_step(geometry), AGGRO_STALE, "no world");
    OK(aggro_shutdown());
    FAILS(aggro_geometry_add_floor(geometry, 1, 1), AGGRO_STALE, "freed");
}

static void one_bad_item_harms_no_other(void) {
    Yard it = yard(0);
    AggroPose in[] = {{.entity = it.guard, .position = {NAN, 0, 0}},
                      {.entity = it.hero, .position = {3, 0, 0}}};
    FAILS(aggro_set_poses(it.world, in, 2), AGGRO_INVALID, "item 0");
    AggroPose out[3];
    FAILS(aggro_poses_of(it.world, (AggroEntity[]){it.guard, 0, it.hero}, 3, out), AGGRO_STALE,
          "item 1");
    CHECK(out[0].position.x == 0 && out[1].entity == 0 && out[2].position.x == 3);
    size_t count;
    FAILS(aggro_poses(it.world, out, 1, &count), AGGRO_TOO_SMALL, "2 items");
    CHECK(count == 2 && out[0].entity == it.hero && out[1].entity == 0);
}

typedef struct {
    AggroWorld world;
    pthread_t thread;
    unsigned char answer;
    size_t lines;
} Physics;

static void answer_lines(void *user, const AggroLine *lines, size_t count, AggroBlocks blocks,
                         bool *blocked) {
    Physics *physics = user;
    CHECK(pthread_equal(physics->thread, pthread_self()));
    CHECK(lines[0].from.y > 1 && blocks != 0);
    FAILS(aggro_step(physics->world), AGGRO_BUSY, "in use");
    memset(blocked, physics->answer, count);
    physics->lines += count;
}

static void *the_host_answers_lines_on_its_own_thread(void *extras) {
    Yard it = yard(*(int *)extras);
    Physics physics = {.world = it.world, .thread = pthread_self(), .answer = 0xf0};
    AggroEntity seen;
    size_t count;
    OK(aggro_step_with(it.world, answer_lines, &physics));
    OK(aggro_targets_of(it.world, it.guard, &seen, 1, &count));
    CHECK(count == 0 && physics.lines > 0);
    physics.answer = 0;
    OK(aggro_step_with(it.world, answer_lines, &physics));
    OK(aggro_targets_of(it.world, it.guard, &seen, 1, &count));
    CHECK(count == 1 && seen == it.hero);
    return NULL;
}

// The kernel may list a thread for a moment after it was joined.
static bool threads_come_to(int wanted) {
    for (int tries = 0; tries < 200; tries++) {
        int count = 0;
        DIR *tasks = opendir("/proc/self/task");
        for (struct dirent *task; (task = readdir(tasks));) count += task->d_name[0] != '.';
        closedir(tasks);
        if (count == wanted) return true;
        thrd_sleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
    return false;
}

static void threads_are_limited_and_stopped(void) {
    int few = 0, many = 300;
    OK(aggro_set_threads(3));
    the_host_answers_lines_on_its_own_thread(&few);
    the_host_answers_lines_on_its_own_thread(&many);
    CHECK(threads_come_to(4));
    OK(aggro_shutdown());
    CHECK(threads_come_to(1));
    OK(aggro_set_threads(1));
    the_host_answers_lines_on_its_own_thread(&many);
    CHECK(threads_come_to(1));
}

static void each_thread_can_run_a_world(void) {
    int many = 300;
    pthread_t zones[2];
    for (uint32_t threads = 1; threads <= 2; threads++) {
        OK(aggro_set_threads(threads));
        for (int i = 0; i < 2; i++) {
            CHECK(
                !pthread_create(&zones[i], NULL, the_host_answers_lines_on_its_own_thread, &many));
        }
        for (int i = 0; i < 2; i++) CHECK(!pthread_join(zones[i], NULL));
    }
}

int main(void) {
    CHECK(strcmp(aggro_last_error(), "") == 0);
    bad_pointers_and_text_are_refused();
    bad_numbers_are_refused();
    stale_handles_are_refused();
    one_bad_item_harms_no_other();
    threads_are_limited_and_stopped();
    each_thread_can_run_a_world();
    OK(aggro_shutdown());
    puts("the contract holds");
    return EXIT_SUCCESS;
}
