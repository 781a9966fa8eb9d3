//! Area of interest against brute force, and its edge cases.

mod brute_force;
mod cases;
