//! Compiles a function's body under one frame.
//!
//! Each expression is compiled once. An expression that never yields a value, such as a `return` or a `crash`, gives
//! `None`, and what would have followed it is not compiled.

mod closures;
mod control;
mod expects;
mod exprs;
mod literals;
mod loop_exits;
mod loops;
mod matching;
mod mentions;
mod patterns;
mod places;
mod records;
mod variables;

use crate::emit::{Emitter, Value};
use crate::types::{FrameId, Ty};
use crate::worklist::Specializer;
use control::Destination;
use roc_can::{Expr, ExprId, LocalId, Module, Name, PatternId};
use roc_ir::{BlockId, Function, Origin, Position};
use roc_report::Span;
use roc_types::ModuleTypes;
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub(crate) use closures::{Captures, LocalTemplates};
pub(crate) use literals::Literals;

/// A function of the IR that comes from source code.
pub(crate) struct SourceFunction {
    pub frame: FrameId,
    pub name: Name,
    pub span: Span,
    pub origin: Origin,
    pub code: Code,
    pub captures: Captures,
}

#[derive(Clone, Copy)]
pub(crate) enum Code {
    /// Takes its captures, then in library code a site, then its parameters.
    Lambda(ExprId),
    /// A top-level lambda of the library: takes its parameters, then a site.
    LibraryFunction(ExprId),
    /// Computes a top-level value.
    Value(ExprId),
    /// Converts a literal to a type of the program's own.
    Literal(ExprId),
    Expect(usize),
    ExpectDetails(usize),
}

struct Lowering<'s, 'a> {
    emit: Emitter<'s, 'a>,
    module: &'a Module,
    types: &'a ModuleTypes,
    frame: FrameId,
    is_library: bool,
    name: Name,
    /// Locals are unique in a module, so none need ever be removed.
    locals: FxHashMap<LocalId, Value>,
    /// What each `var` holds at the end of a block, as far as that is written.
    variables: FxHashMap<(BlockId, LocalId), Value>,
    /// What a `return` gives.
    result: Ty,
    /// Set if the function that is being written is a loop.
    innermost_loop: Option<Rc<loops::Loop>>,
}

pub(crate) fn function(cx: &mut Specializer, source: &SourceFunction) -> Function {
    let &SourceFunction { frame, name, span, origin, code, .. } = source;
    let checked = cx.typing.module(frame);
    let (module, types) = (&checked.module, &checked.types);
    let is_library = cx.is_library(module.id);
    let result = match code {
        Code::Lambda(lambda) | Code::LibraryFunction(lambda) => {
            let ty = cx.typing.instantiate(frame, types.exprs[lambda]);
            cx.typing.table.signature(ty).1
        }
        Code::Value(body) => cx.typing.instantiate(frame, types.exprs[body]),
        Code::Literal(literal) => cx.converted_type(frame, literal),
        Code::Expect(_) => Ty::BOOL,
        Code::ExpectDetails(_) => cx.details_type(),
    };
    let at = if is_library { Position::NONE } else { cx.positions.start_of(span) };
    let emit = Emitter::new(cx, &name, origin, at, result);
    let mut lowering = Lowering::new(emit, frame, name, result);
    for &(local, ty) in source.captures.iter() {
        let captured = lowering.emit.param(ty);
        lowering.bind(local, captured);
    }
    match code {
        Code::Lambda(lambda) => {
            if is_library {
                lowering.emit.site_param();
            }
            lowering.lambda_body(lambda, |_| {})
        }
        Code::LibraryFunction(lambda) => lowering.lambda_body(lambda, Emitter::site_param),
        Code::Value(body) => lowering.deliver(body, &mut Destination::Return),
        Code::Literal(literal) => lowering.convert_literal(literal),
        Code::Expect(index) => lowering.test(&module.expects[index]),
        Code::ExpectDetails(index) => lowering.test_details(&module.expects[index]),
    };
    lowering.emit.builder.function
}

impl<'s, 'a> Lowering<'s, 'a> {
    fn new(emit: Emitter<'s, 'a>, frame: FrameId, name: Name, result: Ty) -> Self {
        let roc_types::CheckedModule { module, types } = emit.cx.typing.module(frame);
        let (is_library, locals, variables) =
            (emit.cx.is_library(module.id), FxHashMap::default(), FxHashMap::default());
        Lowering { emit, module, types, frame, is_library, name, locals, variables, result, innermost_loop: None }
    }

    fn lambda_body(&mut self, lambda: ExprId, last_params: impl FnOnce(&mut Emitter<'s, 'a>)) -> Option<()> {
        let Expr::Lambda { params, body } = &self.module.exprs[lambda].kind else {
            unreachable!("only a lambda is compiled as a function")
        };
        let ty = self.type_of(lambda);
        let (param_types, _) = self.emit.cx.typing.table.signature(ty);
        let args: Vec<(PatternId, Value)> =
            params.iter().zip(param_types).map(|(&pattern, ty)| (pattern, self.emit.param(ty))).collect();
        last_params(&mut self.emit);
        for (pattern, arg) in args {
            self.destructure(pattern, places::Subject::Value(arg))?;
        }
        self.deliver(*body, &mut Destination::Return)
    }

    fn type_of(&mut self, expr: ExprId) -> Ty {
        self.emit.cx.typing.instantiate(self.frame, self.types.exprs[expr])
    }

    /// Places what is written next at the start of `span`, in the user's code.
    fn at_span(&mut self, span: Span) {
        if !self.is_library {
            self.emit.builder.at = self.emit.cx.positions.start_of(span);
        }
    }

    fn at(&mut self, expr: ExprId) {
        self.at_span(self.module.exprs[expr].span);
    }

    fn name_operand(&mut self, local: LocalId, value: Value) {
        let name = self.module.locals[local].name;
        if !self.is_library && !name.starts_with('#') {
            self.emit.builder.name(value.operand, &name.as_str().into());
        }
    }

    fn bind(&mut self, local: LocalId, value: Value) {
        self.name_operand(local, value);
        self.locals.insert(local, value);
        if self.module.locals[local].mutable {
            self.variables.insert((self.emit.builder.current, local), value);
        }
    }
}
