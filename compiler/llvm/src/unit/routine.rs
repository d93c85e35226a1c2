//! Every kind of function that the code generator makes: its symbol, signature and attributes, and who writes its body.

use super::signatures::kinds_of;
use super::{HostRoutine, Unit, function_symbol, share};
use crate::body::Body;
use crate::c_convention::CPrototype;
use crate::code::Kind::{self, Pointer};
use crate::code::add_attributes;
use crate::convention::{Convention, Signature};
use crate::heat::is_too_wide;
use crate::plan::Presence;
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::module::Linkage;
use inkwell::values::FunctionValue;
use roc_ir::{BlockId, Crossing, FuncId, GlobalId, Program, Stmt, TypeId, Var, Wording};

/// The values of LLVM's `uwtable` attribute. A crash needs the first, and a profiler the frame at every instruction.
const UNWIND_TABLES_AT_CALLS: u64 = 1;
const ASYNCHRONOUS_UNWIND_TABLES: u64 = 2;

/// A function of which the first `captures` parameters are supplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Closure {
    pub function: FuncId,
    pub captures: usize,
}

/// What a crash says: `text`, with `subject` for [`roc_ir::Wording::TYPE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Message {
    pub text: &'static str,
    pub subject: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StmtPlace {
    pub function: FuncId,
    pub block: BlockId,
    pub index: usize,
}

impl StmtPlace {
    pub fn stmt(self, program: &Program) -> &Stmt {
        &program.functions[self.function].blocks[self.block].stmts[self.index]
    }

