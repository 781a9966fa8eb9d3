//! A column that most entities have no entry in.

/// It grows only to the highest id that ever had an entry.
#[derive(educe::Educe)]
#[educe(Clone)]
pub(crate) struct Sparse<T>(Vec<Option<Box<T>>>);

impl<T> Default for Sparse<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Default> Sparse<T> {
    pub fn get(&self, id: u32) -> Option<&T> {
        self.0.get(id as usize)?.as_deref()
    }

    pub fn get_mut(&mut self, id: u32) -> Option<&mut T> {
        self.0.get_mut(id as usize)?.as_deref_mut()
    }

    /// The entry, which is made if there is none.
    pub fn entry(&mut self, id: u32) -> &mut T {
        if self.0.len() <= id as usize {
            self.0.resize_with(id as usize + 1, || None);
        }
        self.0[id as usize].get_or_insert_default()
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        (0..).zip(&self.0).filter_map(|(id, entry)| Some((id, entry.as_deref()?)))
    }

    pub fn remove(&mut self, id: u32) -> Option<Box<T>> {
        self.0.get_mut(id as usize)?.take()
    }
}
