//! Area of interest by aggro, its peers and the textbook.

mod difference;
pub mod methods;
pub mod plane;
pub mod textbook;
