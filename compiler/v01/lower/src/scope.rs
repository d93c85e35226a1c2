//! What names mean at a point in the source.
//!
//! A name is looked for among the locals, then among the items of each enclosing type, then at the top level of the
//! file, then among what earlier input to a session left, and last among the builtins.

use roc_can::{DeclRef, ModuleId, Name, TypeVarId};
use rustc_hash::FxHashMap;

use crate::exports::{Binding, Exports, Members, TypeInfo, TypeName, Value};
use crate::{Lowerer, Role};

#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    /// An index into `Lowerer::files`.
    pub file: usize,
    /// The type among whose items this is.
    pub owner: Option<DeclRef>,
}

/// The names bound inside the current definition.
#[derive(Default)]
pub(crate) struct Scope {
    pub values: Layered<Binding<Value>>,
    pub types: Layered<Binding<TypeName>>,
    pub type_vars: Layered<TypeVarId>,
}

/// A map whose latest insertions can be taken back.
pub(crate) struct Layered<T> {
    map: FxHashMap<&'static str, T>,
    /// Each name that was inserted, with what it hid.
    history: Vec<(&'static str, Option<T>)>,
}

impl<T> Default for Layered<T> {
    fn default() -> Self {
        Layered { map: FxHashMap::default(), history: Vec::new() }
    }
}

impl<T: Copy> Layered<T> {
    pub fn get(&self, name: &str) -> Option<T> {
        self.map.get(name).copied()
    }

    pub fn insert(&mut self, name: Name, meaning: T) {
        self.history.push((name.as_str(), self.map.insert(name.as_str(), meaning)));
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.map.keys().copied()
    }

    fn rewind(&mut self, length: usize) {
        for (name, hidden) in self.history.drain(length..).rev() {
            match hidden {
                Some(meaning) => self.map.insert(name, meaning),
                None => self.map.remove(name),
            };
        }
    }
}

impl Lowerer<'_> {
    /// Runs `work`, and then forgets the names that it bound.
    pub(crate) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let Scope { values, types, type_vars } = &self.scope;
        let lengths = (values.history.len(), types.history.len(), type_vars.history.len());
        let result = work(self);
        self.scope.values.rewind(lengths.0);
        self.scope.types.rewind(lengths.1);
        self.scope.type_vars.rewind(lengths.2);
        result
    }

    /// Runs `work` at a declaration. If that is in a block, it sees the block's types, but not its values.
    pub(crate) fn at<T>(&mut self, place: Place, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer_place = std::mem::replace(&mut self.place, place);
        let outer = (std::mem::take(&mut self.scope.values), std::mem::take(&mut self.scope.type_vars));
        let outer_flow = std::mem::take(&mut self.flow);
        let result = self.scoped(work);
        (self.scope.values, self.scope.type_vars) = outer;
        (self.place, self.flow) = (outer_place, outer_flow);
        result
    }

    pub(crate) fn exports_of(&self, module: ModuleId) -> &Exports {
        if module == self.module.id { &self.exports } else { (self.environment.exports)(module) }
    }

    pub(crate) fn info(&self, decl: DeclRef) -> &TypeInfo {
        &self.exports_of(decl.home_of_items()).types[&decl]
    }

    pub(crate) fn info_mut(&mut self, decl: DeclRef) -> &mut TypeInfo {
        self.exports.types.get_mut(&decl).expect("the type is this module's")
    }

    /// Where a declaration at the current place puts its name. The library's files share their types.
    pub(crate) fn members_mut(&mut self, is_type: bool) -> &mut Members {
        match self.place.owner {
            Some(owner) => &mut self.info_mut(owner).members,
            None => &mut self.files[if is_type { 0 } else { self.place.file }].1,
        }
    }

    /// All that is in scope but the locals, nearest first.
    pub(crate) fn surroundings(&self) -> impl Iterator<Item = &Members> {
        let owners = std::iter::successors(self.place.owner, |&owner| self.info(owner).parent);
        let files =
            self.files.get(self.place.file).into_iter().chain(self.files.iter().filter(|_| self.library.is_some()));
        let platform = match self.environment.role {
            Role::App(prelude) => Some(&self.exports_of(prelude).provided),
            _ => None,
        };
        (owners.map(|owner| &self.info(owner).members))
            .chain(files.map(|(_, members)| members))
            .chain(self.environment.session.map(|session| &session.earlier.names))
            .chain(platform)
            .chain([&self.exports_of(ModuleId::STDLIB_V01).provided])
    }

    pub(crate) fn find_value(&self, name: &str) -> Option<Binding<Value>> {
        self.scope.values.get(name).or_else(|| {
            let found = self.surroundings().find_map(|members| members.values.get(name).copied())?;
            Some(self.earlier_value(name, found).unwrap_or(found))
        })
    }

    pub(crate) fn find_type(&self, name: &str) -> Option<Binding<TypeName>> {
        self.scope.types.get(name).or_else(|| self.surroundings().find_map(|members| members.types.get(name).copied()))
    }
}
