//! A safe face for `embree.cpp`.

use std::ffi::{CStr, c_char, c_int, c_void};

use aggro_space::{Geometry, Line, Vec3};

unsafe extern "C" {
    safe fn embree_version() -> *const c_char;
    fn embree_build(
        vertices: *const Vec3,
        vertex_count: usize,
        triangles: *const [u32; 3],
        triangle_count: usize,
        quality: c_int,
    ) -> *mut c_void;
    fn embree_release(scene: *mut c_void);
    fn embree_test(
        scene: *mut c_void,
        lines: *const Line,
        count: usize,
        blocked: *mut bool,
        width: c_int,
        coherent: bool,
    );
}

/// Each packet width, with and without the hint that rays are coherent.
pub const QUERIES: [Query; 7] =
    [(1, false), (4, false), (4, true), (8, false), (8, true), (16, false), (16, true)];

pub type Query = (c_int, bool);

pub struct Scene {
    scene: *mut c_void,
    quality: &'static str,
}

impl Scene {
    /// The geometry, built at each quality.
    pub fn all(geometry: &Geometry) -> [Self; 3] {
        let (points, faces) = (geometry.vertices(), geometry.triangles());
        [(0, "low"), (1, "medium"), (2, "high")].map(|(level, quality)| {
            // SAFETY: the counts are those of the slices, and a `Geometry` has only valid indices.
            let scene = unsafe {
                embree_build(points.as_ptr(), points.len(), faces.as_ptr(), faces.len(), level)
            };
            Self { scene, quality }
        })
    }

    pub fn test(&self, (width, coherent): Query, lines: &[Line], blocked: &mut [bool]) {
        assert_eq!(lines.len(), blocked.len());
        // SAFETY: the scene is alive, and both slices are as long as stated.
        unsafe {
            embree_test(
                self.scene,
                lines.as_ptr(),
                lines.len(),
                blocked.as_mut_ptr(),
                width,
                coherent,
            );
        }
    }

    pub fn describe(&self, (width, coherent): Query) -> String {
        // SAFETY: the version is a string literal.
        let version = unsafe { CStr::from_ptr(embree_version()) }.to_string_lossy();
        let hint = if coherent { " coherent" } else { "" };
        format!("embree {version} occluded{width}{hint}, {} quality", self.quality)
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        // SAFETY: this is the only handle to the scene.
        unsafe { embree_release(self.scene) }
    }
}
