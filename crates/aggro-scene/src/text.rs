//! Bytes to text.

use std::borrow::Cow;

/// UTF-8, or what a byte order mark says. Stray bytes, as in a Latin-1 comment, become U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
