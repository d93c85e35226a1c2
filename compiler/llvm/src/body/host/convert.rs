//! Copies values into and out of the host's layout, and releases them there. `docs/hosts.md` has that layout.
//!
//! Each is one routine for each shape, so a recursive type takes stack in proportion to a value's depth.

use super::blocks::BlockLayout;
use super::{Body, Value};
use crate::body::support;
use crate::code::{Kind, Odds, Region, Scalar, Scalars};
use crate::target::WORD;
use crate::unit::{HostRoutine, Routine};
use roc_ir::{DataForm, HostForm, ShapeId, Type, TypeId};
use roc_runtime::abi::SHORT_STR_FLAG;
use smallvec::smallvec;

/// The words of a list. A string has the same three, with the last two the other way round.
const DATA: u32 = 0;
const LIST_LENGTH: u32 = 1;
const LIST_EXTRA: u32 = 2;
const STR_EXTRA: u32 = 1;
const STR_LENGTH: u32 = 2;

impl Body<'_> {
    fn run_host(&self, routine: HostRoutine, args: &[Scalar]) -> Scalars {
        self.call_target(&self.target(Routine::Host(routine)), args)
    }

    /// Writes a copy of a borrowed value, which owns all that it holds.
    pub(super) fn write_host(&self, shape: ShapeId, address: Scalar, value: &Value) {
        match self.shape(shape).form {
            HostForm::Scalar(_) => self.store_value(address, value, Region::Unknown),
            _ => _ = self.run_host(HostRoutine::Write(value.ty, shape), &[&[address], &value.scalars[..]].concat()),
        }
    }

    /// An owned copy of what lies there.
    pub(super) fn read_host(&self, ty: TypeId, shape: ShapeId, address: Scalar) -> Value {
        match self.shape(shape).form {
            HostForm::Scalar(_) => self.load_value(ty, address, Region::Unknown),
            _ => Value { ty, scalars: self.run_host(HostRoutine::Read(ty, shape), &[address]) },
        }
    }

    /// Releases what lies there. Only a sealed box needs its type, and no box of the host's holds one.
    pub(super) fn drop_host(&self, ty: Option<TypeId>, shape: ShapeId, address: Scalar) {
        if self.shape(shape).counted {
            self.run_host(HostRoutine::Drop(ty, shape), &[address]);
        }
    }

    pub(super) fn take_from_host(&self, ty: TypeId, shape: ShapeId, address: Scalar) -> Value {
        let value = self.read_host(ty, shape, address);
        self.drop_host(Some(ty), shape, address);
        value
    }

    pub fn define_write_host(&self, ty: TypeId, shape: ShapeId) {
        let params = self.params();
        let (address, value) = (params[0], &Value::new(ty, &params[1..]));
        match self.shape(shape).form {
            HostForm::Scalar(_) => unreachable!("a scalar is written where it is needed"),
            HostForm::Str => self.write_str(address, value),
            HostForm::List(element) => self.write_list(element, address, value),
            HostForm::Data(ref data) => self.write_data(data, address, value),
            HostForm::Link(target) => self.store_words(address, [self.host_block_of(target, value)]),
            HostForm::Box(_) | HostForm::Function(_) | HostForm::SealedBox => {
                self.retain(value);
                self.store_words(address, [self.displace(value.scalar(), self.data_offset(ty))]);
            }
        }
        self.finish(&[]);
    }

    pub fn define_read_host(&self, ty: TypeId, shape: ShapeId) {
        let [address] = self.fixed_params();
        let value = match self.shape(shape).form {
            HostForm::Scalar(_) => unreachable!("a scalar is read where it is needed"),
            HostForm::Str => self.read_str(ty, address),
            HostForm::List(element) => self.read_list(ty, element, address),
            HostForm::Data(ref data) => return self.read_data(ty, data, address),
            HostForm::Link(target) => self.read_host(ty, target, self.load_word(Kind::Pointer, address, DATA)),
            HostForm::Box(_) | HostForm::Function(_) | HostForm::SealedBox => {
                let boxed = self.box_at(ty, address);
                self.retain(&boxed);
                boxed
            }
        };
        self.give(&value.scalars);
    }

    pub fn define_drop_host(&self, ty: Option<TypeId>, shape: ShapeId) {
        let [address] = self.fixed_params();
        let data = || self.load_word(Kind::Pointer, address, DATA);
        match self.shape(shape).form {
            HostForm::Scalar(_) => unreachable!("a scalar holds nothing"),
            HostForm::Str => self.when(self.not(self.is_short_at(address)), Odds::Even, || {
                let start = self.block_start(address, STR_EXTRA).1;
                self.release_host_block(start, || self.free_host_block(BlockLayout::TEXT, start));
            }),
            HostForm::List(element) => self.drop_list(ty.and_then(|ty| self.types.element(ty)), element, address),
            HostForm::Data(ref form) => self.for_variant_at(form, address, |variant| {
                for (index, &(offset, field)) in form.variants[variant as usize].iter().enumerate() {
                    let ty = ty.map(|ty| self.types.fields(ty, variant)[index].ty);
                    self.drop_host(ty, field, self.offset(address, offset));
                }
            }),
            HostForm::Link(target) => {
                let data = data();
                self.release_host_block(data, || self.free_host_value(ty, target, data));
            }
            HostForm::Box(_) | HostForm::Function(_) => self.release_host_box(shape, data()),
            HostForm::SealedBox => self.release(&self.box_at(ty.expect("a sealed box has its type"), address)),
        }
        self.finish(&[]);
    }

    /// A host points at a box's contents. A cell has its count right before those, just as the host expects.
    fn data_offset(&self, boxed: TypeId) -> u64 {
        if matches!(self.types[boxed], Type::Foreign(_)) { 0 } else { WORD.cell_header().into() }
    }

    fn box_at(&self, ty: TypeId, address: Scalar) -> Value {
        let data = self.load_word(Kind::Pointer, address, DATA);
        Value::new(ty, &[self.displace(data, self.data_offset(ty).wrapping_neg())])
    }

    /// The data of a new block that holds a copy of the value.
    pub(super) fn host_block_of(&self, shape: ShapeId, value: &Value) -> Scalar {
        let contents = self.shape(shape);
        if contents.size == 0 {
            return self.null();
        }
        let data = self.new_host_block(BlockLayout::holding(contents), self.word(contents.size.into()));
        self.write_host(shape, data, value);
        data
    }

    pub(super) fn free_host_value(&self, ty: Option<TypeId>, shape: ShapeId, data: Scalar) {
        self.drop_host(ty, shape, data);
        self.free_host_block(BlockLayout::holding(self.shape(shape)), data);
    }

    fn write_data(&self, form: &DataForm, address: Scalar, value: &Value) {
        let write = |variant: u32| {
            for (index, &(offset, field)) in (0..).zip(&form.variants[variant as usize]) {
                self.write_host(field, self.offset(address, offset), &self.project(value, variant, index));
            }
            if form.tag_size > 0 {
                let tag = self.constant(Kind::Int(8 * form.tag_size), variant.into());
                self.store(self.offset(address, form.tag_offset), tag, Region::Unknown);
            }
        };
        self.for_case(self.variant_of(value), &Vec::from_iter(0..form.variants.len() as u32), true, write);
    }

    fn read_data(&self, ty: TypeId, form: &DataForm, address: Scalar) {
        self.for_variant_at(form, address, |variant| {
            let fields = self.types.fields(ty, variant).iter().zip(&form.variants[variant as usize]);
            let read =
                fields.map(|(field, &(offset, shape))| self.read_host(field.ty, shape, self.offset(address, offset)));
            self.give(&self.construct(ty, variant, &read.collect::<Vec<_>>()).scalars);
        });
        self.unreachable();
    }

    fn for_variant_at(&self, form: &DataForm, address: Scalar, arm: impl Fn(u32)) {
        let tag = match form.tag_size {
            0 => self.word(0),
            size => self.load(Kind::Int(8 * size), self.offset(address, form.tag_offset), Region::Unknown),
        };
        self.for_case(tag, &Vec::from_iter(0..form.variants.len() as u32), true, arm);
    }

    /// A short string is the same on both sides.
    fn write_str(&self, address: Scalar, text: &Value) {
        let copy = || {
            let (bytes, len) = (text.scalars[0], text.scalars[1]);
            let data = self.new_host_block(BlockLayout::TEXT, len);
            self.move_bytes(data, bytes, len);
            self.store_words(address, [data, self.add(len, len), len]);
        };
        self.either(self.is_short(text), Odds::Even, || self.store_value(address, text, Region::Unknown), copy);
    }

    fn is_short_at(&self, address: Scalar) -> Scalar {
        self.is_negative(self.load_word(Kind::WORD, address, STR_LENGTH))
    }

    /// Even a short one is made afresh, since a host need not clear the bytes that it does not use.
    fn read_str(&self, ty: TypeId, address: Scalar) -> Value {
        let last = self.load_word(Kind::WORD, address, STR_LENGTH);
        let last_byte = self.shift_right(last, self.word((Kind::WORD.bits() - 8).into()));
        let short = || smallvec![address, self.and(last_byte, self.word((!SHORT_STR_FLAG).into()))];
        let long = || smallvec![self.load_word(Kind::Pointer, address, DATA), last];
        let bytes = self.choose(self.is_negative(last), Odds::Even, short, long);
        let text = self.scratch(self.size_of(ty));
        self.call_c(support!(roc_str_of_bytes), &[text, bytes[0], bytes[1]], &[]);
        self.load_value(ty, text, Region::Unknown)
    }

    /// Whether a list or a string is a slice, and the start of its block's data.
    fn block_start(&self, address: Scalar, extra: u32) -> (Scalar, Scalar) {
        let (data, extra) =
            (self.load_word(Kind::Pointer, address, DATA), self.load_word(Kind::Pointer, address, extra));
        let is_slice = self.reinterpret(extra, Kind::BOOL);
        (is_slice, self.select(is_slice, self.displace(extra, u64::MAX), data))
    }

    fn write_list(&self, element: ShapeId, address: Scalar, value: &Value) {
        let (list, item) = (self.list(value), self.shape(element));
        let bytes = self.mul(list.len, self.word(item.size.into()));
        let copy = || {
            let data = self.new_host_block(BlockLayout::holding(item), bytes);
            if item.counted {
                self.store(self.item_count_of(data), list.len, Region::Unknown);
            }
            match item.form {
                HostForm::Scalar(_) => self.move_bytes(data, list.data, bytes),
                _ => self.for_each(list.len, |index| {
                    self.write_host(element, self.index(data, index, item.size), &self.load_element(list, index));
                }),
            }
            self.store_words(address, [data, list.len, self.add(list.len, list.len)]);
        };
        let without_block = || self.store_words(address, [self.null(), list.len, self.word(0)]);
        self.either(self.is(bytes, 0), Odds::Even, without_block, copy);
    }

    fn read_list(&self, ty: TypeId, element: ShapeId, address: Scalar) -> Value {
        let (item, len) = (self.shape(element), self.load_word(Kind::WORD, address, LIST_LENGTH));
        let copy = || {
            let (list, data) = (self.allocate_list(ty, len), self.load_word(Kind::Pointer, address, DATA));
            match item.form {
                HostForm::Scalar(_) => self.move_bytes(list.data, data, self.mul(len, self.word(item.size.into()))),
                _ => self.for_each(len, |index| {
                    let value = self.read_host(list.element, element, self.index(data, index, item.size));
                    self.store_element(list, index, &value);
                }),
            }
            Value::from(self.with_len(list, len)).scalars
        };
        Value { ty, scalars: self.choose(self.is(len, 0), Odds::Even, || self.empty_list(), copy) }
    }

    /// The last holder releases all the block's items, also if it is a slice.
    fn drop_list(&self, ty: Option<TypeId>, element: ShapeId, address: Scalar) {
        let (item, (is_slice, start)) = (self.shape(element), self.block_start(address, LIST_EXTRA));
        self.release_host_block(start, || {
            if item.counted {
                let in_block = || smallvec![self.load(Kind::WORD, self.item_count_of(start), Region::Unknown)];
                let in_view = || smallvec![self.load_word(Kind::WORD, address, LIST_LENGTH)];
                self.for_each(self.choose(is_slice, Odds::Even, in_block, in_view)[0], |index| {
                    self.drop_host(ty, element, self.index(start, index, item.size));
                });
            }
            self.free_host_block(BlockLayout::holding(item), start);
        });
    }
}
