//! One LLVM module in the making. It starts from what the unit exports, and generates each routine when something refers to it.

pub mod call_table;
mod debug_info;
mod function_names;
mod host_routine;
mod index;
mod routine;
mod signatures;

pub use debug_info::Marks;
pub use function_names::{add_tables, defined_functions, display_name, function_symbol};
pub use host_routine::HostRoutine;
pub use index::{places_symbol, sites_symbol};
pub use routine::{Closure, Message, Routine, StmtPlace};
pub use signatures::{Signatures, entry_number};

use crate::body::Body;
use crate::code::{Kind, Llvm, Metadata, Scalar, Scalars, add_attributes, function_type};
use crate::flat::FlatTypes;
use crate::plan::{Linking, Presence, Source, Tables};
use crate::{Level, Options};
use debug_info::DebugInfo;
use inkwell::GlobalVisibility;
use inkwell::attributes::AttributeLoc;
use inkwell::module::{Linkage, Module};
use inkwell::targets::TargetMachine;
use inkwell::types::FunctionType;
use inkwell::values::{FunctionValue, GlobalValue};
use roc_ir::{ConstId, Crossing, GlobalId, Program, TypeId, Types};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::collections::VecDeque;

/// Names a piece of static data, so that it is defined once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Static {
    Constant(ConstId),
    EmptyList,
    /// A cell that no count ever frees.
    InertCell,
    /// The cell of a closure that captures nothing.
    BareClosure(Closure),
    /// The runtime's description of a type as a list's element.
    Element(TypeId),
    /// Whether a top-level value has been computed, and the value.
    Global(GlobalId),
}

pub struct Unit<'p> {
    pub llvm: Llvm,
    pub module: &'p Module<'static>,
    pub program: &'p Program,
    pub types: &'p Types,
    pub options: Options,
    pub flat: FlatTypes<'p>,
    pub metadata: Metadata,
    pub signatures: &'p Signatures,
    pub linking: &'p Linking,
    pub debug_info: DebugInfo<'p>,
    statics: RefCell<FxHashMap<Static, Scalars>>,
    routines: RefCell<FxHashMap<Routine, FunctionValue<'static>>>,
    undefined: RefCell<VecDeque<(Routine, FunctionValue<'static>)>>,
}

#[derive(Clone, Copy)]
pub enum Contents<'a> {
    Unit,
    Index(&'a [Tables]),
}

pub fn generate(
    llvm: Llvm,
    machine: &TargetMachine,
    source: &Source,
    contents: Contents<'_>,
) -> (Module<'static>, Marks) {
    let module = llvm.create_module("roc");
    module.set_triple(&machine.get_triple());
    module.set_data_layout(&machine.get_target_data().get_data_layout());
    let unit = Unit::new(llvm, &module, source);
    match contents {
        Contents::Unit => unit.define_exports(),
        Contents::Index(tables) => unit.define_index(tables),
    }
    let marks = unit.debug_info.marks.take();
    drop(unit);
    (module, marks)
}

impl<'p> Unit<'p> {
    fn new(llvm: Llvm, module: &'p Module<'static>, source: &'p Source) -> Self {
        let Source { ref program, options, ref signatures, ref linking } = *source;
        Self {
            llvm,
            module,
            program,
            types: &program.types,
            options,
            signatures,
            linking,
            flat: FlatTypes::new(&program.types),
            metadata: Metadata::new(llvm, options.level == Level::Optimized),
            debug_info: DebugInfo::new(llvm, module, source),
            statics: RefCell::default(),
            routines: RefCell::default(),
            undefined: RefCell::default(),
        }
    }

    pub fn is_optimized(&self) -> bool {
        self.options.level == Level::Optimized
    }

