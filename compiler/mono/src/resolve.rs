//! What a name means at a type: a specialisation of its definition, or a builtin.

use crate::derive::Helper;
use crate::lower::{Captures, Code, SourceFunction};
use crate::types::{FrameId, Head, Ty, with_stack};
use crate::worklist::{Job, Specializer};
use roc_can::{DefBody, Expr, ExprId, Global, LocalId, ModuleId, Name};
use roc_ir::{FuncId, GlobalId, Operand, Origin};
use roc_registry::Symbol;
use roc_report::{Diagnostic, Span};
use rustc_hash::FxHashMap;

/// At how many types one definition of the user's may be compiled.
pub const MAX_SPECIALIZATIONS: usize = 10_000;

/// Code that is called by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Callable {
    Function(FuncId),
    /// A function that takes a site after its arguments.
    WithSite(FuncId),
    Builtin(Symbol),
    /// The built-in platform's function for this definition.
    Hosted(Name),
    /// The [`roc_ir::Crossing`] of this name.
    Crossing(Name),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Item {
    Callable(Callable),
    /// The result of calling this with no arguments, at each use.
    Computed(Callable),
    Constant(Operand),
    Global(GlobalId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Resolved {
    pub item: Item,
    /// The type that was asked for, but perhaps with fewer tags in a function's result.
    pub ty: Ty,
}

/// A definition, top-level or local, that is compiled for each type that it is used at.
#[derive(Clone)]
pub(crate) struct Template {
    pub module: ModuleId,
    /// For a local: the frame of the code that defines it.
    pub parent: Option<FrameId>,
    pub name: Name,
    pub span: Span,
    pub origin: Origin,
    pub ty: roc_types::Ty,
    /// It has no annotation.
    pub is_inferred: bool,
    pub body: ExprId,
    pub captures: Captures,
}

#[derive(Default)]
pub(crate) struct Resolutions {
    globals: FxHashMap<(Global, Ty), Resolved>,
    instances: FxHashMap<(ModuleId, Option<FrameId>, ExprId, Ty), Resolved>,
    counts: FxHashMap<(ModuleId, ExprId), usize>,
}

impl Specializer<'_> {
    pub fn resolve(&mut self, global: Global, wanted: Ty) -> Resolved {
        if let Some(&resolved) = self.resolutions.globals.get(&(global, wanted)) {
            return resolved;
        }
        let resolved = with_stack(|| self.resolve_anew(global, wanted));
        self.resolutions.globals.insert((global, wanted), resolved);
        resolved
    }

    fn resolve_anew(&mut self, global: Global, wanted: Ty) -> Resolved {
        let checked = self.checked.module(global.module);
        let (def, ty) = (&checked.module.defs[global.def], checked.types.defs[global.def]);
        let symbol = global.symbol();
        if let Some(by_bits) = symbol.and_then(|symbol| self.comparing_bits(symbol, wanted)) {
            return self.resolve(Global::builtin(by_bits), wanted);
        }
        match def.body {
            DefBody::Expr(_) if symbol == Some(Symbol::INSPECT_APPEND) && !self.needs_formatter(wanted) => {
                self.derived(Helper::AppendText, wanted)
            }
            DefBody::Expr(body) => {
                let origin = match symbol {
                    Some(symbol) => Origin::Builtin(symbol),
                    None if self.is_library(global.module) => Origin::Library,
                    None => Origin::User { promised: def.in_place },
                };
                let (module, name, span, captures) = (global.module, def.name, def.span, Captures::default());
                let is_inferred = def.annotation.is_none();
                let template = Template { module, parent: None, name, span, origin, ty, is_inferred, body, captures };
                self.instance(&template, wanted)
            }
            DefBody::Missing => self.crash(&format!("`{}` has an annotation but no definition", def.name), wanted),
            DefBody::Builtin => self.primitive(Callable::Builtin(symbol.expect("a builtin is a row")), wanted),
            DefBody::Row(row) => self.row(row, wanted),
            DefBody::Hosted => {
                let declared = self.specialized_type(global.module, ty, wanted);
                match self.is_library(global.module) {
                    true => self.primitive(Callable::Hosted(def.name), declared),
                    false => self.hosted(global, declared),
                }
            }
            DefBody::Member { ability, .. } => self.member(global, checked.module.decl_ref(ability), wanted),
        }
    }

    /// What a type of `module` becomes where `wanted` is asked of it.
    pub fn specialized_type(&mut self, module: ModuleId, ty: roc_types::Ty, wanted: Ty) -> Ty {
        let frame = self.typing.new_frame(module, None);
        self.typing.bind(frame, ty, wanted);
        self.typing.instantiate(frame, ty)
    }

    /// A function if `ty` is a function type, and else a value.
    pub fn primitive(&mut self, callable: Callable, ty: Ty) -> Resolved {
        let is_function = *self.typing.table.head(ty) == Head::Function;
        Resolved { item: if is_function { Item::Callable(callable) } else { Item::Computed(callable) }, ty }
    }

    /// A helper that is the function, or computes the value, of this type.
    pub fn derived(&mut self, helper: Helper, ty: Ty) -> Resolved {
        let table = &mut self.typing.table;
        let signature = if *table.head(ty) == Head::Function { ty } else { table.function(&[], ty) };
        let function = self.helper(helper, signature);
        self.primitive(Callable::WithSite(function), ty)
    }

    pub fn crash(&mut self, message: &str, ty: Ty) -> Resolved {
        let message = self.program.constants.str(message);
        self.derived(Helper::Crash(message), ty)
    }

    pub fn instance(&mut self, template: &Template, wanted: Ty) -> Resolved {
        let key = |ty| (template.module, template.parent, template.body, ty);
        if let Some(&resolved) = self.resolutions.instances.get(&key(wanted)) {
            return resolved;
        }
        let frame = self.typing.new_frame(template.module, template.parent);
        self.typing.bind_use(frame, template.ty, wanted, template.is_inferred);
        let ty = self.typing.instantiate(frame, template.ty);
        let known = self.resolutions.instances.get(&key(ty)).copied();
        let resolved = known.unwrap_or_else(|| self.new_instance(template, frame, ty));
        self.resolutions.instances.extend([(key(ty), resolved), (key(wanted), resolved)]);
        resolved
    }

    fn new_instance(&mut self, template: &Template, frame: FrameId, ty: Ty) -> Resolved {
        self.typing.bind_hidden(frame, template.ty, template.body);
        let checked = self.checked.module(template.module);
        let exprs = &checked.module.exprs;
        if let Some(resolved) = self.renamed(template.body, frame) {
            return resolved;
        }
        let mut body = template.body;
        while let Expr::Wrap { payload, .. } = exprs[body].kind {
            body = payload;
        }
        let is_library = self.is_library(template.module);
        if !is_library {
            self.count_instance(template);
        }
        let job = |code, origin| {
            let Template { name, span, .. } = *template;
            Job::Source(SourceFunction { frame, name, span, origin, code, captures: template.captures.clone() })
        };
        let literal_type = self.typing.instantiate(frame, checked.types.exprs[body]);
        let item = match checked.module.literal(body) {
            Expr::Number(number) => return self.number(*number, ty),
            Expr::Numeral(numeral) if matches!(self.typing.table.head(literal_type), Head::Number(_)) => {
                Item::Constant(self.numeral(numeral, literal_type, exprs[body].span))
            }
            Expr::Quote(text) if literal_type == Ty::STR => Item::Constant(self.program.constants.str(text)),
            Expr::Bool(value) => Item::Constant(self.program.constants.bool(*value)),
            Expr::Str(text) => Item::Constant(self.program.constants.str(text)),
            Expr::Lambda { .. } if is_library && template.parent.is_none() => {
                Item::Callable(Callable::WithSite(self.enqueue(job(Code::LibraryFunction(body), template.origin))))
            }
            Expr::Lambda { .. } => {
                Item::Callable(Callable::Function(self.enqueue(job(Code::Lambda(body), template.origin))))
            }
            _ => {
                let init =
                    self.enqueue(job(Code::Value(body), if is_library { Origin::Library } else { Origin::Lambda }));
                let global = roc_ir::Global { name: template.name.as_str().into(), ty: self.erase(ty), init };
                Item::Global(self.program.globals.push(global))
            }
        };
        Resolved { item, ty }
    }

    /// Another name for a definition is that definition.
    fn renamed(&mut self, body: ExprId, frame: FrameId) -> Option<Resolved> {
        let checked = self.typing.module(frame);
        let wanted = |this: &mut Self| this.typing.instantiate(frame, checked.types.exprs[body]);
        match checked.module.exprs[body].kind {
            // A member is not followed: it may lead back here.
            Expr::Global(other)
                if !matches!(self.checked.module(other.module).module.defs[other.def].body, DefBody::Member { .. }) =>
            {
                let wanted = wanted(self);
                Some(self.resolve(other, wanted))
            }
            Expr::Local(local) => {
                let (template, wanted) = (self.local_template(frame, local)?.clone(), wanted(self));
                Some(self.instance(&template, wanted))
            }
            Expr::Method { name, .. } => {
                let (receiver, wanted) = (self.typing.instantiate(frame, checked.types.receivers[&body]), wanted(self));
                Some(self.method(receiver, name, wanted))
            }
            _ => None,
        }
    }

    pub fn local_template(&self, frame: FrameId, local: LocalId) -> Option<&Template> {
        self.typing.enclosing(frame).find_map(|frame| self.local_templates.get(&(frame, local)))
    }

    fn count_instance(&mut self, template: &Template) {
        let count = self.resolutions.counts.entry((template.module, template.body)).or_default();
        *count += 1;
        if *count == MAX_SPECIALIZATIONS + 1 {
            let problem = Diagnostic::error(format!("`{}` is used at too many types", template.name), template.span)
                .label(format!("needed at more than {MAX_SPECIALIZATIONS} types"))
                .note("A generic definition is compiled once for each type that it is used at.")
                .hint(
                    "Look for generic functions that call one another at ever bigger types, directly or through an \
                     ability, and give one of them a fixed type.",
                );
            self.refuse(problem);
        }
    }
}
