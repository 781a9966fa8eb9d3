using System;
using UnityEngine;

namespace Aggro
{
    /// <summary>
    /// Makes the world from the scene's colliders, and steps it in every fixed update. Have one at a time.
    /// </summary>
    [AddComponentMenu("aggro/Aggro World"), DisallowMultipleComponent, DefaultExecutionOrder(-100)]
    public sealed class AggroWorld : MonoBehaviour
    {
        [Tooltip("The kinds of body, in TOML. Changes count at once, even in play mode."), TextArea(8, 30)]
        public string kinds =
            "[kind.hero]\nsight = { range = 15, fov = 120 }\nattack = { range = 1.8, damage = 35 }\n\n" +
            "[kind.zombie]\nspeed = 2.5\nattack = { damage = 10 }\nbrain = { aggro_range = 8 }\n";

        [Tooltip("A text file to take the kinds from instead.")]
        public TextAsset kindsFile;

        [Tooltip("The colliders that make the level. Triggers, bodies and moving rigidbodies are left out.")]
        public LayerMask levelLayers = ~0;

        [Tooltip("With any layer here, Unity's physics answers all line tests. Leave out the layers of bodies.")]
        public LayerMask raycastLayers;

        [Tooltip("Whether blows are only reported, for the game to answer with World.Hit.")]
        public bool resolveBlowsMyself;

        [Tooltip("Threads for a step. 0 is one for each core, and 1 is the main thread alone."), Range(0, 64)]
        public int threads;

        [Tooltip("What the Scene view shows in play mode.")]
        public DrawLayers gizmos = DrawLayers.Paths | DrawLayers.Ranges | DrawLayers.Areas;

        // A domain reload would bring back private fields that Unity can serialize, without the world.
        [NonSerialized] World world;
        [NonSerialized] string loadedKinds;
        [NonSerialized] bool isEdited;
        readonly Roster roster = new();
        readonly PhysicsLines physics = new();
        Drawing drawing;

        /// <summary>The one in the scene, or null.</summary>
        public static AggroWorld Current { get; private set; }

        /// <summary>Called for each event of a step, after the bodies have their new status.</summary>
        public event Action<WorldEvent> Happened;

        /// <summary>
        /// The whole API. The first use collects the level, so it should not come before <c>Start</c>.
        /// </summary>
        public World World => world ??= Build();

        /// <summary>Unity's physics if it answers line tests, else null. Pass it to the world's explanations.</summary>
        public IRaycaster Rays => raycastLayers == 0 ? null : physics.Against(raycastLayers);

        /// <summary>The component of an entity, or null.</summary>
        public AggroBody BodyOf(Entity entity) => roster.Find(entity);

        /// <summary>Gives a body that has just been made an entity that exists, such as a summoned one.</summary>
        public void Attach(AggroBody body, Entity entity) => roster.Add(body, this, entity);

        internal void Spawn(AggroBody body) => roster.Spawn(body, this);

        internal void Despawn(AggroBody body)
        {
            Entity entity = roster.Remove(body);
            if (world != null && world.Contains(entity)) world.Remove(entity);
        }

        World Build()
        {
            AggroLibrary.SetThreads(threads);
            using Geometry geometry = Colliders.Collect(levelLayers);
            using var level = new Level(geometry);
            uint tickRate = (uint)Math.Round(1 / Time.fixedDeltaTime);
            var made = new World(level, tickRate, hostResolvesBlows: resolveBlowsMyself);
            LoadKinds(made);
            return made;
        }

        void LoadKinds(World into)
        {
            string text = kindsFile != null ? kindsFile.text : kinds;
            if (text == loadedKinds) return;
            loadedKinds = text;
            try
            {
                into.LoadKinds(text, kindsFile != null ? kindsFile.name : "Kinds");
            }
            catch (AggroException error)
            {
                Debug.LogError(error.Message, this);
            }
        }

        void OnEnable()
        {
            if (Current != null && Current != this) Debug.LogError("There is more than one Aggro World.", this);
            else Current = this;
        }

        void OnValidate() => isEdited = true;

        void FixedUpdate()
        {
            if (Current != this || !TryBuild()) return;
            if (isEdited) LoadKinds(world);
            isEdited = false;
            while (AggroBody.TakeWaiting(out AggroBody body)) Spawn(body);
            roster.ReportPoses(world);
            if (raycastLayers == 0) world.Step();
            else world.Step(physics.Against(raycastLayers));
            roster.ReadBack(world);
            foreach (WorldEvent happening in world.Events())
            {
                Happened?.Invoke(happening);
                roster.Find(happening.Who)?.Hear(happening);
            }
        }

        /// <summary>A missing library would otherwise be reported in every tick.</summary>
        bool TryBuild()
        {
            try
            {
                return World != null;
            }
            catch (Exception error)
            {
                Debug.LogException(error, this);
                return enabled = false;
            }
        }

        void OnDrawGizmos()
        {
            if (world == null) return;
            drawing ??= new Drawing();
            drawing.Clear();
            drawing.AddWorld(world, gizmos);
            foreach (Segment line in drawing.Lines())
            {
                Gizmos.color = line.Colour.ToUnity();
                Gizmos.DrawLine(line.From.ToUnity(), line.To.ToUnity());
            }
        }

        void OnDestroy()
        {
            if (Current == this) Current = null;
            roster.Release();
            drawing?.Dispose();
            world?.Dispose();
            world = null;
        }
    }
}