    /// What a root or a hosted call of this name is to someone's own host, if it is that host's.
    pub fn crossing(&self, name: &str) -> Option<&'p Crossing> {
        self.program.boundary.as_ref()?.crossings.get(name)
    }

    /// Defines what other units and the host can reach.
    fn define_exports(&self) {
        let is_own = |function| self.linking.functions[function].presence == Presence::Own;
        let mut exports: Vec<Routine> = (0..self.program.roots.len()).map(Routine::Root).collect();
        for (function, linked) in self.linking.functions.iter() {
            exports.extend(linked.is_exported.then_some(Routine::Function(function)));
            for closure in linked.exported_closures.iter().map(|&captures| Closure { function, captures }) {
                exports.push(Routine::EnterClosure(closure));
                exports.extend((closure.captures > 0).then_some(Routine::FreeClosure(closure)));
            }
        }
        let globals = self.program.globals.iter().filter(|(_, global)| is_own(global.init));
        exports.extend(globals.map(|(id, _)| Routine::ComputeGlobal(id)));
        exports.extend(self.linking.frees.iter().filter(|(_, free)| free.is_own).map(|(&ty, _)| Routine::Free(ty)));
        let has_blocks = self.linking.blocks.values().any(|block| block.shared.is_own);
        self.define(exports.into_iter().chain(has_blocks.then_some(Routine::Blocks)));
    }

    /// Defines these routines and all that they refer to.
    fn define(&self, routines: impl IntoIterator<Item = Routine>) {
        routines.into_iter().for_each(|routine| _ = self.routine(routine));
        let next = || self.undefined.borrow_mut().pop_front();
        while let Some((routine, function)) = next() {
            let body = Body::new(self, routine, function);
            if let Some(id) = routine.function(self.program) {
                self.debug_info.start(&body, &self.program.functions[id]);
            }
            routine.define(&body);
        }
    }

    /// The routine's function, which will be defined before the module is finished, unless another unit has it.
    pub fn routine(&self, routine: Routine) -> FunctionValue<'static> {
        *self.routines.borrow_mut().entry(routine).or_insert_with(|| {
            let (function, has_body) = routine.declare(self);
            self.undefined.borrow_mut().extend(has_body.then_some((routine, function)));
            function
        })
    }

    /// A C function that is defined elsewhere.
    pub fn external(&self, name: &str, params: &[Kind], results: &[Kind]) -> FunctionValue<'static> {
        self.external_as(name, function_type(self.llvm, params, results))
    }

    pub fn external_as(&self, name: &str, ty: FunctionType<'static>) -> FunctionValue<'static> {
        self.module.get_function(name).unwrap_or_else(|| {
            let function = self.module.add_function(name, ty, None);
            add_attributes(self.llvm, function, AttributeLoc::Function, &["nounwind"]);
            function
        })
    }

    /// The address of data that is defined elsewhere.
    pub fn external_data(&self, name: &str) -> Scalar {
        let declare = || self.module.add_global(self.llvm.i64_type().array_type(0), None, name);
        self.module.get_global(name).unwrap_or_else(declare).as_pointer_value().into()
    }

    /// The address of data that another object of this program defines.
    pub fn imported_data(&self, name: &str) -> Scalar {
        let declare = || self.import(self.module.add_global(self.llvm.i8_type().array_type(0), None, name));
        self.module.get_global(name).unwrap_or_else(declare).as_pointer_value().into()
    }

    /// Objects that are loaded one by one may lie too far apart for the short addresses of a hidden symbol.
    fn import(&self, global: GlobalValue<'static>) -> GlobalValue<'static> {
        if self.options.is_linked {
            global.set_visibility(GlobalVisibility::Hidden);
        }
        global
    }

    /// What `define` gave when it was first run for this key.
    pub fn memoized(&self, key: Static, define: impl FnOnce() -> Scalars) -> Scalars {
        let known = self.statics.borrow().get(&key).cloned();
        known.unwrap_or_else(|| {
            let scalars = define();
            self.statics.borrow_mut().insert(key, scalars.clone());
            scalars
        })
    }
}

/// Lets the program's other objects, and nothing else, name a definition.
pub fn share(global: GlobalValue<'static>, symbol: &str) {
    global.set_name(symbol);
    global.set_linkage(Linkage::External);
    global.set_visibility(GlobalVisibility::Hidden);
}

/// Adds writable data that only this module sees.
pub fn private_data(module: &Module<'static>, contents: Scalar, align: u32) -> GlobalValue<'static> {
    let global = module.add_global(contents.get_type(), None, "");
    global.set_linkage(Linkage::Private);
    global.set_initializer(&contents);
    global.set_alignment(align);
    global
}

/// Adds read-only data that only this module sees, and gives its address.
pub fn private_constant(module: &Module<'static>, contents: Scalar, align: u32) -> Scalar {
    let global = private_data(module, contents, align);
    global.set_constant(true);
    global.set_unnamed_addr(true);
    global.as_pointer_value().into()
}

pub fn c_string(llvm: Llvm, module: &Module<'static>, text: &str) -> Scalar {
    private_constant(module, llvm.const_string(text.as_bytes(), true).into(), 1)
}
