using UnityEngine;

namespace Aggro.Samples
{
    /// <summary>
    /// Put this on an empty object in an empty scene, and press Play. A scout walks round a courtyard, and
    /// the bandits in it show only while she has them in plain view.
    /// </summary>
    public sealed class LookoutSample : MonoBehaviour
    {
        const string Kinds = @"
[kind.scout]
sight = { range = 12, fov = 120 }

[kind.bandit]
faction = 'bandits'
hide_delay = 0.3
";

        readonly Vector3[] route = { new(-5, 1, -0.5f), new(-6, 1, 2), new(5.5f, 1, 1), new(-18, 1, -1) };
        int leg;
        Transform scout;

        void Start()
        {
            Place(PrimitiveType.Cube, "ground", new(0, -0.5f, 0)).localScale = new(44, 1, 28);
            Place(PrimitiveType.Cube, "broken wall", new(-9, 1.4f, 4.5f)).localScale = new(0.8f, 2.8f, 5);
            Place(PrimitiveType.Cube, "parapet", new(4, 0.6f, 7)).localScale = new(7, 1.2f, 0.6f);
            for (int x = -1; x <= 8; x += 3)
            {
                Place(PrimitiveType.Cube, "pillar", new(x, 1.7f, -5)).localScale = new(0.6f, 3.4f, 0.6f);
            }
            gameObject.AddComponent<AggroWorld>().kinds = Kinds;

            scout = Place(PrimitiveType.Capsule, "scout", route[^1]);
            scout.gameObject.AddComponent<AggroBody>().kind = "scout";
            new GameObject("view cone").AddComponent<AggroViewCone>().transform.SetParent(scout);

            AddBandit("sentry", new(-4, 1, -4.3f));
            AddBandit("lurker", new(-7.6f, 1, 5));
            AddBandit("archer", new(4.5f, 1, 8.5f));

            if (Camera.main != null)
            {
                Camera.main.transform.SetPositionAndRotation(new(0, 24, -16), Quaternion.LookRotation(new(0, -3, 2)));
            }
        }

        void Update()
        {
            if (scout.position == route[leg]) leg = (leg + 1) % route.Length;
            Quaternion ahead = Quaternion.LookRotation(route[leg] - scout.position);
            scout.rotation = Quaternion.RotateTowards(scout.rotation, ahead, 360 * Time.deltaTime);
            scout.position = Vector3.MoveTowards(scout.position, route[leg], 3 * Time.deltaTime);
        }

        static void AddBandit(string name, Vector3 position)
        {
            AggroBody bandit = Place(PrimitiveType.Capsule, name, position).gameObject.AddComponent<AggroBody>();
            bandit.kind = "bandit";
            bandit.gameObject.AddComponent<AggroHiddenUntilSeen>();
            bandit.Happened += happening => Debug.Log($"{name}: {happening.Type}");
        }

        static Transform Place(PrimitiveType type, string name, Vector3 position)
        {
            Transform placed = GameObject.CreatePrimitive(type).transform;
            (placed.name, placed.position) = (name, position);
            return placed;
        }
    }
}
