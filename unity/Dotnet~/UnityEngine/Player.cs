using System;
using System.Collections.Generic;
using System.Reflection;
using UnityEngine.AI;

namespace UnityEngine
{
    /// <summary>No part of Unity: it plays the scripts of a test in Unity's order, at 60 frames a second.</summary>
    public static class Player
    {
        public static readonly List<string> Messages = new(), Problems = new();
        public static int GizmoLines;

        internal static readonly List<GameObject> Objects = new();
        static readonly List<MonoBehaviour> Scripts = new();
        static readonly Queue<MonoBehaviour> Unstarted = new();
        static readonly Dictionary<(Behaviour, string), Action> Receivers = new();

        public static void Play(float seconds)
        {
            for (int frame = 0; frame < seconds * 60; frame++)
            {
                Time.time += Time.deltaTime = 1 / 60f;
                while (Unstarted.TryDequeue(out MonoBehaviour script)) Send(script, "Start");
                while (Time.fixedTime + Time.fixedDeltaTime <= Time.time)
                {
                    Time.fixedTime += Time.fixedDeltaTime;
                    SendToAll("FixedUpdate");
                }
                SendToAll("Update");
                foreach (GameObject it in Objects) it.GetComponent<NavMeshAgent>()?.Walk();
                SendToAll("LateUpdate");
            }
        }

        public static void Stop()
        {
            while (Objects.Count > 0) Destroy(Objects[0]);
            Messages.Clear();
            Problems.Clear();
            (Time.time, Time.fixedTime, GizmoLines) = (0, 0, 0);
        }

        public static void SendToAll(string message)
        {
            for (int i = 0; i < Scripts.Count; i++)
            {
                if (Scripts[i].enabled) Send(Scripts[i], message);
            }
        }

        internal static void Send(Behaviour script, string message)
        {
            if (!Receivers.TryGetValue((script, message), out Action receiver))
            {
                MethodInfo method = script.GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic);
                Receivers[(script, message)] = receiver = (Action)method?.CreateDelegate(typeof(Action), script);
            }
            if (!script.IsDestroyed) receiver?.Invoke();
        }

        internal static void Enlist(MonoBehaviour script)
        {
            bool isEarly = script.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order < 0;
            Scripts.Insert(isEarly ? 0 : Scripts.Count, script);
            Unstarted.Enqueue(script);
            Send(script, "OnEnable");
        }

        internal static void Destroy(Object it)
        {
            if (it is GameObject whole && Objects.Remove(whole)) whole.Components.ForEach(Destroy);
            if (it is MonoBehaviour script && Scripts.Remove(script))
            {
                script.enabled = false;
                Send(script, "OnDestroy");
            }
            if (it != null) it.IsDestroyed = true;
        }
    }
}
