//! Keeping types from one load of a program to the next, for an editor.
//!
//! Inference is a pure function of a canonical module and of the interfaces that it asks for, so its result stands while
//! those do. Parsing and name resolution are the smaller part of a load, and are done again.

use std::cell::RefCell;
use std::sync::Arc;

use roc_can::{Module, ModuleId};
use roc_report::Diagnostic;
use roc_types::{Inferred, Interface, ModuleTypes};
use rustc_hash::FxHashMap;
use serde::Serialize;

/// It is right for any load, but saves time only between loads that number the modules alike.
#[derive(Default)]
pub struct Memo(RefCell<FxHashMap<ModuleId, Entry>>);

struct Entry {
    /// Encoded, to be compared.
    module: Vec<u8>,
    asked_for: FxHashMap<ModuleId, Arc<Interface>>,
    typed: Typed,
}

#[derive(Clone)]
pub(crate) struct Typed {
    pub types: ModuleTypes,
    pub interface: Arc<Interface>,
    pub diagnostics: Vec<Diagnostic>,
}

type Imports<'a> = &'a dyn Fn(ModuleId) -> Option<&'a Arc<Interface>>;

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("the trees can be encoded")
}

fn infer<'a>(module: &'a Module, imports: Imports<'a>) -> Typed {
    let interface_of = |id| &**imports(id).expect("a module is checked after those that it refers to");
    let Inferred { types, interface, diagnostics } = roc_types::check(module, &interface_of);
    Typed { types, interface: Arc::new(interface), diagnostics }
}

/// `imports` has the modules that are checked so far.
pub(crate) fn check<'a>(memo: Option<&Memo>, module: &'a Module, imports: Imports<'a>) -> Typed {
    let Some(Memo(entries)) = memo else { return infer(module, imports) };
    let (encoded, mut entries) = (encode(module), entries.borrow_mut());
    let earlier = entries.get(&module.id);
    let stands = |(&id, then): (&ModuleId, &Arc<Interface>)| imports(id).is_some_and(|now| Arc::ptr_eq(now, then));
    if let Some(entry) = earlier.filter(|entry| entry.module == encoded && entry.asked_for.iter().all(stands)) {
        return entry.typed.clone();
    }
    let asked_for = RefCell::new(FxHashMap::default());
    let note = |id, interface: &Arc<Interface>| _ = asked_for.borrow_mut().entry(id).or_insert(Arc::clone(interface));
    let mut typed = infer(module, &|id| imports(id).inspect(|interface| note(id, interface)));
    // An edit seldom changes the interface, and the importers then need not be checked again.
    if let Some(entry) = earlier.filter(|entry| encode(&entry.typed.interface) == encode(&typed.interface)) {
        typed.interface = Arc::clone(&entry.typed.interface);
    }
    entries.insert(module.id, Entry { module: encoded, asked_for: asked_for.into_inner(), typed: typed.clone() });
    typed
}
