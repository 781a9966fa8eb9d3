using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public sealed class Mesh : Object
    {
        readonly List<Vector3> points = new();
        readonly List<int> indices = new();

        public bool isReadable => true;
        public Vector3[] vertices => points.ToArray();
        public int[] triangles => indices.ToArray();

        public void SetVertices(List<Vector3> inVertices) => points.AddRange(inVertices);
        public void SetTriangles(List<int> triangles, int submesh) => indices.AddRange(triangles);

        public void Clear()
        {
            points.Clear();
            indices.Clear();
        }
    }

    public sealed class MeshFilter : Component
    {
        public Mesh sharedMesh { get; set; }
    }

    public class Renderer : Component
    {
        public bool forceRenderingOff { get; set; }
        public Material sharedMaterial { get; set; }
    }

    public class MeshRenderer : Renderer { }

    public sealed class Shader : Object
    {
        public static Shader Find(string name) => new();
    }

    public class Material : Object
    {
        public Material(Shader shader) { }

        public Color color { get; set; }
    }

    public sealed class Camera : Behaviour
    {
        public static Camera main => null;
    }

    public static class Gizmos
    {
        public static Color color { get; set; }

        public static void DrawLine(Vector3 from, Vector3 to) => Player.GizmoLines++;
    }

    public class AnimatorControllerParameter
    {
        public string name { get; set; }
        public int nameHash => Animator.StringToHash(name);
    }

    /// <summary>Here its controller has three parameters, and setting any other is an error.</summary>
    public class Animator : Behaviour
    {
        static readonly string[] Names = { "Speed", "InReach", "Swing" };
        readonly Dictionary<int, float> values = new();

        public AnimatorControllerParameter[] parameters =>
            Array.ConvertAll(Names, name => new AnimatorControllerParameter { name = name });

        public static int StringToHash(string name) => Array.IndexOf(Names, name);
        public float GetFloat(string name) => values.GetValueOrDefault(StringToHash(name));
        public void SetFloat(int id, float value) =>
            values[id >= 0 ? id : throw new ArgumentException("no such parameter")] = value;
        public void SetInteger(int id, int value) => SetFloat(id, value);
        public void SetBool(int id, bool value) => SetFloat(id, value ? 1 : 0);
        public void SetTrigger(int id) => SetFloat(id, 1);
    }
}
