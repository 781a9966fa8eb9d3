//! Numbers and names as people read them.

use indicatif::HumanCount;

/// `1 body`, `4,000 bodies`.
pub fn count(number: impl TryInto<u64>, one: &str, many: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{} {}", HumanCount(number), if number == 1 { one } else { many })
}

/// At most two decimals, and no trailing zeros.
pub fn short(number: impl Into<f64>) -> f64 {
    // Adding 0 turns -0 into 0.
    (number.into() * 100.0).round() / 100.0 + 0.0
}

/// `radius 0.4 m, height 1.8 m`.
pub fn body([radius, height]: [f32; 2]) -> String {
    format!("radius {} m, height {} m", short(radius), short(height))
}

/// Text from a file, without the characters that would steer a terminal or that XML forbids.
pub fn printable(text: &str) -> String {
    let text = text.replace(['\t', '\n', '\r'], " ");
    text.replace(|c: char| c.is_control() || c == '\u{fffe}' || c == '\u{ffff}', "\u{fffd}")
}
