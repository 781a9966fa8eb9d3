//! Compiles the calls to Debian's Recast and Detour.

fn main() {
    let files = ["src/recast.cpp", "src/detour.cpp", "src/detour_paths.cpp"];
    files.iter().for_each(|file| println!("cargo::rerun-if-changed={file}"));
    let headers = "/usr/include/recastnavigation";
    cc::Build::new().cpp(true).files(files).flags(["-isystem", headers]).compile("recast_calls");
    for library in ["Recast", "Detour", "DetourCrowd"] {
        println!("cargo::rustc-link-lib={library}");
    }
}
