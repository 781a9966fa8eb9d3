//! The C# bindings, by csbindgen. Every struct is blittable, and is used as it is by the safe layer.

use std::fs;

use heck::ToUpperCamelCase;
use regex::Captures;

use crate::Result;
use crate::source::{Swap, as_file};

pub fn generate(source: &str) -> Result {
    let (input, output) = (as_file(&mark_parameters(source))?, as_file("")?);
    csbindgen::Builder::default()
        .input_extern_file(input.path())
        .csharp_namespace("Aggro")
        .csharp_class_name("Native")
        .csharp_class_accessibility("public")
        .csharp_dll_name("aggro_ffi")
        .csharp_dll_name_if("(UNITY_IOS || UNITY_TVOS) && !UNITY_EDITOR", "__Internal")
        .csharp_generate_const_filter(|_| true)
        .always_included_types(["Line"])
        .csharp_type_rename(rename)
        .generate_csharp_file(output.path())?;
    Ok(fs::read_to_string(output)?
        .swap(r"(\w+\*?)\* (in|out|ref)__(\w+)", "$2 $1 $3")
        .swap(r"byte\* text__(\w+)", "byte[] $1")
        .swap(r"(?m)^(        public \S+) (?:r#)?(\w+);", |field: &Captures| {
            format!("{} {};", &field[1], field[2].to_upper_camel_case())
        })
        .swap(
            r"public (static unsafe partial class Native|unsafe partial struct (?:LevelPick|Raycaster))",
            "internal $1",
        )
        .swap(r"(?m)[ \t]+$", "")
        .swap(r"\n{3,}", "\n\n"))
}

/// Pointers get a mark in their name, by which they later become `in`, `out`, `ref` or an array.
/// Without their aliases, ids and handles keep their names, which the safe layer declares.
fn mark_parameters(source: &str) -> String {
    source
        .swap(r"(?m)(^///.*\n)*^const .*", "")
        .swap(r"(?m)(^///.*\n)+pub type \w+ = u\w+;", "")
        .swap(r"Out<\w+Handle>", "Out<usize>")
        .swap(r": [A-Z]\w+Handle\b", ": NativeObject")
        .swap(r": \w+Fn\b", ": isize")
        .swap(r"user: \*mut c_void", "user: isize")
        .swap(r"(\w+): In<([^>]+)>", "in__$1: *const $2")
        .swap(r"(\w+): Out<([^>]+)>", "out__$1: *mut $2")
        .swap(r"(\w+): (?:Items|Space)<([^>]+)>", "ref__$1: *mut $2")
        .swap(r"pub (\w+): Text\b", "pub $1: isize")
        .swap(r"(\w+): Text\b", "text__$1: *const c_char")
}

/// UnityEngine has types of these names.
fn rename(name: String) -> String {
    match name.as_str() {
        "Event" | "EventType" => format!("World{name}"),
        "Pose" => "BodyPose".to_owned(),
        _ => name,
    }
}
