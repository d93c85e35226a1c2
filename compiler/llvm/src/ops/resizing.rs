//! The steps of list emitters that may move a list to a buffer that suits it better.

use super::Op;
use super::buffers::Writable;
use crate::body::{self, Value, support};
use crate::code::{Kind, Odds, Region, Scalar, Scalars};
use crate::target::BUFFER;
use inkwell::values::InstructionOpcode as Opcode;
use roc_registry::handle::{Borrow, List, Own, Update};
use roc_runtime::abi::{self, RawList};
use smallvec::smallvec;

fn place_of(list: body::List) -> Scalars {
    smallvec![list.data, list.owner]
}

impl Op<'_> {
    /// Calls a support function on some lists in a row, their element's description and `more`. Gives the first list
    /// as the function left it.
    fn call_on_lists(&self, function: &str, lists: &[body::List], more: &[Scalar]) -> body::List {
        let scratch = self.scratch((lists.len() * size_of::<RawList>()) as u32);
        let address = |word: usize| self.offset(scratch, word * Kind::WORD.size() as usize);
        for (index, word) in lists.iter().flat_map(|&list| Value::from(list).scalars).enumerate() {
            self.store(address(index), word, Region::Unknown);
        }
        self.call_c(function, &[&[scratch, self.element_description(lists[0].element)], more].concat(), &[]);
        let load = |kind, word| self.load(kind, address(word), Region::Unknown);
        body::List { data: load(Kind::Pointer, 0), len: load(Kind::WORD, 1), owner: load(Kind::Pointer, 2), ..lists[0] }
    }

    /// The same elements, wherever `relocate` puts them if the condition holds, which is seldom.
    fn relocate_if(&self, condition: Scalar, list: body::List, relocate: impl FnOnce() -> body::List) -> body::List {
        let moved = self.choose(condition, Odds::Unlikely, || place_of(relocate()), || place_of(list));
        body::List { data: moved[0], owner: moved[1], ..list }
    }

    pub(super) fn buffer_end(&self, owner: Scalar) -> Scalar {
        self.load(Kind::Pointer, self.offset(owner, BUFFER.end), Region::BufferHeader)
    }

    /// [`abi::pins`], for `len` elements of `size` bytes.
    pub(super) fn pins(&self, len: Scalar, size: u32, owner: Scalar, end: Scalar) -> Scalar {
        let scaled = self.mul(len, self.word(u64::from(size) * abi::PINNING_RATIO as u64));
        self.below(self.add(scaled, self.word(abi::LARGE_BUFFER as u64)), self.bytes_between(owner, end))
    }

    /// How many elements fit from the list's first to its buffer's end. Elements of no size have no capacity.
    pub fn capacity<E>(&self, list: Borrow<List<E>>) -> Scalar {
        let list = self.parts(&list);
        match self.size_of(list.element) {
            0 => self.word(0),
            size => self.binary(
                Opcode::UDiv,
                self.bytes_between(list.data, self.buffer_end(list.owner)),
                self.word(size.into()),
            ),
        }
    }

    pub fn is_shared<E, Attr>(&self, list: &Own<List<E, Attr>>) -> Scalar {
        self.not(self.has_only_reference(self.parts(list)))
    }

    /// Copies the list if it is shared, and starts it one place earlier. That place is empty.
    pub fn with_place_in_front<E>(&self, list: Update<List<E>>) -> Writable<E> {
        let list = self.parts(&list);
        let size = u64::from(self.size_of(list.element));
        let has_room = self.or(self.bool(size == 0), self.below(self.offset(list.owner, BUFFER.elements), list.data));
        let ready = self.and(self.test_update(list, self.update), has_room);
        let make_room = || self.call_on_lists(support!(roc_list_reserve_front), &[list], &[self.update.site]);
        let list = self.relocate_if(self.not(ready), list, make_room);
        let longer = body::List { data: self.displace(list.data, size.wrapping_neg()), ..list };
        if self.types.is_counted(list.element) {
            self.start_counting(longer);
        }
        self.own(self.with_len(longer, self.add(list.len, self.word(1))))
    }

    /// The front's room is used if it is enough. Otherwise the runtime picks a buffer.
    pub fn join<E>(&self, front: Update<List<E>>, back: Own<List<E>>) -> Writable<E> {
        let (front, back) = (self.parts(&front), self.list(&self.consume(back)));
        let len = self.add(front.len, back.len);
        let elsewhere = || self.call_on_lists(support!(roc_list_concat), &[front, back], &[self.update.site]);
        let in_place = || {
            let to = self.element_address(front, front.len);
            self.move_elements(to, back.data, self.mul(back.len, self.word(self.size_of(back.element).into())));
            self.retain_elements(back.element, to, back.len);
            self.release(&back.into());
            self.with_len(front, len)
        };
        let fits = self.can_take(front, back.len, self.update);
        let place = self.choose(fits, Odds::Likely, || place_of(in_place()), || place_of(elsewhere()));
        self.own(body::List { data: place[0], len, owner: place[1], ..front })
    }

    /// Where `wanted` holds, lets go of a buffer that the list [pins](abi::pins), if the runtime would.
    pub fn unpin<E, Attr>(&self, list: Own<List<E, Attr>>, wanted: Scalar) -> Own<List<E, Attr>> {
        let part = self.parts(&list);
        let size = self.size_of(part.element);
        if size == 0 {
            return list;
        }
        let end = self.buffer_end(part.owner);
        let pins = self.pins(part.len, size, part.owner, end);
        let leave = || self.call_on_lists(support!(roc_list_unpin), &[part], &[]);
        let leave_if_allowed = || {
            if self.is_cold || self.is_guest() {
                leave()
            } else {
                self.relocate_if(self.may_leave(part, end), part, leave)
            }
        };
        self.own(self.relocate_if(self.and(wanted, pins), part, leave_if_allowed))
    }

    /// Spares a loop over the parts of a large, shared buffer a call for each. Its reads are not safe for threads.
    fn may_leave(&self, list: body::List, end: Scalar) -> Scalar {
        let count = self.load(Kind::WORD, list.owner, Region::BufferCount);
        let allows = || {
            let allowance = self.load(Kind::BYTE, end, Region::BufferHeader);
            smallvec![self.or(self.is(count, 1), self.is_not(allowance, 0))]
        };
        let is_on_heap = self.below(count, self.word(abi::STATIC_COUNT / 2));
        self.choose(is_on_heap, Odds::Likely, allows, || smallvec![self.bool(false)])[0]
    }
}
