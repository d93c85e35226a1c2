//! The values that a platform provides which are no functions. A host reads each as constant data, with no call, so they
//! are computed here and now, and written out in the host's layout.

use crate::{Checked, Compiler, Error, NO_ARGUMENTS, Options, TypeForm};
use object::write::{Object, Relocation, StandardSection, Symbol, SymbolSection};
use object::{Architecture, BinaryFormat, Endianness, RelocationFlags, SymbolFlags, SymbolKind, SymbolScope};
use roc_can::Linked;
use roc_ir::{Crossing, HOST_WORD, HostForm, IdVec, Program, Shape, ShapeId};
use roc_marshal::{Place, Slot};
use roc_mono::{Entry, InlineExpects, Root};
use roc_report::Diagnostic;
use roc_runtime::{Budget, Console, Fault};
use std::time::Duration;

const TIME: Duration = Duration::from_secs(30);
const MOST_BYTES: usize = 256 << 20;

/// Suits a value of any shape. As the header of a block it is all zeros, which makes the block static.
const ALIGN: usize = 16;

impl Compiler {
    /// Takes their roots out of the program, and gives an object file that defines them, if there are any.
    pub(super) fn provided_constants(
        &mut self,
        checked: &Checked,
        provided: &[Linked],
        program: &mut Program,
    ) -> Result<Option<Vec<u8>>, Error> {
        let boundary = program.boundary.as_ref().expect("the program is for a host");
        let shape_of =
            |name: &str| if let Crossing::Value(shape) = boundary.crossings[name] { Some(shape) } else { None };
        program.roots.retain(|root| shape_of(&root.name).is_none());
        let values = provided.iter().filter_map(|linked| Some((linked, shape_of(&roc_mono::host_symbol(linked))?)));
        let values: Vec<(&Linked, ShapeId)> = values.collect();
        if values.is_empty() {
            return Ok(None);
        }
        let root = |linked| Root { name: roc_mono::host_symbol(linked), entry: Entry::Definition(linked.def) };
        let roots: Vec<Root> = values.iter().map(|&(linked, _)| root(linked)).collect();
        let mut here = self.assistant(Options::default());
        let mut computing = here.specialise(checked, &roots, InlineExpects::Off)?;
        here.lower(&mut computing)?;
        let objects = here.generate(&computing)?;
        let mut instance =
            here.load(&objects, Console::of_process(Vec::new()).worded(checked.conventions().wording))?;

        let (mut image, mut symbols) =
            (Image { shapes: &boundary.shapes, bytes: Vec::new(), pointers: Vec::new() }, Vec::new());
        for ((linked, shape), root) in values.into_iter().zip(&computing.roots) {
            let (compute, mut slot) = (instance.root(&root.name)?, Slot::uninit());
            let budget = Budget::start(TIME, MOST_BYTES).map_err(Error::cannot("start a timer"))?;
            // SAFETY: the root is this instance's and takes no arguments, and nothing runs after a fault.
            let outcome = unsafe { instance.enter(|| compute(NO_ARGUMENTS, slot.as_mut_ptr().cast())) };
            drop(budget);
            let refuse = |why: String| {
                let title = format!("`{}` cannot be given to the host as constant data", linked.symbol);
                checked.error(vec![
                    Diagnostic::error(title, linked.span).note(why).hint("Provide a function that gives it."),
                ])
            };
            outcome.map_err(|fault| match fault {
                Fault::Interrupted => {
                    refuse(format!("It takes over {} seconds or {} MB.", TIME.as_secs(), MOST_BYTES >> 20))
                }
                fault => refuse(format!("Computing it fails: {fault}")),
            })?;
            let (at, size) = (image.reserve(boundary.shapes[shape].size as usize), boundary.shapes[shape].size);
            let value = Place::in_slot(TypeForm { types: &computing.types, ty: root.result }, &mut slot);
            // SAFETY: the root has written the value, whose heap lives as long as the instance.
            self.stage("link", || unsafe { image.write(at, shape, value) }.map_err(|why| refuse(why.to_owned())))?;
            symbols.push((&*root.name, at, size));
        }
        Ok(Some(image.object(&symbols)))
    }
}

struct Image<'a> {
    shapes: &'a IdVec<ShapeId, Shape>,
    bytes: Vec<u8>,
    /// Where each lies, and where it points.
    pointers: Vec<(usize, usize)>,
}

