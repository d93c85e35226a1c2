//! One LLVM module in the making. It starts from the roots and generates each routine when something refers to it.

mod debug_info;
mod function_names;
mod routine;
mod signatures;

pub use function_names::display_name;
pub use routine::{Closure, Message, Routine, StmtPlace};

use crate::body::Body;
use crate::code::{Kind, Llvm, Metadata, Scalar, Scalars, add_attributes, function_type};
use crate::flat::FlatTypes;
use crate::heat::cold_functions;
use crate::{Level, Options};
use debug_info::DebugInfo;
use inkwell::attributes::AttributeLoc;
use inkwell::module::{Linkage, Module};
use inkwell::targets::TargetMachine;
use inkwell::values::{FunctionValue, GlobalValue};
use roc_ir::{ConstId, FuncId, GlobalId, IdVec, Program, TypeId, Types};
use rustc_hash::FxHashMap;
use signatures::Signatures;
use std::cell::RefCell;
use std::collections::{BTreeSet, VecDeque};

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
    pub signatures: Signatures,
    /// The functions that are not worth optimising. It is empty if none is optimised.
    cold: IdVec<FuncId, bool>,
    pub debug_info: Option<DebugInfo>,
    /// The top-level values that some generated code uses.
    pub globals: RefCell<BTreeSet<GlobalId>>,
    statics: RefCell<FxHashMap<Static, Scalars>>,
    routines: RefCell<FxHashMap<Routine, FunctionValue<'static>>>,
    undefined: RefCell<VecDeque<(Routine, FunctionValue<'static>)>>,
}

/// The module of everything that the program's roots can reach.
pub fn generate(llvm: Llvm, machine: &TargetMachine, program: &Program, options: &Options) -> Module<'static> {
    assert_eq!(program.types.word(), crate::target::WORD, "the program is laid out for the target");
    let module = llvm.create_module("roc");
    module.set_triple(&machine.get_triple());
    module.set_data_layout(&machine.get_target_data().get_data_layout());
    let unit = Unit::new(llvm, &module, program, *options);
    unit.define((0..program.roots.len()).map(Routine::Root));
    // Only now is it known which top-level values are used.
    unit.define([Routine::ReleaseGlobals, Routine::ForgetGlobals]);
    drop(unit);
    module
}

pub use function_names::add_function_names;

impl<'p> Unit<'p> {
    fn new(llvm: Llvm, module: &'p Module<'static>, program: &'p Program, options: Options) -> Self {
        let flat = FlatTypes::new(&program.types);
        Self {
            llvm,
            module,
            program,
            types: &program.types,
            options,
            signatures: Signatures::of(program, &flat),
            flat,
            metadata: Metadata::new(llvm, options.level == Level::Optimized),
            cold: if options.level == Level::Optimized { cold_functions(program) } else { IdVec::default() },
            debug_info: options.debug_info.then(|| DebugInfo::new(llvm, module, program, options.level)),
            globals: RefCell::default(),
            statics: RefCell::default(),
            routines: RefCell::default(),
            undefined: RefCell::default(),
        }
    }

    pub fn is_optimized(&self) -> bool {
        self.options.level == Level::Optimized
    }

    /// Defines these routines and all that they refer to.
    fn define(&self, routines: impl IntoIterator<Item = Routine>) {
        routines.into_iter().for_each(|routine| _ = self.routine(routine));
        let next = || self.undefined.borrow_mut().pop_front();
        while let Some((routine, function)) = next() {
            routine.define(&Body::new(self, routine, function));
        }
    }

    /// The routine's function, which will be defined before the module is finished.
    pub fn routine(&self, routine: Routine) -> FunctionValue<'static> {
        *self.routines.borrow_mut().entry(routine).or_insert_with(|| {
            let function = routine.declare(self);
            self.undefined.borrow_mut().push_back((routine, function));
            function
        })
    }

    /// A C function that is defined elsewhere.
    pub fn external(&self, name: &str, params: &[Kind], results: &[Kind]) -> FunctionValue<'static> {
        self.module.get_function(name).unwrap_or_else(|| {
            let function = self.module.add_function(name, function_type(self.llvm, params, results), None);
            add_attributes(self.llvm, function, AttributeLoc::Function, &["nounwind"]);
            function
        })
    }

    /// The address of data that is defined elsewhere.
    pub fn external_data(&self, name: &str) -> Scalar {
        let declare = || self.module.add_global(self.llvm.i64_type().array_type(0), None, name);
        self.module.get_global(name).unwrap_or_else(declare).as_pointer_value().into()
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
