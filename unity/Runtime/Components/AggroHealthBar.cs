using UnityEngine;

namespace Aggro
{
    /// <summary>Narrows this object with the health of the body above it, and turns it to the camera.</summary>
    [AddComponentMenu("aggro/Aggro Health Bar")]
    public sealed class AggroHealthBar : MonoBehaviour
    {
        AggroBody body;
        Vector3 fullSize;

        /// <summary>How full the bar is, from 0 to 1. It slides to the true health.</summary>
        public float Share =>
            body != null && body.IsSpawned ? (float)(body.Status.HealthBar / body.Status.MaxHealth) : 0;

        void Start() => (body, fullSize) = (GetComponentInParent<AggroBody>(), transform.localScale);

        void LateUpdate()
        {
            transform.localScale = new Vector3(fullSize.x * Share, fullSize.y, fullSize.z);
            if (Camera.main != null) transform.rotation = Camera.main.transform.rotation;
        }
    }
}
