//! Memory that is kept only to be reused.

/// Implements `Clone` for buffers that carry nothing from one update to the next: a clone starts
/// empty, and `clone_from` keeps its own. So a snapshot copies the state and nothing else.
#[doc(hidden)]
#[macro_export]
macro_rules! scratch {
    ($buffers:ty) => {
        impl Clone for $buffers {
            fn clone(&self) -> Self {
                Self::default()
            }

            fn clone_from(&mut self, _: &Self) {}
        }
    };
}
