using static Aggro.Interop;

namespace Aggro
{
    /// <summary>The world of one of aggro's scenes. Each step first plays what its script has for that tick.</summary>
    public sealed unsafe class ScriptedWorld : World
    {
        /// <summary>Opens a built-in scene, a scene file or a replay file.</summary>
        public ScriptedWorld(string nameOrPath) => Own(Native.aggro_scene_open(Utf8(nameOrPath), out nuint made), made);

        /// <summary>Reads a scene from text. Errors name the path, and a level file is looked for beside it.</summary>
        public ScriptedWorld(string toml, string path) =>
            Own(Native.aggro_scene_parse(OwnUtf8(toml), Utf8(path), out nuint made), made);

        /// <summary>Whether the scene's time has been played. Further steps are allowed.</summary>
        public bool IsFinished => Checked(Native.aggro_scene_is_finished(this, out Flag finished), finished);

        /// <summary>The body that the scene calls by this name.</summary>
        public Entity Find(string name) =>
            Checked(Native.aggro_scene_find(this, Utf8(name), out Entity entity), entity);

        /// <summary>What the scene calls a body, as a new string.</summary>
        public string NameOf(Entity entity) => Checked(Native.aggro_scene_name_of(this, entity, out byte* name), name);
    }
}
