//! Recast and DetourCrowd, through the C++ files beside this one.

use std::ffi::c_void;
use std::marker::PhantomData;

use aggro_space::Geometry;
use glam::Vec3;

type Handle = *mut c_void;

unsafe extern "C" {
    fn recast_bake(
        vertices: *const Vec3,
        vertex_count: i32,
        triangles: *const [u32; 3],
        walkable: *const bool,
        triangle_count: i32,
        monotone: bool,
    ) -> Handle;
    fn recast_polygon_count(mesh: Handle) -> i32;
    fn recast_free(mesh: Handle);
    fn detour_heights(mesh: Handle, points: *const Vec3, count: i32, heights: *mut f32);
    fn detour_new(
        mesh: Handle,
        starts: *const Vec3,
        count: i32,
        radius: f32,
        speed: f32,
        reach: f32,
    ) -> Handle;
    fn detour_step(chase: Handle, targets: *const Vec3, count: i32, seconds: f32);
    fn detour_position(chase: Handle, body: i32, position: &mut Vec3);
    fn detour_free(chase: Handle);
    fn detour_paths_new(mesh: Handle, nodes: i32) -> Handle;
    fn detour_path(
        paths: Handle,
        from: &Vec3,
        to: &Vec3,
        try_straight: bool,
        points: *mut Vec3,
        max_points: i32,
    ) -> i32;
    fn detour_paths_free(paths: Handle);
}

/// How Recast parts the ground into regions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Regions {
    /// The best polygons.
    Watershed,
    /// The fastest bake.
    Monotone,
}

pub struct RecastMesh(Handle);

impl RecastMesh {
    pub fn bake(level: &Geometry, regions: Regions) -> Self {
        let parts = level.parts().iter();
        let walkable: Vec<bool> =
            parts.flat_map(|part| part.triangles.clone().map(|_| part.def.walkable)).collect();
        let (vertices, triangles) = (level.vertices(), level.triangles());
        // SAFETY: the counts are those of the slices, and a `Geometry` has only valid indices.
        Self(unsafe {
            recast_bake(
                vertices.as_ptr(),
                vertices.len() as i32,
                triangles.as_ptr(),
                walkable.as_ptr(),
                triangles.len() as i32,
                regions == Regions::Monotone,
            )
        })
    }

    pub fn polygon_count(&self) -> i32 {
        // SAFETY: the mesh is alive.
        unsafe { recast_polygon_count(self.0) }
    }

    /// The height of the mesh at each point, or NaN if it is not within a metre.
    pub fn heights(&self, points: &[Vec3]) -> Vec<f32> {
        let mut heights = vec![0.0; points.len()];
        // SAFETY: both slices have the given length.
        unsafe {
            detour_heights(self.0, points.as_ptr(), points.len() as i32, heights.as_mut_ptr())
        };
        heights
    }
}

impl Drop for RecastMesh {
    fn drop(&mut self) {
        // SAFETY: nothing borrows the mesh any more.
        unsafe { recast_free(self.0) }
    }
}

/// Body `i` chases target `i` modulo the number of targets.
pub struct DetourChase<'a> {
    chase: Handle,
    count: i32,
    mesh: PhantomData<&'a RecastMesh>,
}

impl<'a> DetourChase<'a> {
    pub fn new(mesh: &'a RecastMesh, starts: &[Vec3], radius: f32, speed: f32, reach: f32) -> Self {
        let count = starts.len() as i32;
        // SAFETY: the count is that of the slice, and the mesh outlives the chase.
        let chase = unsafe { detour_new(mesh.0, starts.as_ptr(), count, radius, speed, reach) };
        Self { chase, count, mesh: PhantomData }
    }

    pub fn step(&mut self, targets: &[Vec3], seconds: f32) {
        assert!(!targets.is_empty());
        // SAFETY: the count is that of the slice.
        unsafe { detour_step(self.chase, targets.as_ptr(), targets.len() as i32, seconds) }
    }

    pub fn positions(&self) -> Vec<Vec3> {
        let position = |body| {
            let mut position = Vec3::ZERO;
            // SAFETY: the body exists.
            unsafe { detour_position(self.chase, body, &mut position) };
            position
        };
        (0..self.count).map(position).collect()
    }
}

impl Drop for DetourChase<'_> {
    fn drop(&mut self) {
        // SAFETY: the chase is not used again.
        unsafe { detour_free(self.chase) }
    }
}

pub struct DetourPaths<'a> {
    pub nodes: i32,
    paths: Handle,
    try_straight: bool,
    points: Vec<Vec3>,
    mesh: PhantomData<&'a RecastMesh>,
}

impl<'a> DetourPaths<'a> {
    /// Takes the smallest pool of nodes that finds all of these paths, since each search clears it.
    pub fn with_enough_nodes(
        mesh: &'a RecastMesh,
        pairs: &[[Vec3; 2]],
        try_straight: bool,
    ) -> Self {
        let mut sizes = (6..=15).map(|power| 1 << power);
        let enough = sizes.find_map(|nodes| {
            // SAFETY: the mesh outlives the query.
            let paths = unsafe { detour_paths_new(mesh.0, nodes) };
            let points = vec![Vec3::ZERO; 1024];
            let mut peer = Self { nodes, paths, try_straight, points, mesh: PhantomData };
            pairs.iter().all(|&[from, to]| peer.find(from, to).is_some()).then_some(peer)
        });
        enough.expect("Detour connects every pair")
    }

    pub fn find(&mut self, from: Vec3, to: Vec3) -> Option<&[Vec3]> {
        let (points, room) = (self.points.as_mut_ptr(), self.points.len() as i32);
        // SAFETY: the room is that of the vector.
        let count = unsafe { detour_path(self.paths, &from, &to, self.try_straight, points, room) };
        (count > 0).then(|| &self.points[..count as usize])
    }
}

impl Drop for DetourPaths<'_> {
    fn drop(&mut self) {
        // SAFETY: the query is not used again.
        unsafe { detour_paths_free(self.paths) }
    }
}
