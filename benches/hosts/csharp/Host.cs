// Plays the fight from C#. ../src/main.rs says how it is driven.

using System;
using System.Diagnostics;
using System.IO;
using System.Runtime.InteropServices;
using Aggro;

static Vec3[] Read(string name) => MemoryMarshal.Cast<byte, Vec3>(File.ReadAllBytes(name)).ToArray();

AggroLibrary.SetThreads(1);
using var level = new Level("level.aggro");
using var world = new World(level);
world.LoadKinds(File.ReadAllText("kinds.toml"));

Vec3[] walks = Read("walks"), monsters = Read("monsters");
var players = new BodyPose[1000];
for (int i = 0; i < players.Length; i++) players[i].Entity = world.Spawn(world.FindKind("player"), walks[2 * i]);
for (int i = 0; i < monsters.Length; i++)
{
    world.Hit(players[i % players.Length].Entity, world.Spawn(world.FindKind("monster"), monsters[i]), 1);
}

for (int next = 0; Console.ReadLine() != null;)
{
    int hits = 0, eastward = 0;
    long start = Stopwatch.GetTimestamp();
    foreach (ref BodyPose player in players.AsSpan()) (player.Position, player.Facing) = (walks[next++], walks[next++]);
    world.SetPoses(players);
    world.Step();
    foreach (ref readonly WorldEvent happening in world.Events()) hits += happening.Type == WorldEventType.Hit ? 1 : 0;
    ReadOnlySpan<BodyPose> poses = world.Poses();
    double seconds = Stopwatch.GetElapsedTime(start).TotalSeconds;

    foreach (BodyPose pose in poses) eastward += pose.Position.X > 0 && pose.Facing.X > 0 ? 1 : 0;
    Console.WriteLine(FormattableString.Invariant($"{seconds} {hits} {eastward} {world.StateHash()}"));
}
