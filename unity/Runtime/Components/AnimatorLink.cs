using System.Collections.Generic;
using UnityEngine;

namespace Aggro
{
    /// <summary>Sets those of aggro's parameters that an animator has.</summary>
    internal sealed class AnimatorLink
    {
        static readonly int Speed = Animator.StringToHash("Speed"), State = Animator.StringToHash("State");
        static readonly int InReach = Animator.StringToHash("InReach"), Dead = Animator.StringToHash("Dead");
        static readonly int Swing = Animator.StringToHash("Swing"), Cast = Animator.StringToHash("Cast");

        readonly Animator animator;
        readonly HashSet<int> known = new();

        AnimatorLink(Animator animator)
        {
            this.animator = animator;
            foreach (AnimatorControllerParameter parameter in animator.parameters) known.Add(parameter.nameHash);
        }

        public static AnimatorLink Find(Component body)
        {
            Animator animator = body.GetComponentInChildren<Animator>();
            return animator != null ? new AnimatorLink(animator) : null;
        }

        public void Show(in Status status)
        {
            if (Has(Speed)) animator.SetFloat(Speed, status.Speed);
            if (Has(State)) animator.SetInteger(State, (int)status.State);
            if (Has(InReach)) animator.SetBool(InReach, status.InReach);
            if (Has(Dead)) animator.SetBool(Dead, status.Dead);
        }

        public void Play(WorldEventType type)
        {
            if (type == WorldEventType.Swing && Has(Swing)) animator.SetTrigger(Swing);
            if (type == WorldEventType.Cast && Has(Cast)) animator.SetTrigger(Cast);
        }

        bool Has(int parameter) => animator != null && known.Contains(parameter);
    }
}
