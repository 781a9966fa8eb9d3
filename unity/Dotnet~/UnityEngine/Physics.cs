using System;
using Unity.Collections;
using Unity.Jobs;
using N = System.Numerics;

namespace UnityEngine
{
    public static class Physics
    {
        public static void SyncTransforms() { }
    }

    public class Rigidbody : Component
    {
        public bool isKinematic { get; set; }
    }

    /// <summary>Here bounds and rays go by the unturned box of a primitive.</summary>
    public class Collider : Component
    {
        public bool enabled { get; set; } = true;
        public bool isTrigger { get; set; }
        public Rigidbody attachedRigidbody => GetComponentInParent<Rigidbody>();

        public Bounds bounds => new()
        {
            center = transform.position,
            extents = Vector3.Of(transform.localScale.Raw * new N.Vector3(0.5f, this is CapsuleCollider ? 1 : 0.5f, 0.5f)),
        };

        /// <summary>Right for an upright capsule or a sphere.</summary>
        public Vector3 ClosestPoint(Vector3 position)
        {
            float radius = bounds.extents.x, stem = bounds.extents.y - radius;
            Vector3 core = bounds.center + Vector3.up * Math.Clamp(position.y - bounds.center.y, -stem, stem);
            return core + (position - core).normalized * radius;
        }
    }

    public class BoxCollider : Collider
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; } = Vector3.one;
    }

    public class MeshCollider : Collider
    {
        public Mesh sharedMesh { get; set; }
        public bool convex { get; set; }
    }

    public class TerrainCollider : Collider
    {
        public TerrainData terrainData { get; set; }
    }

    public class SphereCollider : Collider { }
    public class CapsuleCollider : Collider { }
    public class CharacterController : Collider { }

    public sealed class TerrainData : Object
    {
        float[,] heights;

        public Vector3 size { get; set; }
        public int heightmapResolution => heights.GetLength(0);

        public void SetHeights(int xBase, int yBase, float[,] heights) => this.heights = heights;
        public float[,] GetHeights(int xBase, int yBase, int width, int height) => heights;
    }

    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

    public struct QueryParameters
    {
        public int layerMask;

        public QueryParameters(int layerMask, bool hitMultipleFaces, QueryTriggerInteraction hitTriggers, bool hitBackfaces) => this.layerMask = layerMask;
    }

    public struct RaycastHit
    {
        public Collider collider { get; internal set; }
    }

    public struct RaycastCommand
    {
        readonly N.Vector3 from, way;
        readonly int layers;

        public RaycastCommand(Vector3 from, Vector3 direction, QueryParameters queryParameters, float distance) =>
            (this.from, way, layers) = (from.Raw, direction.Raw * distance, queryParameters.layerMask);

        public static JobHandle ScheduleBatch(NativeArray<RaycastCommand> commands, NativeArray<RaycastHit> results, int minCommandsPerJob, JobHandle dependsOn)
        {
            for (int i = 0; i < commands.Length; i++) results[i] = new RaycastHit { collider = Player.Objects.Find(commands[i].Hits)?.GetComponent<Collider>() };
            return default;
        }

        bool Hits(GameObject it)
        {
            if ((layers & 1 << it.layer) == 0 || !it.transform.TryGetComponent(out Collider collider)) return false;
            N.Vector3 a = (collider.bounds.min.Raw - from) / way, b = ((collider.bounds.center + collider.bounds.extents).Raw - from) / way;
            N.Vector3 enter = N.Vector3.Min(a, b), leave = N.Vector3.Max(a, b);
            return Math.Max(Math.Max(enter.X, enter.Y), Math.Max(enter.Z, 0)) <= Math.Min(Math.Min(leave.X, leave.Y), Math.Min(leave.Z, 1));
        }
    }
}

namespace UnityEngine.AI
{
    /// <summary>Here it walks straight to its destination.</summary>
    public sealed class NavMeshAgent : Behaviour
    {
        Vector3? goal;

        public bool isOnNavMesh => true;
        public bool updateRotation { get; set; }
        public float speed { get; set; }
        public Vector3 velocity { get; set; }

        public bool SetDestination(Vector3 target) => (goal = new Vector3(target.x, transform.position.y, target.z)) != null;
        public void ResetPath() => goal = null;
        public bool Warp(Vector3 newPosition) => (transform.position = newPosition) == newPosition;

        internal void Walk()
        {
            velocity = ((goal ?? transform.position) - transform.position).normalized * speed;
            transform.position += velocity * Time.deltaTime;
        }
    }
}

namespace Unity.Jobs
{
    public struct JobHandle
    {
        public void Complete() { }
    }
}

namespace Unity.Collections
{
    public enum Allocator { TempJob = 3 }

    public struct NativeArray<T> : IDisposable where T : struct
    {
        readonly T[] items;

        public NativeArray(int length, Allocator allocator) => items = new T[length];

        public int Length => items.Length;
        public T this[int index] { get => items[index]; set => items[index] = value; }

        public void Dispose() { }
    }
}
