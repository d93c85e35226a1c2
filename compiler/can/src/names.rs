//! The map that scopes are made of. This is the only file that names `im_rc`.

use rustc_hash::FxBuildHasher;

use crate::Name;

/// A persistent map from names, which costs nothing while it is empty.
#[derive(Clone)]
pub struct Names<T: Clone>(Option<im_rc::HashMap<&'static str, T, FxBuildHasher>>);

impl<T: Clone> Names<T> {
    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.as_ref()?.get(name)
    }

    pub fn insert(&mut self, name: Name, value: T) {
        self.0.get_or_insert_default().insert(name.as_str(), value);
    }

    pub fn iter(&self) -> impl Iterator<Item = (&&'static str, &T)> {
        self.0.iter().flatten()
    }
}

impl<T: Clone> Default for Names<T> {
    fn default() -> Self {
        Names(None)
    }
}
