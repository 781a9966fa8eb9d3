using System.Collections.Generic;
using UnityEngine;

namespace Aggro
{
    /// <summary>Draws what a body can see, clipped by the walls. Put it on an empty child of the body.</summary>
    [AddComponentMenu("aggro/Aggro View Cone"), RequireComponent(typeof(MeshFilter), typeof(MeshRenderer))]
    public sealed class AggroViewCone : MonoBehaviour
    {
        /// <summary>Metres above the ground, so that the two do not flicker.</summary>
        const float Lift = 0.03f;

        [Tooltip("Its colour, unless the renderer has a material.")]
        public Color colour = new(1, 0.9f, 0.4f, 0.3f);

        readonly List<Vector3> vertices = new();
        readonly List<int> triangles = new();
        AggroBody body;
        Mesh mesh;
        Material ownMaterial;

        void Start()
        {
            body = GetComponentInParent<AggroBody>();
            GetComponent<MeshFilter>().sharedMesh = mesh = new Mesh();
            MeshRenderer look = GetComponent<MeshRenderer>();
            if (look.sharedMaterial == null)
            {
                look.sharedMaterial = ownMaterial = new Material(Shader.Find("Sprites/Default")) { color = colour };
            }
        }

        void LateUpdate()
        {
            mesh.Clear();
            if (body == null || !body.IsSpawned || body.Status.Dead || !body.World.Contains(body.Entity)) return;
            if (!body.World.InfoOf(body.Status.Kind).HasSight) return;
            vertices.Clear();
            triangles.Clear();
            Add(body.Status.Position);
            foreach (Vec3 corner in body.World.ViewOutline(body.Entity, AggroWorld.Current.Rays)) Add(corner);
            for (int corner = 1; corner < vertices.Count; corner++)
            {
                triangles.Add(0);
                triangles.Add(corner);
                triangles.Add(corner % (vertices.Count - 1) + 1);
            }
            mesh.SetVertices(vertices);
            mesh.SetTriangles(triangles, 0);
        }

        void Add(Vec3 point) => vertices.Add(transform.InverseTransformPoint(point.ToUnity() + Vector3.up * Lift));

        void OnDestroy()
        {
            Destroy(mesh);
            Destroy(ownMaterial);
        }
    }
}