impl Image<'_> {
    fn reserve(&mut self, bytes: usize) -> usize {
        let start = self.bytes.len().next_multiple_of(ALIGN);
        self.bytes.resize(start + bytes, 0);
        start
    }

    /// Has the word at `at` point to the data of a new block, and gives where that is.
    fn block(&mut self, at: usize, bytes: usize) -> Result<usize, &'static str> {
        if self.bytes.len() + bytes > MOST_BYTES {
            return Err("With each shared part written out again, it is too large.");
        }
        let data = self.reserve(ALIGN + bytes) + ALIGN;
        self.pointers.push((at, data));
        Ok(data)
    }

    fn put(&mut self, at: usize, bytes: &[u8]) {
        self.bytes[at..][..bytes.len()].copy_from_slice(bytes);
    }

    /// The two words after the pointer of a list or a string.
    fn put_sizes(&mut self, at: usize, sizes: [usize; 2]) {
        self.put(at + HOST_WORD as usize, sizes.map(usize::to_le_bytes).as_flattened());
    }

    /// # Safety
    /// `value` must be live, and of the type that has this shape.
    unsafe fn write(&mut self, at: usize, shape: ShapeId, value: Place<TypeForm<'_>>) -> Result<(), &'static str> {
        let shapes = self.shapes;
        let size_of = |shape: ShapeId| shapes[shape].size as usize;
        // SAFETY: the caller's promise, which goes for each part in turn. A scalar has the same bytes on both sides.
        unsafe {
            match shapes[shape].form {
                HostForm::Scalar(_) => self.put(at, std::slice::from_raw_parts(value.address, size_of(shape))),
                HostForm::Str => {
                    let text = value.read_str().as_bytes();
                    let data = self.block(at, text.len())?;
                    self.put(data, text);
                    self.put_sizes(at, [2 * text.len(), text.len()]);
                }
                HostForm::List(element) => {
                    let list = value.open_list();
                    self.put_sizes(at, [list.len, 0]);
                    if list.len * size_of(element) > 0 {
                        let data = self.block(at, list.len * size_of(element))?;
                        self.put_sizes(at, [list.len, 2 * list.len]);
                        for (index, item) in list.places().enumerate() {
                            self.write(data + index * size_of(element), element, item)?;
                        }
                    }
                }
                HostForm::Data(ref form) => {
                    let fields = value.open();
                    self.put(at + form.tag_offset as usize, &fields.variant.to_le_bytes()[..form.tag_size as usize]);
                    for (index, &(offset, field)) in form.variants[fields.variant as usize].iter().enumerate() {
                        self.write(at + offset as usize, field, fields.get(index))?;
                    }
                }
                HostForm::Link(target) => {
                    self.block(at, size_of(target)).and_then(|data| self.write(data, target, value))?
                }
                HostForm::Box(contents) => {
                    let data = self.block(at, size_of(contents))?;
                    self.write(data, contents, value.open().get(0))?;
                }
                HostForm::Function(_) => return Err("It holds a function."),
                HostForm::SealedBox => return Err("It holds a box of a type that the host does not know."),
            }
        }
        Ok(())
    }

    /// Each symbol comes with its place and its size.
    fn object(&self, symbols: &[(&str, usize, u32)]) -> Vec<u8> {
        let mut object = Object::new(BinaryFormat::Elf, Architecture::X86_64, Endianness::Little);
        let section = object.section_id(StandardSection::ReadOnlyDataWithRel);
        object.set_section_data(section, &self.bytes[..], ALIGN as u64);
        for &(name, at, size) in symbols {
            object.add_symbol(Symbol {
                name: name.into(),
                value: at as u64,
                size: size.into(),
                kind: SymbolKind::Data,
                scope: SymbolScope::Dynamic,
                weak: false,
                section: SymbolSection::Section(section),
                flags: SymbolFlags::None,
            });
        }
        let (symbol, flags) =
            (object.section_symbol(section), RelocationFlags::Elf { r_type: object::elf::R_X86_64_64 });
        for &(at, target) in &self.pointers {
            let relocation = Relocation { offset: at as u64, symbol, addend: target as i64, flags };
            object.add_relocation(section, relocation).expect("ELF takes any addend");
        }
        object.write().expect("the object is well formed")
    }
}
