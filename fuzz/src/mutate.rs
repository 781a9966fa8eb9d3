//! Mutations that keep a file well-formed, which those of libFuzzer seldom do.

use fastrand::Rng;
use libfuzzer_sys::fuzzer_mutate;

const NUMBERS: &str = "0 1 2 3 7 -1 -5 0.5 0.001 0.01 1e-7 1e-30 1e-44 45 100 255 360 1000 65536 \
    1e5 999999 -1e6 1e15 3e38 4294967295 18446744073709551615";

/// Half the time, replaces one number of the text in `data[..size]`. Returns the new size.
pub fn mutate_text(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut random = Rng::with_seed(seed.into());
    let changed = random.bool().then(|| with_other_number(&data[..size], &mut random)).flatten();
    let Some(text) = changed.filter(|text| text.len() <= max_size) else {
        return fuzzer_mutate(data, size, max_size);
    };
    data[..text.len()].copy_from_slice(&text);
    text.len()
}

fn with_other_number(text: &[u8], random: &mut Rng) -> Option<Vec<u8>> {
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || b"-.e".contains(byte);
    let mut words: Vec<_> = text.chunk_by(|a, b| is_numeric(a) == is_numeric(b)).collect();
    let mut numbers: Vec<_> =
        words.iter_mut().filter(|word| word.iter().any(u8::is_ascii_digit)).collect();
    **random.choice(&mut numbers)? = random.choice(Vec::from_iter(NUMBERS.split(' ')))?.as_bytes();
    Some(words.concat())
}

/// As [`mutate_text`]. Of a GLB file it mostly changes the last chunk, and keeps that one's length.
pub fn mutate_gltf(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let chunk = data[..size].windows(4).position(|tag| tag == b"BIN\0").map(|tag| tag + 4);
    let Some(start) = chunk.filter(|&start| start < size && !seed.is_multiple_of(4)) else {
        return mutate_text(data, size, max_size, seed);
    };
    fuzzer_mutate(&mut data[start..size], size - start, size - start);
    size
}
