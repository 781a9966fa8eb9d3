//! Compiles the calls to Embree, whose prefix is in `EMBREE_DIR`.

fn main() {
    println!("cargo::rerun-if-env-changed=EMBREE_DIR");
    println!("cargo::rerun-if-changed=src/embree.cpp");
    let prefix = std::env::var("EMBREE_DIR").expect("EMBREE_DIR must be the prefix of Embree 4");
    cc::Build::new()
        .cpp(true)
        .file("src/embree.cpp")
        .include(format!("{prefix}/include"))
        .compile("embree_calls");
    println!("cargo::rustc-link-arg=-L{prefix}/lib");
    println!("cargo::rustc-link-arg=-lembree4");
    println!("cargo::rustc-link-arg=-Wl,-rpath,{prefix}/lib");
}
