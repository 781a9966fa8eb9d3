//! Writes the C header and the C# bindings. With `--check`, fails if the committed ones differ.
//!
//! Neither generator knows the pointer types of `boundary`, so each is given one file of all of
//! `api`, with those types spelled out.

mod csharp;
mod header;
mod source;

use std::error::Error;
use std::fs;
use std::path::Path;

type Result<T = String> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..");
    let source = source::read(&root)?;
    let only_check = std::env::args().any(|argument| argument == "--check");
    for (path, text) in [
        ("crates/aggro-ffi/include/aggro.h", header::generate(&source)?),
        ("unity/Runtime/Core/Native.g.cs", csharp::generate(&source)?),
    ] {
        if !only_check {
            fs::write(root.join(path), text)?;
        } else if fs::read_to_string(root.join(path))? != text {
            return Err(format!("{path} is out of date: run crates/aggro-ffi/generate").into());
        }
    }
    Ok(())
}
