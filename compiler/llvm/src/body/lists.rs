//! What the list ops are made of. [`roc_runtime::abi`] describes lists and their buffers.

use super::{Body, Value, support};
use crate::code::{Kind, Odds, Region, Scalar, Scalars, address_of};
use crate::target::BUFFER;
use crate::unit::{Routine, Static, private_constant};
use roc_ir::TypeId;
use roc_runtime::abi::{RawList, STATIC_COUNT};
use smallvec::smallvec;
use std::mem::offset_of;

#[derive(Clone, Copy)]
pub struct List {
    pub ty: TypeId,
    pub element: TypeId,
    pub data: Scalar,
    pub len: Scalar,
    pub owner: Scalar,
}

impl From<List> for Value {
    fn from(list: List) -> Value {
        Value::new(list.ty, &[list.data, list.len, list.owner])
    }
}

/// A place where a list is updated.
#[derive(Clone, Copy)]
pub struct Update {
    pub site: Scalar,
    pub proved_unique: bool,
}

impl Body<'_> {
    pub fn list(&self, value: &Value) -> List {
        let element = self.types.element(value.ty).expect("the value is a list");
        List { ty: value.ty, element, data: value.scalars[0], len: value.scalars[1], owner: value.scalars[2] }
    }

    /// The words of a list or of a long string, as either.
    pub fn same_buffer(&self, ty: TypeId, words: &[Scalar]) -> Scalars {
        self.unit.flat.leaves(ty).iter().zip(words).map(|(leaf, &word)| self.reinterpret(word, leaf.kind)).collect()
    }

    /// Of a list or of a long string.
    pub fn owner(&self, value: &Value) -> Scalar {
        self.reinterpret(value.scalars[2], Kind::Pointer)
    }

    pub fn element_address(&self, list: List, index: Scalar) -> Scalar {
        self.index(list.data, index, self.size_of(list.element))
    }

    /// Where the elements of lists of this type lie.
    pub fn region_of(&self, element: TypeId) -> Region {
        Region::Element { size: self.size_of(element) }
    }

    pub fn load_element(&self, list: List, index: Scalar) -> Value {
        self.load_value(list.element, self.element_address(list, index), self.region_of(list.element))
    }

    pub fn store_element(&self, list: List, index: Scalar, value: &Value) {
        self.store_value(self.element_address(list, index), value, self.region_of(list.element));
    }

    /// The address of the runtime's [`roc_runtime::abi::Element`] for a type.
    pub fn element_description(&self, element: TypeId) -> Scalar {
        self.unit.memoized(Static::Element(element), || {
            let counted = self.types.is_counted(element);
            let callback = |routine| if counted { address_of(self.unit.routine(routine)) } else { self.null() };
            let size = self.word(self.size_of(element).into());
            let fields =
                [size, callback(Routine::RetainElements(element)), callback(Routine::ReleaseElements(element))];
            smallvec![private_constant(
                self.unit.module,
                self.llvm.const_struct(&fields, false).into(),
                Kind::WORD.size()
            )]
        })[0]
    }

    /// An empty list with room for `capacity` elements.
    pub fn allocate_list(&self, ty: TypeId, capacity: Scalar) -> List {
        let element = self.types.element(ty).expect("the type is a list");
        let owner = self.allocate_buffer(capacity, self.element_description(element));
        List { ty, element, data: self.offset(owner, BUFFER.elements), len: self.word(0), owner }
    }

    pub(super) fn list_of(&self, ty: TypeId, elements: &[Value]) -> Value {
        if elements.is_empty() {
            return Value { ty, scalars: self.empty_list() };
        }
        let len = self.word(elements.len() as u64);
        let list = self.allocate_list(ty, len);
        (0..).zip(elements).for_each(|(index, element)| self.store_element(list, self.word(index), element));
        self.with_len(list, len).into()
    }

    /// A list whose elements are yet to be stored, in a buffer in this frame. That looks like a static one.
    pub fn frame_buffer(&self, ty: TypeId, len: Scalar, bytes: u32) -> List {
        let element = self.types.element(ty).expect("the type is a list");
        let owner = self.frame_words((BUFFER.elements + bytes).div_ceil(Kind::WORD.size()));
        let list = List { ty, element, data: self.offset(owner, BUFFER.elements), len, owner };
        self.store(owner, self.word(STATIC_COUNT), Region::BufferCount);
        for (offset, value) in
            [(BUFFER.end, self.element_address(list, len)), (BUFFER.first, list.data), (BUFFER.live, len)]
        {
            self.store(self.offset(owner, offset), value, Region::BufferHeader);
        }
        list
    }

    pub(super) fn list_in_frame(&self, ty: TypeId, elements: &[Value]) -> Value {
        let bytes = elements.iter().map(|element| self.size_of(element.ty)).sum();
        let list = self.frame_buffer(ty, self.word(elements.len() as u64), bytes);
        (0..).zip(elements).for_each(|(index, element)| self.store_element(list, self.word(index), element));
        list.into()
    }

    pub(super) fn live_elements(&self, owner: Scalar) -> Scalar {
        self.load(Kind::WORD, self.offset(owner, BUFFER.live), Region::BufferHeader)
    }

    /// A writable list whose first `len` elements are now the initialised ones.
    pub fn with_len(&self, list: List, len: Scalar) -> List {
        if self.types.is_counted(list.element) {
            self.update_header(list.owner, BUFFER.live, len);
        }
        List { len, ..list }
    }

    /// Records that a writable list's live elements start at its view, which nobody kept track of while they were
    /// of an uncounted type.
    pub fn start_counting(&self, list: List) {
        self.update_header(list.owner, BUFFER.first, list.data);
    }

    /// An empty list may be static, and then has the value already. A host's threads must not race to write it again.
    fn update_header(&self, owner: Scalar, offset: u32, value: Scalar) {
        let address = self.offset(owner, offset);
        let differs = || self.not(self.equal(self.load(Kind::of(value), address, Region::BufferHeader), value));
        let writes = if self.is_guest() { differs() } else { self.bool(true) };
        self.when(writes, Odds::Likely, || self.store(address, value, Region::BufferHeader));
    }

    pub fn has_only_reference(&self, list: List) -> Scalar {
        self.is(self.read_count(self.buffer_count(Some(list.ty), list.owner)), 1)
    }

    /// Whether nothing else can see the buffer, and it holds no references outside the view.
    pub fn is_writable(&self, list: List) -> Scalar {
        let unique = self.has_only_reference(list);
        if !self.types.is_counted(list.element) {
            return unique;
        }
        self.and(unique, self.equal(self.live_elements(list.owner), list.len))
    }

    /// In checked mode, asserts an update's proof or counts its test.
    pub fn audit_update(&self, value: &Value, update: Update) {
        match (self.unit.options.checked, update.proved_unique, self.types.element(value.ty)) {
            (false, ..) => {}
            (true, false, _) => _ = self.call_c(support!(roc_count_check), &[], &[]),
            (true, true, None) => {
                _ = self.call_c(support!(roc_assert_unique_str), &[self.spill(&value.scalars), update.site], &[])
            }
            (true, true, Some(element)) => {
                let args = [self.spill(&value.scalars), self.element_description(element), update.site];
                self.call_c(support!(roc_assert_unique_list), &args, &[]);
            }
        }
    }

    /// Whether an update can happen in place: a constant if that is proved.
    pub fn test_update(&self, list: List, update: Update) -> Scalar {
        self.audit_update(&list.into(), update);
        if update.proved_unique { self.bool(true) } else { self.is_writable(list) }
    }

    /// In checked mode, counts a copy of `elements` of the list's elements, if its buffer is shared.
    pub fn count_copy(&self, list: List, elements: Scalar, site: Scalar) {
        if self.unit.options.checked {
            self.when(self.not(self.has_only_reference(list)), Odds::Even, || {
                let bytes = self.mul(elements, self.word(self.size_of(list.element).into()));
                self.call_c(support!(roc_count_copy), &[list.owner, bytes, site], &[]);
            });
        }
    }

    /// Whether an update can add `extra` more elements in place.
    pub fn can_take(&self, list: List, extra: Scalar, update: Update) -> Scalar {
        let ready = self.test_update(list, update);
        match self.has_room(list, extra) {
            None => ready,
            Some(room) if update.proved_unique => room,
            Some(room) => self.and(ready, room),
        }
    }

    /// The list made writable, with room for `extra` more elements.
    pub fn reserve(&self, list: List, extra: Scalar, update: Update) -> List {
        let ready = self.can_take(list, extra, update);
        let slow = || {
            let (routine, number) = self.reserving_routine(list, extra);
            self.run(
                routine,
                &[list.data, list.len, list.owner, number, self.element_description(list.element), update.site],
            )
        };
        let moved = self.choose(ready, Odds::Likely, || smallvec![list.data, list.owner], slow);
        List { data: moved[0], owner: moved[1], ..list }
    }

    /// `None` if no room is needed.
    fn has_room(&self, list: List, extra: Scalar) -> Option<Scalar> {
        let size = self.size_of(list.element);
        if size == 0 || self.known(extra) == Some(0) {
            return None;
        }
        let end = self.load(Kind::Pointer, self.offset(list.owner, BUFFER.end), Region::BufferHeader);
        let next = self.element_address(list, list.len);
        if self.known(extra) == Some(1) {
            return Some(self.below(next, end));
        }
        let bytes = self.bytes_between(next, end);
        let spare = self.binary(inkwell::values::InstructionOpcode::UDiv, bytes, self.word(size.into()));
        Some(self.not(self.below(spare, extra)))
    }

    pub fn define_reserve(&self) {
        self.reserve_in_runtime(self.fixed_params());
    }

    /// Ends a routine, whose parameters these are.
    pub(super) fn reserve_in_runtime(&self, [data, len, owner, extra, element, site]: [Scalar; 6]) {
        let list = self.spill(&[data, len, owner]);
        self.call_c(support!(roc_list_reserve), &[list, extra, element, site], &[]);
        let field = |offset| self.load(Kind::Pointer, self.offset(list, offset), Region::Unknown);
        self.finish(&[field(offset_of!(RawList, data)), field(offset_of!(RawList, owner))]);
    }

    /// Releases the elements outside the view, if they are counted and nothing else holds the buffer.
    pub fn trim(&self, list: List) {
        if self.types.is_counted(list.element) {
            self.when(self.has_only_reference(list), Odds::Even, || {
                let args = [self.spill(&[list.data, list.len, list.owner]), self.element_description(list.element)];
                self.call_c(support!(roc_list_trim), &args, &[]);
            });
        }
    }

    /// Retains `count` elements from the one at `first` on.
    pub fn retain_elements(&self, element: TypeId, first: Scalar, count: Scalar) {
        if self.types.is_counted(element) {
            self.run(Routine::RetainElements(element), &[first, count]);
        }
    }

    /// Puts the words of a list or a string in the scratch memory.
    pub fn spill(&self, words: &[Scalar]) -> Scalar {
        let scratch = self.scratch(size_of::<RawList>() as u32);
        for (index, &word) in (0..).zip(words) {
            self.store(self.offset(scratch, index * Kind::WORD.size()), word, Region::Unknown);
        }
        scratch
    }
}
