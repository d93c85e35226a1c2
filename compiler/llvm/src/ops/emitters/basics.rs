//! Emitters for `Bool` and `Box`.

use crate::ops::Op;
use roc_registry::handle::{A, Bool, Borrow, Boxed, Own, U, Unique, View};

pub(crate) fn bool_true(op: &mut Op) -> Bool {
    op.put(op.bool(true))
}

pub(crate) fn bool_false(op: &mut Op) -> Bool {
    op.put(op.bool(false))
}

pub(crate) fn bool_not(op: &mut Op, value: Bool) -> Bool {
    op.put(op.not(op.get(value)))
}

pub(crate) fn box_box(op: &mut Op, content: Own<A<U>>) -> Own<Boxed<A<U>, Unique>> {
    op.new_box(content)
}

pub(crate) fn box_unbox(op: &mut Op, boxed: Borrow<Boxed<A>>) -> View<A> {
    op.box_content(boxed)
}
