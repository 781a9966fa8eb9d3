using static Aggro.Interop;

namespace Aggro
{
    public partial class World
    {
        /// <summary>The level as it is now, with its navmeshes. New worlds on it need not bake again.</summary>
        public Level CopyLevel()
        {
            var level = new Level();
            level.Own(Native.aggro_world_level(this, out nuint made), made);
            return level;
        }

        /// <summary>Opens or shuts the doors of this name.</summary>
        public void SetDoor(string name, bool open) => Check(Native.aggro_set_door(this, Utf8(name), open));

        /// <summary>Whether the door of this name is open. Every door begins shut.</summary>
        public bool IsDoorOpen(string name) =>
            Checked(Native.aggro_is_door_open(this, Utf8(name), out Flag open), open);

        /// <summary>
        /// Puts a copy of a shape into the level. It blocks lines at once, and navmeshes follow within a few steps.
        /// </summary>
        public Obstacle AddObstacle(Geometry shape, Vec3 position, Vec3 facing = default) =>
            Checked(Native.aggro_add_obstacle(this, shape, position, facing, out Obstacle obstacle), obstacle);

        /// <summary>Puts an obstacle somewhere else.</summary>
        public void MoveObstacle(Obstacle obstacle, Vec3 position, Vec3 facing = default) =>
            Check(Native.aggro_move_obstacle(this, obstacle, position, facing));

        /// <summary>Takes an obstacle out of the level.</summary>
        public void RemoveObstacle(Obstacle obstacle) => Check(Native.aggro_remove_obstacle(this, obstacle));

        /// <summary>Adds a jump, a drop or a ladder. Events give its name, to animate by.</summary>
        public void AddLink(string name, in LinkDef def) => Check(Native.aggro_add_link(this, Utf8(name), def));
    }
}
