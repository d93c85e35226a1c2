//! Loads, stores and addresses, and the metadata that tells LLVM which of them cannot overlap.

use super::{Code, Kind, Llvm, Odds, Scalar, built};
use inkwell::values::{BasicMetadataValueEnum, BasicValue, InstructionValue, MetadataValue};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// What LLVM's own `llvm.expect` gives the expected side of a branch, against 1.
const LIKELY_WEIGHT: u64 = 2000;

/// A kind of memory. Accesses to different regions never overlap, but for `Unknown`.
///
/// A block changes between being a cell and being a buffer only inside a call that is not inlined, which LLVM moves
/// no access across. Cells change their type inline, so all their fields are one region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Region {
    /// May overlap anything.
    Unknown,
    /// A cell's first word, which is its link while it is free.
    CellCount,
    CellField,
    BufferCount,
    BufferHeader,
    /// The elements of lists, and with a size of 1 the bytes of strings. Their type will not do as the region: an
    /// in-place `map` gives a buffer any element type of the same size, and may leave no instruction behind.
    Element {
        size: u32,
    },
    FreeLists,
    Globals,
}

type Node = MetadataValue<'static>;

/// The metadata nodes of one module. Without `enabled`, none are attached.
pub struct Metadata {
    llvm: Llvm,
    enabled: bool,
    tags: RefCell<FxHashMap<Region, Node>>,
}

impl Metadata {
    pub fn new(llvm: Llvm, enabled: bool) -> Self {
        Self { llvm, enabled, tags: RefCell::default() }
    }

    fn attach(&self, instruction: InstructionValue<'static>, kind: &str, node: impl FnOnce() -> Node) {
        if self.enabled {
            instruction.set_metadata(node(), self.llvm.get_kind_id(kind)).expect("the metadata is a node");
        }
    }

    fn word(&self, value: u64) -> BasicMetadataValueEnum<'static> {
        self.llvm.i64_type().const_int(value, false).into()
    }

    /// The node of `region` in the tree of type-based alias analysis.
    fn alias_type(&self, region: Region) -> Node {
        let parent = self.llvm.metadata_node(&[self.llvm.metadata_string("roc").into()]);
        self.llvm.metadata_node(&[
            self.llvm.metadata_string(&format!("{region:?}")).into(),
            parent.into(),
            self.word(0),
        ])
    }

    fn describe_access(&self, access: InstructionValue<'static>, kind: Kind, region: Region) {
        access.set_alignment(kind.size().min(Kind::WORD.size())).expect("a scalar's size is a power of two");
        let new_tag = || {
            let ty = self.alias_type(region).into();
            self.llvm.metadata_node(&[ty, ty, self.word(0)])
        };
        if region != Region::Unknown {
            self.attach(access, "tbaa", || *self.tags.borrow_mut().entry(region).or_insert_with(new_tag));
        }
    }

    pub(super) fn weigh(&self, branch: InstructionValue<'static>, odds: Odds) {
        let (yes, no) = match odds {
            Odds::Likely => (LIKELY_WEIGHT, 1),
            Odds::Even => return,
            Odds::Unlikely => (1, LIKELY_WEIGHT),
        };
        let weight = |weight| self.llvm.i32_type().const_int(weight, false).into();
        let name = self.llvm.metadata_string("branch_weights").into();
        self.attach(branch, "prof", || self.llvm.metadata_node(&[name, weight(yes), weight(no)]));
    }
}

