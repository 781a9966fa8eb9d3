//! The bytes behind a document: its buffers, and its buffer views with meshopt decoded.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use meshoptimizer_rs::{Workspace, codec};
use percent_encoding::percent_decode_str;
use serde::Deserialize;

use super::{Document, Fault, extension, item};
use crate::files::{MAX_FILE_BYTES, read};

pub(super) type Bytes<'a> = Cow<'a, [u8]>;

/// Faults wait until the bytes are asked for: a buffer of textures or animations may be missing.
pub(super) struct Views<'a> {
    pub document: &'a Document,
    buffers: Vec<Result<Bytes<'a>, String>>,
    decoded: Vec<OnceCell<Vec<u8>>>,
    /// The bytes in `decoded`, and those that Draco meshes and sparse accessors have come to.
    unpacked: Cell<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meshopt {
    buffer: usize,
    #[serde(default)]
    byte_offset: u64,
    byte_length: u64,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

impl<'a> Views<'a> {
    /// The buffers in other files may have `room` bytes in all.
    pub fn new(
        document: &'a Document,
        mut blob: Option<Bytes<'a>>,
        folder: &Path,
        mut room: u64,
        sources: &mut Vec<PathBuf>,
    ) -> Self {
        let buffers = document.buffers.iter().map(|buffer| match &buffer.uri {
            Some(uri) => fetch(uri, folder, &mut room, sources).map(Cow::Owned),
            None => blob.take().ok_or_else(|| "a buffer has no data".to_owned()),
        });
        let decoded = vec![OnceCell::new(); document.buffer_views.len()];
        Self { document, buffers: buffers.collect(), decoded, unpacked: Cell::new(0) }
    }

    /// The bytes of buffer view `index`.
    pub fn bytes(&self, index: usize) -> Result<&[u8], Fault> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        if let Some(decoded) = self.decoded[index].get() {
            return Ok(decoded);
        }
        for name in ["EXT_meshopt_compression", "KHR_meshopt_compression"] {
            let extensions = view.extensions.as_ref().map(|all| &all.others);
            if let Some(packed) = extension::<Meshopt>(extensions, name)? {
                self.reserve(packed.count.saturating_mul(packed.byte_stride))?;
                let source = self.slice(packed.buffer, packed.byte_offset, packed.byte_length)?;
                let decoded = decode(&packed, source)
                    .map_err(|error| Fault::new(format!("damaged meshopt data: {error}")))?;
                return Ok(self.decoded[index].get_or_init(|| decoded));
            }
        }
        self.slice(view.buffer.value(), view.byte_offset.unwrap_or_default().0, view.byte_length.0)
    }

    /// Counts `bytes` toward the limit on what is unpacked.
    pub fn reserve(&self, bytes: usize) -> Result<(), Fault> {
        self.unpacked.update(|unpacked| unpacked.saturating_add(bytes));
        if self.unpacked.get() as u64 > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(Fault::new(format!(
                "its compressed and sparse data unpack to more than the limit of {limit} MiB"
            )));
        }
        Ok(())
    }

    fn slice(&self, buffer: usize, offset: u64, length: u64) -> Result<&[u8], Fault> {
        let bytes = item(&self.buffers, buffer, "buffer")?.as_ref().map_err(Fault::new)?;
        let slice = bytes.get(offset as usize..).and_then(|rest| rest.get(..length as usize));
        slice.ok_or_else(|| Fault::new(format!("buffer {buffer} is cut short")))
    }
}

fn fetch(
    uri: &str,
    folder: &Path,
    room: &mut u64,
    sources: &mut Vec<PathBuf>,
) -> Result<Vec<u8>, String> {
    if let Some((_, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
        return BASE64_STANDARD.decode(data).map_err(|error| format!("damaged buffer: {error}"));
    }
    let path = folder.join(&*percent_decode_str(uri).decode_utf8_lossy());
    read(&path, *room, sources)
        .inspect(|bytes| *room = room.saturating_sub(bytes.len() as u64))
        .map_err(|error| format!("cannot read its buffer {}: {error}", path.display()))
}

fn decode(packed: &Meshopt, source: &[u8]) -> Result<Vec<u8>, meshoptimizer_rs::Error> {
    let Meshopt { count, byte_stride, .. } = *packed;
    let workspace = &mut Workspace::default();
    let mode = codec::Mode::parse(&packed.mode)?;
    let filter = codec::Filter::parse(packed.filter.as_deref().unwrap_or("NONE"))?;
    if (mode, filter) == (codec::Mode::Attributes, codec::Filter::None) {
        // This entry also reads the newer vertex codec, which `KHR_meshopt_compression` allows.
        return codec::decode_vertex_buffer(count, byte_stride, source, workspace);
    }
    codec::decode_buffer_view(mode, filter, count, byte_stride, source, workspace)
}
