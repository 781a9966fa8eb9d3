using System;
using System.Collections.Generic;
using System.Linq;
using N = System.Numerics;

namespace UnityEngine
{
    public class Object
    {
        internal bool IsDestroyed;

        public virtual string name { get; set; } = "";

        public static void Destroy(Object obj) => Player.Destroy(obj);
        public static bool operator ==(Object x, Object y) =>
            ReferenceEquals(x?.IsDestroyed == false ? x : null, y?.IsDestroyed == false ? y : null);
        public static bool operator !=(Object x, Object y) => !(x == y);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();
    }

    public enum PrimitiveType { Capsule = 1, Cube = 3 }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> Components = new();

        public GameObject(string name)
        {
            this.name = name;
            transform = AddComponent<Transform>();
            Player.Objects.Add(this);
        }

        public Transform transform { get; }
        public int layer { get; set; }
        public bool activeInHierarchy => true;

        public static GameObject Find(string name) => Player.Objects.Find(it => it.name == name);

        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            var made = new GameObject(type.ToString());
            made.AddComponent<MeshRenderer>();
            made.Add(type == PrimitiveType.Cube ? typeof(BoxCollider) : typeof(CapsuleCollider));
            return made;
        }

        public T AddComponent<T>() where T : Component => (T)Add(typeof(T));

        public T GetComponent<T>()
        {
            foreach (Component component in Components)
            {
                if (component is T found) return found;
            }
            return default;
        }

        public T[] GetComponentsInChildren<T>(bool includeInactive = false) =>
            Components.OfType<T>().Concat(Children.SelectMany(child => child.GetComponentsInChildren<T>())).ToArray();

        internal IEnumerable<GameObject> Children => Player.Objects.Where(it => it.transform.parent == transform);

        Component Add(Type type)
        {
            var required = (RequireComponent)Attribute.GetCustomAttribute(type, typeof(RequireComponent));
            foreach (Type other in required?.Types ?? Type.EmptyTypes) Add(other);
            var made = (Component)Activator.CreateInstance(type);
            made.gameObject = this;
            Components.Add(made);
            if (made is MonoBehaviour script) Player.Enlist(script);
            return made;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
        public override string name { get => gameObject.name; set => gameObject.name = value; }

        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;
        public T GetComponentInParent<T>() =>
            TryGetComponent(out T own) || transform.parent == null ? own : transform.parent.GetComponentInParent<T>();
        public T GetComponentInChildren<T>() => gameObject.GetComponentsInChildren<T>().FirstOrDefault();
        public T[] GetComponentsInChildren<T>(bool includeInactive) => gameObject.GetComponentsInChildren<T>();
    }

    public class Behaviour : Component
    {
        bool isEnabled = true;

        public bool isActiveAndEnabled => enabled;

        public bool enabled
        {
            get => isEnabled;
            set
            {
                if (isEnabled != value) Player.Send(this, (isEnabled = value) ? "OnEnable" : "OnDisable");
            }
        }
    }

    public class MonoBehaviour : Behaviour { }

    /// <summary>Here a child does not move with its parent.</summary>
    public class Transform : Component
    {
        public Transform parent { get; private set; }
        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; } = new() { Raw = N.Quaternion.Identity };
        public Vector3 localScale { get; set; } = Vector3.one;
        public Vector3 forward => Vector3.Of(N.Vector3.Transform(N.Vector3.UnitZ, rotation.Raw));
        public Matrix4x4 localToWorldMatrix => new() { determinant = localScale.x * localScale.y * localScale.z };

        public void SetParent(Transform p) => parent = p;
        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) =>
            (this.position, this.rotation) = (position, rotation);
        public Vector3 TransformVector(Vector3 vector) =>
            Vector3.Of(N.Vector3.Transform(vector.Raw * localScale.Raw, rotation.Raw));
        public Vector3 TransformPoint(Vector3 position) => this.position + TransformVector(position);
        public Vector3 InverseTransformPoint(Vector3 position) =>
            Vector3.Of(N.Vector3.Transform((position - this.position).Raw,
                N.Quaternion.Inverse(rotation.Raw)) / localScale.Raw);
    }

    public class TextAsset : Object
    {
        public TextAsset(string text) => this.text = text;

        public string text { get; }
    }

    public static class Time
    {
        public static float time { get; internal set; }
        public static float deltaTime { get; internal set; }
        public static float fixedTime { get; internal set; }
        public static float fixedDeltaTime => 0.02f;
    }

    public static class Debug
    {
        public static void Log(object message) => Player.Messages.Add(message.ToString());
        public static void LogWarning(object message, Object context) => Player.Problems.Add(message.ToString());
        public static void LogError(object message, Object context) => Player.Problems.Add(message.ToString());
        public static void LogException(Exception exception, Object context = null) =>
            Player.Problems.Add(exception.ToString());
    }

    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public sealed class DisallowMultipleComponent : Attribute { }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public sealed class TextAreaAttribute : Attribute { public TextAreaAttribute(int minLines, int maxLines) { } }
    public sealed class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }

    public class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) => this.order = order;

        public int order { get; }
    }

    public sealed class RequireComponent : Attribute
    {
        internal readonly Type[] Types;

        public RequireComponent(Type requiredComponent, Type requiredComponent2) =>
            Types = new[] { requiredComponent, requiredComponent2 };
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        public bool isLoaded => true;

        public GameObject[] GetRootGameObjects() => Player.Objects.Where(it => it.transform.parent == null).ToArray();
    }

    public static class SceneManager
    {
        public static int sceneCount => 1;

        public static Scene GetSceneAt(int index) => default;
    }
}
