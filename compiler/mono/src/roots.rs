//! The functions by which a program is entered.

use crate::emit::Emitter;
use crate::lower::{Captures, Code, SourceFunction};
use crate::resolve::{Callable, Item};
use crate::types::{FrameId, Head, Ty};
use crate::worklist::{Job, Specializer};
use crate::{Entry, Root};
use roc_can::{DefBody, Global, ModuleId};
use roc_ir::{FuncId, Origin, Position};

impl Specializer<'_> {
    pub fn add_root(&mut self, root: &Root) {
        let (function, params, result) = match root.entry {
            Entry::Definition(global) => {
                let frame = self.typing.new_frame(global.module, None);
                self.definition_root(global, frame)
            }
            Entry::Generic(global) => {
                let frame = self.typing.new_abstract_frame(global.module);
                self.definition_root(global, frame)
            }
            Entry::Literals => (self.start_literals_root(), Vec::new(), Ty::UNIT),
            Entry::Expect(module, index) => self.expect_root(module, index, Code::Expect(index), Ty::BOOL),
            Entry::ExpectDetails(module, index) => {
                let result = self.details_type();
                self.expect_root(module, index, Code::ExpectDetails(index), result)
            }
        };
        let arguments = self.typing.table.tuple(&params);
        let (arguments, result) = (self.erase(arguments), self.erase(result));
        self.program.roots.push(roc_ir::Root { name: root.name.as_str().into(), function, arguments, result });
    }

    /// `List (Str, Str)`.
    pub fn details_type(&mut self) -> Ty {
        let entry = self.typing.table.tuple(&[Ty::STR, Ty::STR]);
        self.typing.table.list(entry)
    }

    fn expect_root(&mut self, module: ModuleId, index: usize, code: Code, result: Ty) -> (FuncId, Vec<Ty>, Ty) {
        let source = SourceFunction {
            frame: self.typing.new_frame(module, None),
            name: "expect".into(),
            span: self.checked.module(module).module.expects[index].span,
            origin: Origin::Lambda,
            code,
            captures: Captures::default(),
        };
        (self.enqueue(Job::Source(source)), Vec::new(), result)
    }

    fn definition_root(&mut self, global: Global, frame: FrameId) -> (FuncId, Vec<Ty>, Ty) {
        let checked = self.checked.module(global.module);
        // The default of a literal may decide other variables.
        if let DefBody::Expr(body) = checked.module.defs[global.def].body {
            self.typing.bind_hidden(frame, checked.types.defs[global.def], body);
        }
        let ty = self.typing.instantiate(frame, checked.types.defs[global.def]);
        let resolved = self.resolve(global, ty);
        let is_function = *self.typing.table.head(ty) == Head::Function;
        let (params, result) = if is_function { self.typing.table.signature(ty) } else { (Vec::new(), ty) };
        if let (Item::Callable(Callable::Function(function)), true) = (resolved.item, is_function && resolved.ty == ty)
        {
            return (function, params, result);
        }
        let name = checked.module.defs[global.def].name;
        let mut emit = Emitter::new(self, &name, Origin::Library, Position::NONE, result);
        let args: Vec<_> = params.iter().map(|&param| emit.param(param)).collect();
        let value =
            if is_function { emit.call(resolved, &[], &args, result) } else { emit.value_of(resolved, &[], ty) };
        emit.ret(value);
        let function = emit.builder.function;
        (self.program.functions.push(function), params, result)
    }
}
