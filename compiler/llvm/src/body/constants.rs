//! Constants. Their cells and buffers are static data with a count that never falls to one.

use super::{Body, Value};
use crate::code::{Kind, Scalar, Scalars};
use crate::flat::STR_KINDS;
use crate::target::{BUFFER, WORD};
use crate::unit::{Static, private_data, share, sites_symbol};
use roc_ir::{ConstId, Constant, Type, TypeId, Types};
use roc_runtime::abi::{self, Buffer, STATIC_COUNT};
use smallvec::smallvec;

impl Body<'_> {
    pub(super) fn constant_value(&self, id: ConstId) -> Value {
        let ty = self.unit.program.constants.type_of(id);
        let build = || match self.unit.linking.blocks.get(&id) {
            None => self.build_constant(ty, id),
            Some(block) if block.shared.is_own => {
                let scalars = self.build_constant(ty, id);
                // Its parts were added before it.
                share(self.unit.module.get_last_global().expect("the constant has a block"), &block.shared.symbol);
                scalars
            }
            Some(block) => self.imported_constant(ty, self.unit.imported_data(&block.shared.symbol), block.shape),
        };
        Value { ty, scalars: self.unit.memoized(Static::Constant(id), build) }
    }

    pub fn define_blocks(&self) {
        let own = self.unit.linking.blocks.iter().filter(|(_, block)| block.shared.is_own);
        own.for_each(|(&id, _)| _ = self.constant_value(id));
        self.finish(&[]);
    }

    fn imported_constant(&self, ty: TypeId, block: Scalar, shape: usize) -> Scalars {
        match self.types[ty] {
            Type::Str | Type::List(_) => {
                self.same_buffer(ty, &[self.offset(block, BUFFER.elements), self.word(shape as u64), block])
            }
            Type::Data(_) => self.tag_cell(ty, shape as u32, block).scalars,
            _ => smallvec![block],
        }
    }

    fn build_constant(&self, ty: TypeId, id: ConstId) -> Scalars {
        let constant = &self.unit.program.constants[id];
        let parts: Vec<Value> = constant.parts().iter().map(|&part| self.constant_value(part)).collect();
        match constant {
            Constant::Scalar(index) if ty == Types::SITE => {
                let table = self.unit.imported_data(&sites_symbol(&self.unit.linking.name));
                smallvec![self.offset(table, *index as usize * self.unit.linking.site_stride)]
            }
            Constant::Scalar(bits) => smallvec![self.constant(self.unit.flat.leaves(ty)[0].kind, *bits)],
            Constant::Str(text) => self.static_str(text),
            Constant::Bytes(bytes) => self.static_bytes(bytes),
            Constant::List(_) => self.static_list(&parts),
            Constant::Data { variant, .. } => self.static_data(ty, *variant, &parts).scalars,
            Constant::Closure { function, .. } => smallvec![self.static_closure(*function, &parts)],
            Constant::Site(_) => smallvec![self.null()],
        }
    }

    /// The scalars of a value, each with its place in memory when the value lies at `start`.
    pub(super) fn placed<'v>(&'v self, start: u32, value: &'v Value) -> impl Iterator<Item = (u32, Scalar)> + 'v {
        let leaves = self.unit.flat.leaves(value.ty);
        leaves.iter().zip(&value.scalars).map(move |(leaf, &scalar)| (start + leaf.offset, scalar))
    }

    /// `size` bytes that hold constant scalars at these offsets, and zeros between them.
    fn image(&self, mut contents: Vec<(u32, Scalar)>, size: u32) -> Scalar {
        contents.sort_by_key(|&(offset, _)| offset);
        let zeros = |bytes: u32| (bytes > 0).then(|| self.zeros(bytes));
        let (mut pieces, mut end) = (Vec::<Scalar>::new(), 0);
        for (offset, scalar) in contents {
            pieces.extend(zeros(offset - end));
            pieces.push(self.in_memory(scalar));
            end = offset + Kind::of(scalar).size();
        }
        pieces.extend(zeros(size - end));
        self.llvm.const_struct(&pieces, true).into()
    }

    /// A cell of `size` bytes in all. The offsets leave room for its count.
    pub(super) fn static_cell(&self, mut contents: Vec<(u32, Scalar)>, size: u32) -> Scalar {
        contents.push((0, self.word(STATIC_COUNT)));
        private_data(self.unit.module, self.image(contents, size), Kind::WORD.size()).as_pointer_value().into()
    }

    fn static_data(&self, ty: TypeId, variant: u32, fields: &[Value]) -> Value {
        if !self.types.is_boxed(ty) || fields.is_empty() {
            return self.construct(ty, variant, fields);
        }
        let contents = (0..)
            .zip(fields)
            .flat_map(|(index, field)| self.placed(self.types.field_offset(ty, variant, index), field));
        self.tag_cell(ty, variant, self.static_cell(contents.collect(), self.types.cell_size(ty, variant)))
    }

    fn static_str(&self, text: &str) -> Scalars {
        let Some(bytes) = abi::short_str_bytes(text.as_bytes()) else {
            return self.same_buffer(Types::STR, &self.static_bytes(text.as_bytes()));
        };
        let word = |(bytes, kind): (&[u8; 8], Kind)| self.constant(kind, u64::from_le_bytes(*bytes).into());
        bytes.as_chunks().0.iter().zip(STR_KINDS).map(word).collect()
    }

    fn static_bytes(&self, bytes: &[u8]) -> Scalars {
        self.static_buffer(self.llvm.const_string(bytes, false).into(), bytes.len(), bytes.len())
    }

    fn static_list(&self, elements: &[Value]) -> Scalars {
        let Some(first) = elements.first() else { return self.empty_list() };
        let size = self.size_of(first.ty);
        let image = |element| self.image(self.placed(0, element).collect(), size).into_struct_value();
        let images: Vec<_> = elements.iter().map(image).collect();
        self.static_buffer(
            images[0].get_type().const_array(&images).into(),
            elements.len(),
            elements.len() * size as usize,
        )
    }

    pub(super) fn empty_list(&self) -> Scalars {
        self.unit.memoized(Static::EmptyList, || self.static_bytes(&[]))
    }

    /// A list of all `len` elements of a new static buffer, which has no room to spare.
    fn static_buffer(&self, elements: Scalar, len: usize, bytes: usize) -> Scalars {
        let (count, len) = (self.word(STATIC_COUNT), self.word(len as u64));
        let buffer = |first, end| {
            let fields = [(0, count), (BUFFER.end, end), (BUFFER.first, first), (BUFFER.live, len)];
            let header = self.image(fields.into(), BUFFER.elements);
            self.llvm.const_struct(&[header, elements], true)
        };
        let global =
            private_data(self.unit.module, buffer(self.null(), self.null()).into(), align_of::<Buffer>() as u32);
        let owner = global.as_pointer_value().into();
        let data = self.offset(owner, BUFFER.elements);
        global.set_initializer(&buffer(data, self.offset(data, bytes)));
        smallvec![data, len, owner]
    }

    /// A value that holds only static references, to leave where one has been moved out. Nothing may read it.
    pub fn inert(&self, ty: TypeId) -> Value {
        let cell =
            || self.unit.memoized(Static::InertCell, || smallvec![self.static_cell(Vec::new(), WORD.cell_header())]);
        let scalars = match self.types[ty] {
            _ if !self.types.is_counted(ty) => {
                self.unit.flat.leaves(ty).iter().map(|leaf| self.constant(leaf.kind, 0)).collect()
            }
            Type::Str => self.static_str(""),
            Type::Foreign(_) => smallvec![self.null()],
            Type::List(_) => self.empty_list(),
            Type::Data(_) if !self.types.is_boxed(ty) => {
                let fields: Vec<_> = self.types.fields(ty, 0).iter().map(|field| self.inert(field.ty)).collect();
                return self.construct_inline(ty, 0, &fields);
            }
            _ => cell(),
        };
        Value { ty, scalars }
    }
}