    /// The variables that the statement reads.
    pub fn inputs(self, program: &Program) -> Vec<Var> {
        let mut inputs = Vec::new();
        self.stmt(program).expr.each_operand(|operand| inputs.extend(operand.var()));
        inputs
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Routine {
    Function(FuncId),
    /// A loop in a function that is not optimised, taken out so that it can be.
    Loop(StmtPlace),
    /// The C function for the root with this index.
    Root(usize),
    EnterClosure(Closure),
    FreeClosure(Closure),
    Retain(TypeId),
    Release(TypeId),
    /// Frees a dead cell or buffer of this type.
    Free(TypeId),
    /// Copies the cell of this variant, and retains its fields.
    CopyCell(TypeId, u32),
    RetainElements(TypeId),
    ReleaseElements(TypeId),
    ComputeGlobal(GlobalId),
    ReleaseGlobals,
    ForgetGlobals,
    /// Does nothing, and is never called. Writing it defines the unit's large constants.
    Blocks,
    /// Ends the program with this message.
    Fail(Message),
    /// Allocates when a free list is empty.
    Refill,
    /// Unshares or grows a list.
    Reserve,
    /// As `Reserve`, for a shared list of uncounted elements that needs no more room.
    CopyBuffer,
    /// As `Reserve`, for one more element. It is told the first capacity in place of that number.
    GrowBuffer {
        is_counted: bool,
    },
    AllocateBuffer,
    /// Frees a dead buffer, and not its elements.
    FreeBuffer,
    Host(HostRoutine),
}

impl Routine {
    /// Whether the routine is written to compile quickly rather than to run quickly.
    pub fn is_cold(self, unit: &Unit<'_>) -> bool {
        match self {
            _ if !unit.is_optimized() => true,
            Self::Function(id) => unit.linking.functions[id].is_cold,
            Self::Free(ty) | Self::CopyCell(ty, _) => is_too_wide(unit.types, ty),
            _ => false,
        }
    }

    /// The function that the routine is, or is a part of, or only leads to.
    pub fn function(self, program: &Program) -> Option<FuncId> {
        match self {
            Self::Function(function)
            | Self::Loop(StmtPlace { function, .. })
            | Self::EnterClosure(Closure { function, .. }) => Some(function),
            Self::Root(index) => Some(program.roots[index].function),
            Self::ComputeGlobal(id) => Some(program.globals[id].init),
            _ => None,
        }
    }

    pub fn signature(self, unit: &Unit<'_>) -> Signature {
        let plain = |params: &[Kind]| Signature::new(Convention::C, params, &[]);
        let rare = |params: &[Kind], results: &[Kind]| {
            Signature::new(if unit.is_optimized() { Convention::PreserveMost } else { Convention::C }, params, results)
        };
        let kinds = |id: FuncId, vars: &[Var]| kinds_of(&unit.flat, &unit.program.functions[id], vars);
        match self {
            Self::Function(id) => unit.signatures.function(unit.program, &unit.flat, id),
            Self::Loop(place) => Signature::new(
                Convention::Fast,
                &kinds(place.function, &place.inputs(unit.program)),
                &kinds(place.function, &place.stmt(unit.program).outs),
            ),
            Self::EnterClosure(Closure { function: id, captures }) => {
                let function = &unit.program.functions[id];
                let results = unit.flat.kinds(function.results.iter().copied());
                unit.signatures.closure(&kinds(id, &function.params()[captures..]), results)
            }
            Self::Host(routine) => routine.signature(unit),
            Self::Root(_) => plain(&[Pointer, Pointer]),
            Self::Retain(ty) => plain(&unit.flat.kinds([ty])),
            Self::Release(ty) => plain(&[&[Kind::WORD], &unit.flat.kinds([ty])[..]].concat()),
            Self::Free(_) | Self::FreeClosure(_) | Self::RetainElements(_) => plain(&[Pointer, Kind::WORD]),
            Self::CopyCell(..) => Signature::new(Convention::C, &[Pointer], &[Pointer]),
            Self::ReleaseElements(_) => plain(&[Pointer, Kind::WORD, Kind::WORD]),
            Self::ReleaseGlobals | Self::ForgetGlobals | Self::Blocks => plain(&[]),
            Self::Fail(_) | Self::FreeBuffer => plain(&[Pointer]),
            Self::ComputeGlobal(_) => rare(&[], &[]),
            Self::Refill => rare(&[Kind::WORD], &[Pointer]),
            Self::AllocateBuffer => Signature::new(Convention::C, &[Kind::WORD, Pointer], &[Pointer]),
            Self::Reserve | Self::CopyBuffer | Self::GrowBuffer { .. } => {
                rare(&[Pointer, Kind::WORD, Pointer, Kind::WORD, Pointer, Pointer], &[Pointer, Pointer])
            }
        }
    }

    pub(super) fn define(self, body: &Body<'_>) {
        match self {
            Self::Function(id) => body.define_function(id),
            Self::Loop(place) => body.define_loop(place),
            Self::Root(index) => match self.provided(body.unit) {
                Some(prototype) => body.define_provided(&body.unit.program.roots[index], &prototype),
                None => body.define_root(&body.unit.program.roots[index]),
            },
            Self::Host(routine) => routine.define(body),
            Self::EnterClosure(closure) => body.define_enter_closure(closure),
            Self::FreeClosure(closure) => body.define_free_closure(closure),
            Self::Retain(ty) => body.define_retain(ty),
            Self::Release(ty) => body.define_release(ty),
            Self::Free(ty) => body.define_free(ty),
            Self::CopyCell(ty, variant) => body.define_copy_cell(ty, variant),
            Self::RetainElements(ty) => body.define_retain_elements(ty),
            Self::ReleaseElements(ty) => body.define_release_elements(ty),
            Self::ComputeGlobal(id) => body.define_compute_global(id),
            Self::ReleaseGlobals => body.define_reset_globals(true),
            Self::ForgetGlobals => body.define_reset_globals(false),
            Self::Blocks => body.define_blocks(),
            Self::Fail(message) => body.define_fail(&message.text.replace(Wording::TYPE, message.subject)),
            Self::Refill => body.define_refill(),
            Self::Reserve => body.define_reserve(),
            Self::CopyBuffer => body.define_copy_buffer(),
            Self::GrowBuffer { is_counted } => body.define_grow_buffer(is_counted),
            Self::AllocateBuffer => body.define_allocate_buffer(),
            Self::FreeBuffer => body.define_free_buffer(),
        }
    }

    /// The prototype of a root that someone's own host calls, which no [`Signature`] could express.
    fn provided(self, unit: &Unit<'_>) -> Option<CPrototype> {
        let (Self::Root(index), Some(boundary)) = (self, &unit.program.boundary) else { return None };
        let Crossing::Function(signature) = unit.crossing(&unit.program.roots[index].name)? else { return None };
        Some(CPrototype::of(boundary, signature))
    }

    /// The symbol by which all units know the routine, and what this one has of it. Nothing if no other unit needs it.
    fn shared(self, unit: &Unit<'_>) -> Option<(String, Presence)> {
        let own_or_declared = |is_own| if is_own { Presence::Own } else { Presence::Declared };
        match self {
            Self::Function(id) => {
                let linked = &unit.linking.functions[id];
                let is_shared = linked.is_exported || matches!(linked.presence, Presence::Copy | Presence::Declared);
                is_shared.then(|| (linked.symbol.clone(), linked.presence))
            }
            Self::EnterClosure(Closure { function, captures }) | Self::FreeClosure(Closure { function, captures }) => {
                let linked = &unit.linking.functions[function];
                let is_own = linked.presence == Presence::Own;
                let prefix = if matches!(self, Self::FreeClosure(_)) { "helper.free." } else { "" };
                (!is_own || linked.exported_closures.contains(&captures))
                    .then(|| (format!("{prefix}{}.{captures}", linked.symbol), own_or_declared(is_own)))
            }
            Self::ComputeGlobal(id) => {
                let linked = &unit.linking.functions[unit.program.globals[id].init];
                Some((format!("helper.compute.{}", linked.symbol), own_or_declared(linked.presence == Presence::Own)))
            }
            Self::Free(ty) => {
                unit.linking.frees.get(&ty).map(|free| (free.symbol.clone(), own_or_declared(free.is_own)))
            }
            _ => None,
        }
    }

    /// An internal symbol has a dot in it, so that it never stands in for a C function. LLVM numbers repeats.
    fn symbol(self, unit: &Unit<'_>) -> (String, Linkage) {
        let helper = match self {
            Self::Root(index) => return (unit.program.roots[index].name.to_string(), Linkage::External),
            Self::ReleaseGlobals => return (crate::RELEASE_GLOBALS.to_owned(), Linkage::External),
            Self::ForgetGlobals => return (crate::FORGET_GLOBALS.to_owned(), Linkage::External),
            Self::Function(id)
            | Self::Loop(StmtPlace { function: id, .. })
            | Self::EnterClosure(Closure { function: id, .. }) => {
                return (function_symbol(&unit.program.functions[id].name), Linkage::Internal);
            }
            Self::Retain(_) | Self::RetainElements(_) => "retain",
            Self::Release(_) | Self::ReleaseElements(_) => "release",
            Self::Free(_) | Self::FreeClosure(_) | Self::FreeBuffer => "free",
            Self::ComputeGlobal(_) => "compute",
            Self::CopyCell(..) | Self::CopyBuffer => "copy",
            Self::AllocateBuffer => "allocate",
            Self::Blocks => "blocks",
            Self::Fail(_) => "fail",
            Self::Refill => "refill",
            Self::Reserve | Self::GrowBuffer { .. } => "reserve",
            Self::Host(_) => "host",
        };
        (format!("helper.{helper}"), Linkage::Internal)
    }

    fn attributes(self) -> &'static [&'static str] {
        match self {
            // Calls that were merged could not say which of them crashed.
            Self::Fail(_) => &["nounwind", "cold", "noinline", "noreturn", "nomerge"],
            Self::ComputeGlobal(_) | Self::Refill | Self::Reserve | Self::Free(_) | Self::CopyCell(..) => {
                &["nounwind", "noinline"]
            }
            Self::AllocateBuffer | Self::CopyBuffer | Self::GrowBuffer { .. } | Self::FreeBuffer => {
                &["nounwind", "noinline"]
            }
            _ => &["nounwind"],
        }
    }

    /// Gives the function, and whether this unit has its body.
    pub(super) fn declare(self, unit: &Unit<'_>) -> (FunctionValue<'static>, bool) {
        let (llvm, signature, shared) = (unit.llvm, self.signature(unit), self.shared(unit));
        let presence = shared.as_ref().map(|&(_, presence)| presence);
        let (symbol, linkage) = match shared {
            None => self.symbol(unit),
            Some((symbol, Presence::Copy)) => (symbol, Linkage::AvailableExternally),
            Some((symbol, _)) => (symbol, Linkage::External),
        };
        let provided = self.provided(unit);
        let ty = provided.as_ref().map_or_else(|| signature.llvm(llvm), |prototype| prototype.llvm(llvm));
        let function = unit.module.add_function(&symbol, ty, Some(linkage));
        let for_c = provided.iter().flat_map(|prototype| prototype.attributes(llvm));
        for_c.for_each(|(place, attribute)| function.add_attribute(place, attribute));
        match presence {
            Some(Presence::Own) => share(function.as_global_value(), &symbol),
            Some(_) => _ = unit.import(function.as_global_value()),
            None => {}
        }
        function.set_call_conventions(signature.convention as u32);
        add_attributes(llvm, function, AttributeLoc::Function, self.attributes());
        if unit.is_optimized() && self.is_cold(unit) {
            add_attributes(llvm, function, AttributeLoc::Function, &["noinline", "optnone"]);
        }
        // A frame that is bigger than a page must touch each one, or it could step over the stack's guard.
        function.add_attribute(AttributeLoc::Function, llvm.create_string_attribute("probe-stack", "inline-asm"));
        let tables = if unit.options.debug_info { ASYNCHRONOUS_UNWIND_TABLES } else { UNWIND_TABLES_AT_CALLS };
        let tables = llvm.create_enum_attribute(Attribute::get_named_enum_kind_id("uwtable"), tables);
        function.add_attribute(AttributeLoc::Function, tables);
        if unit.options.frame_pointers {
            function.add_attribute(AttributeLoc::Function, llvm.create_string_attribute("frame-pointer", "all"));
        }
        if signature.takes_room() {
            add_attributes(llvm, function, AttributeLoc::Param(0), &["noalias", "nocapture"]);
        }
        (function, presence != Some(Presence::Declared))
    }
}
