//! What the compiler gives a host, so that it can handle a program's values with `roc_marshal`.

use roc_ir::{Builder, Exit, Function, MAX_INLINE_BYTES, Origin, Position, Program, Root, TypeId, Types};
use roc_marshal::{Form, Slot};
use std::ops::Range;

const _: () = assert!(MAX_INLINE_BYTES as usize <= size_of::<Slot>());

/// One of a program's types.
#[derive(Clone, Copy)]
pub struct TypeForm<'a> {
    pub types: &'a Types,
    pub ty: TypeId,
}

impl Form for TypeForm<'_> {
    #[inline]
    fn size(self) -> usize {
        self.types.layout(self.ty).size as usize
    }

    #[inline]
    fn element(self) -> Self {
        TypeForm { ty: self.types.element(self.ty).expect("only a list has elements"), ..self }
    }

    #[inline]
    fn field(self, variant: u32, index: usize) -> (Self, usize) {
        let offset = self.types.field_offset(self.ty, variant, index) as usize;
        (TypeForm { ty: self.types.fields(self.ty, variant)[index].ty, ..self }, offset)
    }

    #[inline]
    fn is_boxed(self) -> bool {
        self.types.layout(self.ty).boxed
    }

    fn cell_size(self, variant: u32) -> usize {
        self.types.cell_size(self.ty, variant) as usize
    }

    #[inline]
    fn tag_bytes(self) -> Range<usize> {
        let layout = self.types.layout(self.ty);
        layout.tag_offset as usize..(layout.tag_offset + layout.tag_size) as usize
    }

    fn pointer_tag(self, variant: u32) -> u64 {
        self.types.cell_tags(self.ty).tag(variant)
    }

    fn variant_of(self, pointer: u64) -> u32 {
        self.types.cell_tags(self.ty).decode(pointer).0
    }
}

/// Gives a specialised program a root that releases a value of this type, and gives its name. `None` if the type has
/// nothing to release.
///
/// The root does nothing with its argument, so the compiler works out the rest. It takes the value's own address, since
/// a tuple of one value has the memory form of that value.
pub fn add_discard(program: &mut Program, ty: TypeId) -> Option<String> {
    let name = program.types.is_counted(ty).then(|| format!("roc_discard_{}", ty.index()))?;
    if program.roots.iter().all(|root| *root.name != name) {
        let mut builder = Builder::new(name.as_str().into(), Origin::Library, Position::NONE, vec![Types::UNIT]);
        builder.param(Function::ENTRY, ty, None);
        builder.exit(Exit::Return(vec![program.constants.unit()]));
        let function = program.functions.push(builder.function);
        let arguments = program.types.tuple(&[ty]);
        program.types.lay_out();
        program.roots.push(Root { name: name.as_str().into(), function, arguments, result: Types::UNIT });
    }
    Some(name)
}
