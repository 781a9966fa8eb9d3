using System;
using Unity.Collections;
using Unity.Jobs;
using N = System.Numerics;

namespace UnityEngine
{
    public static class Physics
    {
        public static void SyncTransforms() { }

        public static bool Linecast(Vector3 start, Vector3 end, out RaycastHit hitInfo, int layerMask,
            QueryTriggerInteraction queryTriggerInteraction)
        {
            hitInfo = default;
            foreach (GameObject it in Player.Objects)
            {
                if ((layerMask & 1 << it.layer) == 0 || !it.transform.TryGetComponent(out Collider collider)) continue;
                N.Vector3 way = (end - start).Raw, middle = (collider.bounds.center - start).Raw,
                    half = collider.bounds.extents.Raw;
                N.Vector3 a = (middle - half) / way, b = (middle + half) / way, near = N.Vector3.Min(a, b),
                    far = N.Vector3.Max(a, b);
                float enter = Math.Max(Math.Max(near.X, near.Y), near.Z),
                    leave = Math.Min(Math.Min(far.X, far.Y), Math.Min(far.Z, 1));
                bool isNearest = hitInfo.collider == null || enter * way.Length() < hitInfo.distance;
                if (enter >= 0 && enter <= leave && isNearest)
                {
                    hitInfo = new RaycastHit { collider = collider, distance = enter * way.Length() };
                }
            }
            return hitInfo.collider != null;
        }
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
            extents = Vector3.Of(transform.localScale.Raw * new N.Vector3(0.5f, this is CapsuleCollider ? 1 : 0.5f,
                0.5f)),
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
        public QueryTriggerInteraction hitTriggers;

        public QueryParameters(int layerMask, bool hitMultipleFaces, QueryTriggerInteraction hitTriggers,
            bool hitBackfaces) =>
            (this.layerMask, this.hitTriggers) = (layerMask, hitTriggers);
    }

    public struct RaycastHit
    {
        public Collider collider { get; internal set; }
        public float distance { get; set; }
    }

    public struct RaycastCommand
    {
        readonly Vector3 from, to;
        readonly QueryParameters query;

        public RaycastCommand(Vector3 from, Vector3 direction, QueryParameters queryParameters, float distance) =>
            (this.from, to, query) = (from, from + direction * distance, queryParameters);

        public static JobHandle ScheduleBatch(NativeArray<RaycastCommand> commands, NativeArray<RaycastHit> results,
            int minCommandsPerJob, JobHandle dependsOn)
        {
            for (int i = 0; i < commands.Length; i++)
            {
                Physics.Linecast(commands[i].from, commands[i].to, out RaycastHit hit, commands[i].query.layerMask,
                    commands[i].query.hitTriggers);
                results[i] = hit;
            }
            return default;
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
        public float stoppingDistance { get; set; }
        public Vector3 velocity { get; set; }

        public bool SetDestination(Vector3 target) =>
            (goal = new Vector3(target.x, transform.position.y, target.z)) != null;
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
