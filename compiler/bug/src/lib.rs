//! Remembers what the compiler is working on, so that a broken invariant is reported with its stage and definition.

use std::cell::{Cell, RefCell};

thread_local! {
    static STAGE: Cell<&'static str> = const { Cell::new("") };
    static DEFINITION: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Starts a stage, with no definition in hand. An empty name means that no stage is running.
pub fn enter_stage(name: &'static str) {
    STAGE.set(name);
    working_on("");
}

/// A pass calls this when it takes up a definition. It costs one short copy.
pub fn working_on(definition: &str) {
    DEFINITION.with_borrow_mut(|current| definition.clone_into(current));
}

pub fn stage() -> &'static str {
    STAGE.get()
}

/// The last definition that this stage took up, or an empty string.
pub fn definition() -> String {
    DEFINITION.with(|current| current.try_borrow().map(|name| name.clone()).unwrap_or_default())
}