impl Code<'_> {
    /// A `select` that should not become a branch.
    pub fn select_unpredictably(&self, condition: Scalar, yes: Scalar, no: Scalar) -> Scalar {
        let chosen = self.select(condition, yes, no);
        if let Some(select) = chosen.as_instruction_value() {
            self.metadata.attach(select, "unpredictable", || self.llvm.metadata_node(&[]));
        }
        chosen
    }

    /// A `Bool` is a byte in memory.
    pub fn load(&self, kind: Kind, address: Scalar, region: Region) -> Scalar {
        if kind == Kind::BOOL {
            return self.reinterpret(self.load(Kind::BYTE, address, region), kind);
        }
        if kind == Kind::WIDE {
            self.spare_fast_selector();
        }
        let value = built(self.builder.build_load(kind.llvm(self.llvm), address.into_pointer_value(), ""));
        self.metadata.describe_access(instruction(value), kind, region);
        value
    }

    /// Loads an integer from an address that may have any alignment.
    pub fn load_unaligned(&self, kind: Kind, address: Scalar, region: Region) -> Scalar {
        let value = self.load(kind, address, region);
        instruction(value).set_alignment(1).expect("a load has an alignment");
        value
    }

    pub fn store_unaligned(&self, address: Scalar, integer: Scalar, region: Region) {
        let store = built(self.builder.build_store(address.into_pointer_value(), integer));
        self.metadata.describe_access(store, Kind::BYTE, region);
    }

    /// Loads a word that is positive as a signed number.
    pub fn load_positive(&self, address: Scalar, region: Region) -> Scalar {
        let (value, metadata) = (self.load(Kind::WORD, address, region), self.metadata);
        metadata.attach(instruction(value), "range", || {
            self.llvm.metadata_node(&[metadata.word(1), metadata.word(1 << 63)])
        });
        value
    }

    pub fn store(&self, address: Scalar, value: Scalar, region: Region) {
        if Kind::of(value) == Kind::WIDE {
            self.spare_fast_selector();
        }
        let value = self.in_memory(value);
        let store = built(self.builder.build_store(address.into_pointer_value(), value));
        self.metadata.describe_access(store, Kind::of(value), region);
    }

    pub fn in_memory(&self, value: Scalar) -> Scalar {
        if Kind::of(value) == Kind::BOOL { self.reinterpret(value, Kind::BYTE) } else { value }
    }

    /// Copies bytes between ranges that may overlap.
    pub fn move_bytes(&self, to: Scalar, from: Scalar, bytes: Scalar) {
        let overloads = [Kind::Pointer, Kind::Pointer, Kind::WORD];
        self.intrinsic("llvm.memmove", &overloads, &[to, from, bytes, self.bool(false)]);
    }

    /// An address within the same block, or just past it.
    pub fn offset(&self, base: Scalar, bytes: impl TryInto<u64>) -> Scalar {
        match bytes.try_into().ok().expect("an offset fits in a word") {
            0 => base,
            bytes => self.index(base, self.word(bytes), 1),
        }
    }

    /// The address of an item of `size` bytes within the same block, or just past it.
    pub fn index(&self, base: Scalar, index: Scalar, size: u32) -> Scalar {
        let (byte, base, index) = (self.llvm.i8_type(), base.into_pointer_value(), [index.into_int_value()]);
        // SAFETY: a single index is valid for any type.
        built(unsafe {
            match size {
                1 => self.builder.build_in_bounds_gep(byte, base, &index, ""),
                _ => self.builder.build_in_bounds_gep(byte.array_type(size), base, &index, ""),
            }
        })
        .into()
    }

    pub fn bytes_between(&self, start: Scalar, end: Scalar) -> Scalar {
        self.sub(self.reinterpret(end, Kind::WORD), self.reinterpret(start, Kind::WORD))
    }

    /// A pointer plus any number of bytes, wrapping.
    pub fn displace(&self, base: Scalar, bytes: u64) -> Scalar {
        if bytes == 0 {
            return base;
        }
        let index = [self.word(bytes).into_int_value()];
        // SAFETY: a single index is valid for any type.
        built(unsafe { self.builder.build_gep(self.llvm.i8_type(), base.into_pointer_value(), &index, "") }).into()
    }

    /// Words in the function's frame, which exist once however often this place is passed.
    pub fn frame_words(&self, words: u32) -> Scalar {
        let (builder, entry) = (self.llvm.create_builder(), self.function.get_first_basic_block());
        let entry = entry.expect("the function has been started");
        match entry.get_first_instruction() {
            Some(first) => builder.position_before(&first),
            None => builder.position_at_end(entry),
        }
        built(builder.build_array_alloca(self.llvm.i64_type(), self.word(words.into()).into_int_value(), "")).into()
    }

    /// Lends stack memory that nothing else uses, so that LLVM can keep it in registers if it sees every use.
    pub fn with_local<T>(&self, bytes: u32, work: impl FnOnce(Scalar) -> T) -> T {
        let local = self.frame_words(bytes.div_ceil(8));
        let mark = |name| self.intrinsic(name, &[Kind::Pointer], &[self.word(bytes.into()), local]);
        mark("llvm.lifetime.start");
        let result = work(local);
        mark("llvm.lifetime.end");
        result
    }

    /// Stack memory that is good until it is asked for again.
    pub fn scratch(&self, bytes: u32) -> Scalar {
        let needed = bytes.div_ceil(8);
        let (scratch, words) = self.scratch.get().unwrap_or_else(|| (self.frame_words(needed), needed));
        if needed > words {
            instruction(scratch).set_operand(0, self.word(needed.into()));
        }
        self.scratch.set(Some((scratch, words.max(needed))));
        scratch
    }
}

fn instruction(value: Scalar) -> InstructionValue<'static> {
    value.as_instruction_value().expect("a load or an alloca is never folded")
}
