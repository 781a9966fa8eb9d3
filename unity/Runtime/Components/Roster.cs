using System;
using System.Collections.Generic;
using UnityEngine;

namespace Aggro
{
    /// <summary>The bodies of a world, with the arrays that carry their poses in and their status out.</summary>
    internal sealed class Roster
    {
        readonly List<AggroBody> bodies = new();
        readonly Dictionary<Entity, int> places = new();
        Entity[] entities = new Entity[16];
        BodyPose[] poses = new BodyPose[16];
        Status[] statuses = new Status[16];

        public AggroBody Find(Entity entity) => places.TryGetValue(entity, out int place) ? bodies[place] : null;

        public void Spawn(AggroBody body, AggroWorld owner)
        {
            try
            {
                Add(body, owner, body.SpawnInto(owner.World));
                if ((owner.raycastLayers & 1 << body.gameObject.layer) != 0 && body.GetComponent<Collider>() != null)
                {
                    Debug.LogWarning($"{body.name} is on one of the Raycast Layers, so its own collider hides it.",
                        body);
                }
            }
            catch (AggroException error)
            {
                Debug.LogError($"{body.name} cannot spawn: {error.Message}", body);
                body.enabled = false;
            }
        }

        public void Add(AggroBody body, AggroWorld owner, Entity entity)
        {
            if (body.IsSpawned || places.ContainsKey(entity))
            {
                throw new InvalidOperationException("the body or the entity is taken");
            }
            body.Join(owner, entity);
            if (bodies.Count == entities.Length)
            {
                Array.Resize(ref entities, 2 * bodies.Count);
                (poses, statuses) = (new BodyPose[entities.Length], new Status[entities.Length]);
            }
            (entities[bodies.Count], places[entity]) = (entity, bodies.Count);
            bodies.Add(body);
        }

        /// <summary>Returns the entity that the body had.</summary>
        public Entity Remove(AggroBody body)
        {
            Entity entity = body.Leave();
            int place = places[entity], last = bodies.Count - 1;
            (bodies[place], entities[place], places[entities[last]]) = (bodies[last], entities[last], place);
            bodies.RemoveAt(last);
            places.Remove(entity);
            return entity;
        }

        /// <summary>Bodies that outlive their world wait for the next one.</summary>
        public void Release()
        {
            while (bodies.Count > 0)
            {
                AggroBody body = bodies[0];
                Remove(body);
                body.Wait();
            }
        }

        public void ReportPoses(World world)
        {
            int count = 0;
            foreach (AggroBody body in bodies)
            {
                if (body.IsMovedByGame) poses[count++] = body.Pose;
            }
            try
            {
                world.SetPoses(poses.AsSpan(0, count));
            }
            catch (AggroException error)
            {
                // The other poses have counted. A body that was removed is dropped after the step.
                if (error.Code != Code.Stale) Debug.LogException(error);
            }
        }

        public void ReadBack(World world)
        {
            try
            {
                world.StatusOf(entities.AsSpan(0, bodies.Count), statuses);
            }
            catch (AggroException error) when (error.Code == Code.Stale)
            {
                foreach (AggroBody body in bodies.ToArray())
                {
                    if (body.IsSpawned && !world.Contains(body.Entity)) body.Vanish();
                }
                world.StatusOf(entities.AsSpan(0, bodies.Count), statuses);
            }
            for (int place = 0; place < bodies.Count; place++) bodies[place].Follow(statuses[place]);
        }
    }
}
