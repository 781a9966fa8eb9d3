using Aggro.Samples;
using UnityEngine;
using UnityEngine.AI;

namespace Aggro.Tests;

/// <summary>
/// These run on the stand-in for Unity, so they show that the components' own steps are right, and no more.
/// </summary>
static class ComponentTests
{
    static GameObject Shape(PrimitiveType type, Vector3 position, Vector3 size)
    {
        GameObject shape = GameObject.CreatePrimitive(type);
        (shape.transform.position, shape.transform.localScale) = (position, size);
        return shape;
    }

    static T Person<T>(float x, float z) where T : AggroBody =>
        Shape(PrimitiveType.Capsule, new(x, 1, z), Vector3.one).AddComponent<T>();

    /// <summary>The scene of the guide.</summary>
    static (AggroWorld, AggroBody, AggroMonster) FirstChase()
    {
        Shape(PrimitiveType.Cube, new(0, -0.5f, 0), new(40, 1, 40));
        return (new GameObject("world").AddComponent<AggroWorld>(), Person<AggroBody>(0, 0),
            Person<AggroMonster>(0, 6));
    }

    public static void TheGuidesZombieChasesSmoothlyAndIsFoughtOff()
    {
        (AggroWorld world, AggroBody hero, AggroMonster zombie) = FirstChase();
        Animator animator = zombie.gameObject.AddComponent<Animator>();
        Player.Play(1);
        for (int frame = 0; frame < 10; frame++)
        {
            float before = zombie.transform.position.z;
            Player.Play(0.01f);
            Near(2.5 / 60, before - zombie.transform.position.z, 0.002);
        }
        Near(1, zombie.transform.position.y, 0.01);
        Near(-1, zombie.transform.forward.z, 0.01);
        Near(2.5, animator.GetFloat("Speed"), 0.01);
        Player.SendToAll("OnDrawGizmos");
        That(Player.GizmoLines > 0);

        hero.gameObject.AddComponent<FightBack>();
        Player.Play(6);
        That(zombie.Status.Dead && hero.Status.Health < 100 && animator.GetFloat("Swing") == 1);
        Equal(zombie, world.BodyOf(zombie.Entity));
    }

    public static void TheGuidesServerRuns() => Equal(90, Server.HealthAfterTwoSeconds());

    public static void TheZombieSampleTellsItsStory()
    {
        new GameObject("sample").AddComponent<ZombieSample>();
        Player.Play(30);
        string story = string.Join("\n", Player.Messages);
        That(System.Text.RegularExpressions.Regex.IsMatch(story,
            "(?s)Chase, because of Aggro.*Return, because of Leash.*Attack.*Dead"), story);
        Equal(0, GameObject.Find("zombie").GetComponentsInChildren<AggroHealthBar>()[0].transform.localScale.x);
    }

    public static void TheLookoutSampleHidesAndShows()
    {
        new GameObject("sample").AddComponent<LookoutSample>();
        static bool IsShown(string name) => !GameObject.Find(name).GetComponent<Renderer>().forceRenderingOff;
        Player.Play(0.2f);
        That(!IsShown("sentry") && !IsShown("lurker") && IsShown("scout"));
        Player.Play(2);
        That(IsShown("sentry") && !IsShown("lurker"));
        That(GameObject.Find("view cone").GetComponent<MeshFilter>().sharedMesh.triangles.Length > 30);
        Player.Play(16);
        That(new[] { "sentry: Hidden", "lurker: Revealed", "archer: Revealed" }.All(Player.Messages.Contains),
            string.Join("\n", Player.Messages));
    }

    public static void ComponentsMakeNoGarbage()
    {
        (_, AggroBody hero, AggroMonster zombie) = FirstChase();
        zombie.gameObject.AddComponent<AggroHiddenUntilSeen>();
        zombie.gameObject.AddComponent<Animator>();
        new GameObject("cone").AddComponent<AggroViewCone>().transform.SetParent(hero.transform);
        new GameObject("bar").AddComponent<AggroHealthBar>().transform.SetParent(hero.transform);
        Equal(0, GarbageOf(() => Player.Play(4)));
        That(hero.Status.Health < 60);
    }

    public static void ANavMeshAgentWalksAMonsterWithNoLevel()
    {
        (AggroWorld world, AggroBody hero, AggroMonster zombie) = FirstChase();
        zombie.gameObject.AddComponent<NavMeshAgent>();
        (zombie.mover, world.levelLayers) = (AggroMonster.Mover.NavMeshAgent, 0);
        Player.Play(4);
        Near(1.4, zombie.transform.position.z, 0.3);
        That(hero.Status.Health < 100 && zombie.transform.forward.z < -0.99f);
    }

