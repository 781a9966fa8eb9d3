using System;
using Unity.Collections;
using Unity.Jobs;
using UnityEngine;

namespace Aggro
{
    /// <summary>
    /// Answers line tests with batches of <see cref="RaycastCommand"/>. Every collider stops everything.
    /// </summary>
    internal sealed class PhysicsLines : ILineTest, IRaycaster
    {
        const int RaysInAJob = 32;

        QueryParameters query;

        public PhysicsLines Against(LayerMask layers)
        {
            query = new QueryParameters(layers, hitMultipleFaces: false, QueryTriggerInteraction.Ignore,
                hitBackfaces: true);
            return this;
        }

        public float? FirstHit(in Line line, Blocks blocks) =>
            Physics.Linecast(line.From.ToUnity(), line.To.ToUnity(), out RaycastHit hit, query.layerMask,
                query.hitTriggers) ? hit.distance : null;

        public void Test(ReadOnlySpan<Line> lines, Blocks blocks, Span<bool> blocked)
        {
            var rays = new NativeArray<RaycastCommand>(lines.Length, Allocator.TempJob);
            var hits = new NativeArray<RaycastHit>(lines.Length, Allocator.TempJob);
            try
            {
                for (int i = 0; i < lines.Length; i++)
                {
                    Vector3 from = lines[i].From.ToUnity(), way = lines[i].To.ToUnity() - from;
                    rays[i] = new RaycastCommand(from, way.normalized, query, way.magnitude);
                }
                RaycastCommand.ScheduleBatch(rays, hits, RaysInAJob, default(JobHandle)).Complete();
                for (int i = 0; i < lines.Length; i++) blocked[i] = hits[i].collider != null;
            }
            finally
            {
                rays.Dispose();
                hits.Dispose();
            }
        }
    }
}
