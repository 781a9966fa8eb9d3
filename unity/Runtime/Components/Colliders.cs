using System;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Aggro
{
    /// <summary>Turns Unity's colliders into aggro's triangles.</summary>
    public static class Colliders
    {
        /// <summary>The fixed colliders on some layers, in all loaded scenes.</summary>
        public static Geometry Collect(LayerMask layers)
        {
            Physics.SyncTransforms();
            var geometry = new Geometry();
            for (int index = 0; index < SceneManager.sceneCount; index++)
            {
                Scene scene = SceneManager.GetSceneAt(index);
                foreach (GameObject root in scene.isLoaded ? scene.GetRootGameObjects() : Array.Empty<GameObject>())
                {
                    foreach (Collider collider in root.GetComponentsInChildren<Collider>())
                    {
                        if ((layers & 1 << collider.gameObject.layer) != 0 && IsScenery(collider))
                        {
                            geometry.Add(collider);
                        }
                    }
                }
            }
            return geometry;
        }

        /// <summary>Adds a box, sphere, capsule, mesh or terrain collider, where it is in the world.</summary>
        public static void Add(this Geometry geometry, Collider collider)
        {
            AggroPart part = collider.GetComponentInParent<AggroPart>();
            (string name, PartDef def) = part != null ? (part.name, part.Def) : (collider.name, default);
            Transform place = collider.transform;
            Vec3 Point(Vector3 local) => place.TransformPoint(local).ToAggro();
            Vec3 Edge(float x, float y, float z) => place.TransformVector(new Vector3(x, y, z)).ToAggro();
            switch (collider)
            {
                case BoxCollider box:
                    geometry.AddBox(name, Point(box.center), Edge(box.size.x, 0, 0), Edge(0, box.size.y, 0),
                        Edge(0, 0, box.size.z), def);
                    break;
                case MeshCollider { sharedMesh: var mesh } when mesh != null && mesh.isReadable:
                    bool isMirrored = place.localToWorldMatrix.determinant < 0;
                    geometry.AddMesh(name, Array.ConvertAll(mesh.vertices, Point), mesh.triangles, def, isMirrored);
                    break;
                case SphereCollider or CapsuleCollider or MeshCollider { convex: true }:
                    Vec3 Nearest(Vec3 far) => collider.ClosestPoint(far.ToUnity()).ToAggro();
                    geometry.AddRound(name, collider.bounds.center.ToAggro(), Nearest, def);
                    break;
                case TerrainCollider { terrainData: var land } when land != null:
                    int side = land.heightmapResolution;
                    geometry.AddTerrain(name, place.position.ToAggro(), land.size.ToAggro(),
                        land.GetHeights(0, 0, side, side), def);
                    break;
                default:
                    Debug.LogWarning($"aggro cannot read {collider.name}. A mesh needs Read/Write.", collider);
                    break;
            }
        }

        static bool IsScenery(Collider collider) =>
            collider.enabled && collider.gameObject.activeInHierarchy && !collider.isTrigger &&
                collider is not CharacterController &&
            (collider.attachedRigidbody == null || collider.attachedRigidbody.isKinematic) &&
            collider.GetComponentInParent<AggroBody>() == null;
    }
}