    public static void PhysicsCanAnswerLines()
    {
        (AggroWorld world, AggroBody hero, AggroMonster zombie) = FirstChase();
        GameObject curtain = Shape(PrimitiveType.Cube, new(0, 1.5f, 3), new(4, 3, 0.1f));
        (curtain.layer, world.levelLayers, world.raycastLayers) = (5, 1, 1 << 5);
        Player.Play(1);
        Equal((State.Idle, 0f), (zombie.Status.State, world.World.Exposure(hero.Entity, zombie.Entity, world.Rays)));
        curtain.transform.position = new(9, 1.5f, 3);
        Player.Play(0.5f);
        Equal(State.Chase, zombie.Status.State);
    }

    public static void EverySortOfColliderCarriesAMonster()
    {
        var land = new TerrainData { size = new(20, 4, 20) };
        land.SetHeights(0, 0, new float[,] { { 0, 0.5f, 1 }, { 0, 0.5f, 1 }, { 0, 0.5f, 1 } });
        new GameObject("terrain").AddComponent<TerrainCollider>().terrainData = land;
        foreach (int mirror in new[] { 1, -1 })
        {
            GameObject slab = Shape(PrimitiveType.Cube, new(40 * mirror, 5, 0), new(10 * mirror, 2, 10));
            slab.transform.rotation = Quaternion.LookRotation(new(1, 0, 2));
            var mesh = new Mesh();
            mesh.SetVertices([new(-9, 0, -9), new(0, 0, 9), new(9, 0, -9)]);
            mesh.SetTriangles([0, 1, 2], 0);
            Transform sheet = new GameObject("sheet").transform;
            (sheet.position, sheet.localScale, sheet.gameObject.AddComponent<MeshCollider>().sharedMesh) =
                (new(70 * mirror, 9, 0), new(mirror, 1, 1), mesh);
        }
        Shape(PrimitiveType.Capsule, new(0, 0, -40), new(20, 12, 20));
        Shape(PrimitiveType.Cube, new(15, 3.5f, 5), new(4, 1, 4)).GetComponent<Collider>().isTrigger = true;
        Shape(PrimitiveType.Cube, new(15, 3.5f, 5), new(4, 1, 4)).AddComponent<Rigidbody>();

        World world = new GameObject("world").AddComponent<AggroWorld>().World;
        foreach (Vec3 top in new Vec3[] { new(15, 3, 5), new(40, 6, 0), new(-40, 6, 0), new(70, 9, 0), new(-70, 9, 0),
            new(0, 12, -40) })
        {
            Near(top.Y, world.StatusOf(world.Spawn(world.FindKind("zombie"), top)).Position.Y, 0.2);
        }
    }

    public static void PartsAreDoorsAndGlass()
    {
        (AggroWorld world, AggroBody hero, AggroMonster zombie) = FirstChase();
        AggroPart gate = Shape(PrimitiveType.Cube, new(0, 1.5f, 3), new(40, 3, 0.2f)).AddComponent<AggroPart>();
        (gate.name, gate.door, gate.blocksSight) = ("gate", true, false);
        Player.Play(3);
        That(world.World.TargetsOf(hero.Entity).Length == 1 && zombie.transform.position.z > 3);
        world.World.SetDoor("gate", true);
        Player.Play(3);
        That(hero.Status.Health < 100);
    }

    public static void BodiesComeAndGo()
    {
        (AggroWorld world, AggroBody hero, AggroMonster zombie) = FirstChase();
        AggroBody[] crowd = Enumerable.Range(0, 30).Select(i => Person<AggroBody>(i - 15, -15)).ToArray();
        bool hasVanished = false;
        hero.Vanished += () => hasVanished = true;
        world.World.Remove(hero.Entity);
        crowd[3].enabled = false;
        Player.Play(0.1f);
        UnityEngine.Object.Destroy(crowd[0].gameObject);
        Player.Play(0.1f);
        Equal((true, false, 29u, 14f),
            (hasVanished, hero.enabled, world.World.Info.EntityCount, crowd[29].Status.Position.X));

        world.Attach(Person<AggroMonster>(0, 0), world.World.Spawn(world.World.FindKind("zombie"), new(12, 0, 12)));
        Player.Play(0.1f);
        Equal(30u, world.World.Info.EntityCount);

        UnityEngine.Object.Destroy(world.gameObject);
        That(!zombie.IsSpawned);
        new GameObject("next world").AddComponent<AggroWorld>();
        Player.Play(0.1f);
        That(zombie.IsSpawned);
    }

    public static void MistakesAreLoggedOnceAndKindsReload()
    {
        (AggroWorld world, AggroBody hero, AggroMonster zombie) = FirstChase();
        Person<AggroBody>(5, 5).kind = "dragon";
        Player.Play(0.2f);
        foreach (string kinds in new[] { "kind.zombie.sped = 1", "kind.zombie = { health = 7, brain = {} }" })
        {
            world.kinds = kinds;
            Player.SendToAll("OnValidate");
            Player.Play(0.2f);
        }
        Equal((2, 7.0), (Player.Problems.Count, zombie.Status.Health));
        That(Player.Problems[0].Contains("`dragon`") && Player.Problems[1].Contains("`sped`") && hero.IsSpawned);
        Player.Problems.Clear();
    }
}
