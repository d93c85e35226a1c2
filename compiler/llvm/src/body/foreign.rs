//! Calls of C functions: the runtime's support functions, its builtins, and the platform's hosted functions.
//! [`roc_runtime::abi`] gives the rules.

use super::{Body, Value};
use crate::code::{Kind, Odds, Region, Scalar, Scalars, add_attributes};
use crate::flat::{Leaf, in_a_row};
use crate::unit::{Message, Routine, c_string};
use inkwell::attributes::AttributeLoc;
use roc_ir::{Type, TypeId, Types};
use smallvec::smallvec;
use std::slice;

/// The symbol of a function in [`roc_runtime::support`]. A name that is not there does not compile.
macro_rules! support {
    ($name:ident) => {{
        let _ = roc_runtime::support::$name;
        stringify!($name)
    }};
}
pub(crate) use support;

/// C passes nothing narrower in a register.
const C_INT: Kind = Kind::Int(32);

/// How a value crosses into or out of C.
enum CForm {
    Register {
        kind: Kind,
        signed: bool,
    },
    /// By a pointer to these scalars.
    Memory(Vec<Leaf>),
}

impl CForm {
    fn scalar(kind: Kind, signed: bool) -> Self {
        if kind == Kind::WIDE { Self::Memory(in_a_row(&[kind])) } else { Self::Register { kind, signed } }
    }

    /// The bytes of stack that it needs, in whole words.
    fn room(&self) -> u32 {
        let Self::Memory(leaves) = self else { return 0 };
        leaves.iter().map(|leaf| leaf.offset + leaf.kind.size()).max().unwrap_or(0).next_multiple_of(Kind::WORD.size())
    }
}

impl Body<'_> {
    pub fn call_c(&self, name: &str, args: &[Scalar], results: &[Kind]) -> Scalars {
        let params: Vec<Kind> = args.iter().map(|&arg| Kind::of(arg)).collect();
        self.call(self.unit.external(name, &params, results), args)
    }

    fn c_form(&self, ty: TypeId) -> CForm {
        let leaves = self.unit.flat.leaves(ty);
        match self.types[ty] {
            Type::Int(int) => CForm::scalar(leaves[0].kind, int.signed),
            Type::F32 | Type::F64 | Type::Bool | Type::Site => CForm::scalar(leaves[0].kind, false),
            _ => CForm::Memory(leaves.into()),
        }
    }

    /// Calls a C function on Roc values. An argument or a result of no size is left out.
    pub fn call_foreign(&self, name: &str, args: &[Value], result: TypeId) -> Value {
        let args: Vec<_> = args.iter().map(|arg| (self.c_form(arg.ty), &arg.scalars[..])).collect();
        Value { ty: result, scalars: self.call_in_forms(name, &args, &self.c_form(result)) }
    }

    /// Calls a C function on numbers of at least 32 bits. Several results are a tuple, by falling alignment.
    pub fn call_on_numbers(&self, name: &str, args: &[Scalar], results: &[Kind]) -> Scalars {
        let args: Vec<_> =
            args.iter().map(|arg| (CForm::scalar(Kind::of(*arg), false), slice::from_ref(arg))).collect();
        let result = if let [kind] = *results { CForm::scalar(kind, false) } else { CForm::Memory(in_a_row(results)) };
        self.call_in_forms(name, &args, &result)
    }

    fn call_in_forms(&self, name: &str, args: &[(CForm, &[Scalar])], result: &CForm) -> Scalars {
        let bytes = result.room() + args.iter().map(|(form, _)| form.room()).sum::<u32>();
        let scratch = if bytes == 0 { self.null() } else { self.scratch(bytes) };
        let mut end = result.room();
        let mut passed = Vec::from_iter((end > 0).then_some(scratch));
        for (form, scalars) in args.iter().filter(|(_, scalars)| !scalars.is_empty()) {
            passed.push(match *form {
                CForm::Register { kind, signed } if kind.bits() < C_INT.bits() => {
                    self.resize(scalars[0], C_INT, signed)
                }
                CForm::Register { .. } => scalars[0],
                CForm::Memory(ref leaves) => {
                    let address = self.offset(scratch, end);
                    self.store_leaves(address, leaves.iter().copied(), scalars, Region::Unknown);
                    address
                }
            });
            end += form.room();
        }
        match *result {
            CForm::Register { kind, .. } => {
                let returned = self.call_c(name, &passed, &[if kind == Kind::BOOL { Kind::BYTE } else { kind }]);
                smallvec![self.reinterpret(returned[0], kind)]
            }
            CForm::Memory(ref leaves) => {
                self.call_c(name, &passed, &[]);
                self.load_results(scratch, leaves)
            }
        }
    }

    /// Ends the program if the condition holds.
    pub fn fail_if(&self, condition: Scalar, message: Message, site: Scalar) {
        self.when(condition, Odds::Unlikely, || {
            self.run(Routine::Fail(message), &[site]);
            self.unreachable();
        });
    }

    /// Takes the message and the site.
    pub fn crash(&self, args: &[Value]) {
        self.call_foreign(support!(roc_crash), args, Types::UNIT);
        let callee = self.unit.module.get_function(support!(roc_crash)).expect("it has just been called");
        // Calls that were merged could not say which of them crashed.
        add_attributes(self.llvm, callee, AttributeLoc::Function, &["nomerge"]);
        self.unreachable();
    }

    pub fn define_fail(&self, message: &str) {
        let [site] = self.fixed_params();
        self.call_c(support!(roc_fail), &[c_string(self.llvm, self.unit.module, message), site], &[]);
        self.unreachable();
    }
}
