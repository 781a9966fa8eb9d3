using UnityEngine;

namespace Aggro.Samples
{
    /// <summary>
    /// Put this on an empty object in an empty scene, and press Play. A hero walks up to a tomb, runs from the
    /// zombie behind it until that gives up, and comes back to fight. Drag the hero about in the Scene view.
    /// </summary>
    public sealed class ZombieSample : MonoBehaviour
    {
        const string Kinds = @"
[kind.hero]
attack = { range = 1.8, damage = 35, interval = 0.6 }

[kind.zombie]
speed = 3
attack = { range = 1.4, damage = 10, interval = 1, windup = 0.3 }
brain = { aggro_range = 5, leash_range = 15 }
";

        readonly Vector3[] route = { new(6, 1, -3.5f), new(-19, 1, 3), new(5, 1, -3) };
        int leg;
        AggroBody hero;
        AggroMonster zombie;

        void Start()
        {
            Shape(PrimitiveType.Cube, "ground", new(0, -0.5f, 0), new(44, 1, 28));
            Shape(PrimitiveType.Cube, "tomb", new(6, 0.55f, 0), new(1.4f, 1.1f, 3.4f));
            gameObject.AddComponent<AggroWorld>().kinds = Kinds;

            hero = Person("hero", new(1, 1, -10)).AddComponent<AggroBody>();
            zombie = Person("zombie", new(8.5f, 1, 0)).AddComponent<AggroMonster>();
            zombie.Happened += happening =>
            {
                if (happening.Type == WorldEventType.State)
                {
                    Debug.Log($"zombie: {happening.State}, because of {happening.Reason}");
                }
                if (happening.Type == WorldEventType.Died) zombie.transform.localScale = new(1, 0.2f, 1);
            };

            if (Camera.main != null)
            {
                Camera.main.transform.SetPositionAndRotation(new(0, 24, -16), Quaternion.LookRotation(new(0, -3, 2)));
            }
        }

        void Update()
        {
            if (leg < route.Length)
            {
                hero.transform.position = Vector3.MoveTowards(hero.transform.position, route[leg], 4 * Time.deltaTime);
                if (hero.transform.position == route[leg] && (leg == 0 || zombie.Status.State == State.Idle)) leg++;
            }
            if (leg >= 2 && zombie.Status.InReach) hero.World.Swing(hero.Entity, zombie.Entity);
        }

        static GameObject Person(string name, Vector3 position)
        {
            GameObject person = Shape(PrimitiveType.Capsule, name, position, Vector3.one);
            GameObject bar = Shape(PrimitiveType.Cube, "health", position + 1.4f * Vector3.up, new(1.5f, 0.2f, 0.05f));
            bar.transform.SetParent(person.transform);
            bar.AddComponent<AggroHealthBar>();
            return person;
        }

        static GameObject Shape(PrimitiveType type, string name, Vector3 position, Vector3 size)
        {
            GameObject shape = GameObject.CreatePrimitive(type);
            (shape.name, shape.transform.position, shape.transform.localScale) = (name, position, size);
            return shape;
        }
    }
}
