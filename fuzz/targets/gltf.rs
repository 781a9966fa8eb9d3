//! glTF and GLB, with meshopt and Draco.

#![no_main]

use aggro_fuzz::{mutate_gltf, open_level, start};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use serde_json::{Deserializer, Value};

const SEED: &str = r#"{
"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0,"scale":[1,2,3]}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":5}]}],
"accessors":[{"bufferView":0,"componentType":5121,"count":4,"type":"VEC3"}],
"bufferViews":[{"buffer":0,"byteLength":12}],
"buffers":[{"byteLength":12,"uri":"data:,AAAAAAAJCQAACQAJ"}]}"#;

/// Whether the document can name no file outside its own folder.
fn stays_at_home(file: &[u8]) -> bool {
    let start = if file.starts_with(b"glTF") { 20 } else { 0 };
    let json = Deserializer::from_slice(file.get(start..).unwrap_or_default());
    let Some(Ok(document @ Value::Object(_))) = json.into_iter().next() else { return false };
    document["buffers"].as_array().into_iter().flatten().all(|buffer| {
        let uri = buffer["uri"].as_str().unwrap_or_default();
        let is_inline = uri.starts_with("data:") && uri.contains(',');
        buffer.is_object() && (is_inline || !uri.contains(['/', '\\', '%']))
    })
}

fuzz_target!(init: start(|| [SEED.into()]), |file: &[u8]| {
    if stays_at_home(file) {
        open_level("level.glb", file);
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate_gltf(data, size, max_size, seed)
});
