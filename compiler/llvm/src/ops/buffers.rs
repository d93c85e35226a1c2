//! The steps that list emitters are written in, typed by what they do to ownership.

use super::Op;
use crate::body::{self, Argument, Value};
use crate::code::{Kind, Odds, Scalar};
use roc_ir::TypeId;
use roc_registry::handle::{Borrow, Handle, List, Own, U8, Unique, Update, View};
use smallvec::smallvec;
use std::marker::PhantomData;

/// A list that may be changed in place.
pub type Writable<E> = Own<List<E, Unique>>;

/// A list that is being consumed element by element.
#[must_use]
pub struct Drain<E> {
    list: body::List,
    /// A `Bool`: whether its elements can be moved out. If not, each needs a count of its own.
    movable: Scalar,
    /// Whether its buffer, when the elements are movable, becomes the result's.
    recycled: bool,
    element: PhantomData<E>,
}

impl<E> Drain<E> {
    pub fn len(&self) -> Scalar {
        self.list.len
    }
}

impl Op<'_> {
    pub(super) fn parts(&self, list: &impl Handle) -> body::List {
        self.list(&self.value(list))
    }

    pub fn len(&self, list: &impl Handle) -> Scalar {
        self.parts(list).len
    }

    pub fn result_element(&self) -> TypeId {
        self.types.element(self.result).expect("the op gives a list")
    }

    pub fn element<E>(&self, list: Borrow<List<E>>, index: Scalar) -> View<E> {
        self.wrap(self.borrowed(self.load_element(self.parts(&list), index)))
    }

    pub fn part<E>(&self, list: Borrow<List<E>>, start: Scalar, len: Scalar) -> View<List<E>> {
        self.wrap(self.borrowed(self.part_of(self.parts(&list), start, len).into()))
    }

    fn part_of(&self, whole: body::List, start: Scalar, len: Scalar) -> body::List {
        body::List { data: self.element_address(whole, start), len, ..whole }
    }

    /// An empty list of the op's result type.
    pub fn new_list<E>(&self, capacity: Scalar) -> Writable<E> {
        self.own(self.allocate_list(self.result, capacity))
    }

    /// Copies the list if it is shared, and makes room for `extra` more elements.
    pub fn writable<E>(&self, list: Update<List<E>>, extra: Scalar) -> Writable<E> {
        self.own(self.reserve(self.parts(&list), extra, self.update))
    }

    /// As [`Self::writable`], for a list that has the room unless it must be copied.
    pub fn writable_with_room<E>(&self, list: Update<List<E>>, extra: Scalar) -> Writable<E> {
        self.writable(list, if self.update.proved_unique { self.word(0) } else { extra })
    }

    /// Moves an element out. Its place must be filled again, or left outside the list.
    pub fn read<E>(&self, list: &Writable<E>, index: Scalar) -> Own<E> {
        self.own(self.load_element(self.parts(list), index))
    }

    /// Fills an empty place.
    pub fn write<E>(&self, list: &Writable<E>, index: Scalar, element: Own<E>) {
        self.store_element(self.parts(list), index, &self.consume(element));
    }

    /// The integer that the bytes from `index` on make up.
    pub fn read_across(&self, bytes: Borrow<List<U8>>, index: Scalar, kind: Kind) -> Scalar {
        let bytes = self.parts(&bytes);
        self.load_unaligned(kind, self.element_address(bytes, index), self.region_of(bytes.element))
    }

    pub fn write_across(&self, bytes: &Writable<U8>, index: Scalar, integer: Scalar) {
        let bytes = self.parts(bytes);
        self.store_unaligned(self.element_address(bytes, index), integer, self.region_of(bytes.element));
    }

    /// Fills an empty place with something that is only good for releasing.
    pub fn plug<E>(&self, list: &Writable<E>, index: Scalar) {
        let list = self.parts(list);
        if self.types.is_counted(list.element) {
            self.store_element(list, index, &self.inert(list.element));
        }
    }

    /// Moves an element out of a unique list and plugs its place, or gives an element of a shared one a new count.
    pub fn take_or_share<E, Attr>(&self, list: &Own<List<E, Attr>>, index: Scalar) -> Own<E> {
        let list = self.parts(list);
        let element = self.load_element(list, index);
        if self.types.is_counted(list.element) {
            let plug = || self.store_element(list, index, &self.inert(list.element));
            self.either(self.is_writable(list), Odds::Even, plug, || self.retain(&element));
        }
        self.own(element)
    }

    /// The list of the first `len` places, which must be exactly the filled ones.
    pub fn set_len<E>(&self, list: Writable<E>, len: Scalar) -> Writable<E> {
        self.own(self.with_len(self.parts(&list), len))
    }

    /// Moves `count` elements within the list.
    pub fn shift<E>(&self, list: &Writable<E>, to: Scalar, from: Scalar, count: Scalar) {
        let list = self.parts(list);
        let bytes = self.mul(count, self.word(self.size_of(list.element).into()));
        self.move_elements(self.element_address(list, to), self.element_address(list, from), bytes);
    }

    /// A view of part of the same buffer.
    pub fn narrow<E, Attr>(&self, list: Own<List<E, Attr>>, start: Scalar, len: Scalar) -> Own<List<E, Attr>> {
        let part = self.part_of(self.parts(&list), start, len);
        self.trim(part);
        self.own(part)
    }

    /// Starts to consume a list whose buffer is of no further use.
    pub fn drain<E>(&self, list: Own<List<E>>) -> Drain<E> {
        let list = self.parts(&list);
        let movable = match self.types.is_counted(list.element) {
            false => self.bool(false),
            true if self.update.proved_unique => self.test_update(list, self.update),
            true => self.is_writable(list),
        };
        Drain { list, movable, recycled: false, element: PhantomData }
    }

    /// Starts to consume a list, and gives an empty one of the op's result type with room for as many elements. That
    /// has the same buffer if it is unique and the elements are of one size, so no place may be written before it is read.
    pub fn recycle<E, F>(&self, list: Update<List<E>>) -> (Drain<E>, Writable<F>) {
        let (source, element) = (self.parts(&list), self.result_element());
        if self.size_of(source.element) != self.size_of(element) {
            return (self.drain(Own::from_slot(list.slot())), self.new_list(source.len));
        }
        let movable = self.test_update(source, self.update);
        let reuse = || smallvec![source.data, source.owner];
        let target = self.choose(movable, Odds::Even, reuse, || {
            let new = self.allocate_list(self.result, source.len);
            smallvec![new.data, new.owner]
        });
        let target = body::List { ty: self.result, element, data: target[0], len: self.word(0), owner: target[1] };
        if self.types.is_counted(element) && !self.types.is_counted(source.element) {
            self.start_counting(target);
        }
        (Drain { list: source, movable, recycled: true, element: PhantomData }, self.own(target))
    }

    /// Each element must be taken exactly once.
    pub fn take<E>(&self, drain: &Drain<E>, index: Scalar) -> Own<E> {
        self.wrap(Argument { value: self.load_element(drain.list, index), owned: drain.movable })
    }

    /// Gives up a drained list. If its buffer would have been recycled but for being shared, `copied` elements count.
    pub fn finish_drain<E>(&self, drain: Drain<E>, copied: Scalar) {
        let Drain { list, movable, recycled, .. } = drain;
        let emptied = || {
            if !recycled {
                self.release_bare_buffer(list.owner);
            }
        };
        self.either(movable, Odds::Even, emptied, || {
            if recycled {
                self.count_copy(list, copied, self.update.site);
            }
            self.release(&Value::from(list));
        });
    }

    pub fn has_counted_elements<E>(&self, drain: &Drain<E>) -> bool {
        self.types.is_counted(drain.list.element)
    }
}
