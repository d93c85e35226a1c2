//! What a name means at a type: a specialisation of its definition, a builtin, or the implementation of an ability.

use crate::derive::Helper;
use crate::lower::{Captures, Code, SourceFunction, number_bits};
use crate::types::{FrameId, Shape, Ty, with_stack};
use crate::worklist::{Job, Specializer};
use roc_can::{DeclRef, DefBody, Expr, ExprId, Global, ModuleId, Name, Number};
use roc_ir::{FuncId, GlobalId, Operand, Origin};
use roc_registry::Symbol;
use roc_report::{Diagnostic, Span};
use roc_types::{DeclarationKind, Implementation};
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
    /// The host's function for this definition.
    Hosted(Name),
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
    pub body: ExprId,
    pub captures: Captures,
}

#[derive(Default)]
pub(crate) struct Resolutions {
    globals: FxHashMap<(Global, Ty), Resolved>,
    instances: FxHashMap<(ModuleId, Option<FrameId>, ExprId, Ty), Resolved>,
    counts: FxHashMap<(ModuleId, ExprId), usize>,
}

impl<'a> Specializer<'a> {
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
                self.instance(&Template { module, parent: None, name, span, origin, ty, body, captures }, wanted)
            }
            DefBody::Missing => self.crash(&format!("`{}` has an annotation but no definition", def.name), wanted),
            DefBody::Builtin => self.primitive(Callable::Builtin(symbol.expect("a builtin is a row")), wanted),
            DefBody::Hosted => {
                let declared = self.specialized_type(global.module, ty, wanted);
                self.primitive(Callable::Hosted(def.name), declared)
            }
            DefBody::Member { ability, .. } => self.member(global, checked.module.decl_ref(ability), wanted),
        }
    }

    /// What a type of `module` becomes where `wanted` is asked of it.
    fn specialized_type(&mut self, module: ModuleId, ty: roc_types::Ty, wanted: Ty) -> Ty {
        let frame = self.typing.new_frame(module, None);
        self.typing.bind(frame, ty, wanted);
        self.typing.instantiate(frame, ty)
    }

    /// A function if `ty` is a function type, and else a value.
    pub fn primitive(&mut self, callable: Callable, ty: Ty) -> Resolved {
        let is_function = *self.typing.table.shape(ty) == Shape::Function;
        Resolved { item: if is_function { Item::Callable(callable) } else { Item::Computed(callable) }, ty }
    }

    /// A helper that is the function, or computes the value, of this type.
    pub fn derived(&mut self, helper: Helper, ty: Ty) -> Resolved {
        let table = &mut self.typing.table;
        let signature = if *table.shape(ty) == Shape::Function { ty } else { table.function(&[], ty) };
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
        self.typing.bind(frame, template.ty, wanted);
        let ty = self.typing.instantiate(frame, template.ty);
        let known = self.resolutions.instances.get(&key(ty)).copied();
        let resolved = known.unwrap_or_else(|| self.new_instance(template, frame, ty));
        self.resolutions.instances.extend([(key(ty), resolved), (key(wanted), resolved)]);
        resolved
    }

    fn new_instance(&mut self, template: &Template, frame: FrameId, ty: Ty) -> Resolved {
        let exprs = &self.checked.module(template.module).module.exprs;
        // Another name for a definition is that definition. A member is not followed: it may lead back here.
        if let Expr::Global(other) = exprs[template.body].kind
            && !matches!(self.checked.module(other.module).module.defs[other.def].body, DefBody::Member { .. })
        {
            return self.resolve(other, ty);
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
        let item = match &exprs[body].kind {
            Expr::Number(number) => return self.number(*number, ty),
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

    /// A literal, or a crash if a generic function has put it at a type that cannot hold it.
    pub fn number(&mut self, number: Number, ty: Ty) -> Resolved {
        let number_type = self.typing.number_type(ty);
        match number_bits(number.value, number_type) {
            Some(bits) => {
                let erased = self.erase(ty);
                Resolved { item: Item::Constant(self.program.constants.scalar(erased, bits)), ty }
            }
            None => self.crash(&format!("Overflow: this literal does not fit in {number_type:?}"), ty),
        }
    }

    fn member(&mut self, member: Global, ability: DeclRef, wanted: Ty) -> Resolved {
        let subject = self.dispatched_type(member, ability, wanted);
        match self.implementation(subject, ability).map(|implementation| &implementation.members) {
            Some(Some(members)) => {
                let listed = members.iter().find(|(listed, _)| *listed == member);
                let &(_, implementation) = listed.expect("an implementation gives every member");
                let resolved = self.resolve(implementation, wanted);
                self.check_fit(member, implementation, resolved.ty, wanted);
                resolved
            }
            Some(None) if member != Global::builtin(Symbol::INSPECT_TO_INSPECTOR) => {
                // The IR does not tell an opaque type from its payload, so the payload's implementation will do.
                let payload = self.typing.payload(subject).expect("only an opaque type has implementations");
                let (ty, variable) = self.member_type(member, ability);
                let frame = self.typing.new_frame(member.module, None);
                self.typing.bind(frame, variable, payload);
                self.typing.bind(frame, ty, wanted);
                let on_payload = self.typing.instantiate(frame, ty);
                Resolved { ty: wanted, ..self.resolve(member, on_payload) }
            }
            _ => self.derived_member(member, subject, wanted),
        }
    }

    /// A member's type, and the variable in it that the member is dispatched on.
    fn member_type(&self, member: Global, ability: DeclRef) -> (roc_types::Ty, roc_types::Ty) {
        let types = &self.checked.module(member.module).types;
        let DeclarationKind::Ability { members } = &types.decls[ability.decl].kind else {
            unreachable!("a member belongs to an ability")
        };
        let &(_, variable) = members.iter().find(|(def, _)| *def == member.def).expect("an ability lists its members");
        (types.defs[member.def], variable)
    }

    fn dispatched_type(&mut self, member: Global, ability: DeclRef, wanted: Ty) -> Ty {
        let (ty, variable) = self.member_type(member, ability);
        let frame = self.typing.new_frame(member.module, None);
        self.typing.bind(frame, ty, wanted);
        self.typing.instantiate(frame, variable)
    }

    pub fn implementation(&self, ty: Ty, ability: DeclRef) -> Option<&'a Implementation> {
        let &Shape::Opaque(opaque) = self.typing.table.shape(ty) else { return None };
        match &self.checked.module(opaque.module).types.decls[opaque.decl].kind {
            DeclarationKind::Opaque { implements, .. } => implements.iter().find(|listed| listed.ability == ability),
            _ => None,
        }
    }

    /// `Inspect.list`, `set` and `dict` take a walker whose state is the formatter's choice, and not the caller's.
    /// Given the type of such a use with that state left to its default, this is the type with the right one.
    pub fn with_walker_state(&mut self, symbol: Symbol, wanted: Ty) -> Ty {
        let (member, ability) = (Global::builtin(symbol), roc_can::builtin_types::INSPECT_FORMATTER);
        let formatter = self.dispatched_type(member, ability, wanted);
        let &Shape::Opaque(formatter) = self.typing.table.shape(formatter) else { return wanted };
        let mut members = self.checked.module(formatter.module).types.walking_members.iter();
        let found = members.find(|&&(decl, listed, _)| (decl, listed) == (formatter, member));
        found.map_or(wanted, |&(.., ty)| self.specialized_type(formatter.module, ty, wanted))
    }

    /// Refuses the two uses of a member that the checker cannot tell from its type to be wrong: with another format than
    /// the implementation names, and with a walker that has settled its state before [`Self::with_walker_state`] could.
    fn check_fit(&mut self, member: Global, implementation: Global, found: Ty, wanted: Ty) {
        let table = &self.typing.table;
        let def = &self.checked.module(implementation.module).module.defs[implementation.def];
        if matches!(member.symbol(), Some(Symbol::ENCODE_TO_ENCODER | Symbol::DECODE_DECODER)) && found != wanted {
            let problem = Diagnostic::error(format!("`{}` is used with another format", def.name), def.span)
                .note("Its type names one format, but the program encodes or decodes this type in a different one.")
                .hint("Make it work for any format: write `fmt` in its annotation, in place of the format's name.");
            self.refuse(problem);
        } else if *table.shape(wanted) == Shape::Function && table.signature(found).0 != table.signature(wanted).0 {
            let problem = Diagnostic::error(format!("`{}` is handed a walker with another state", def.name), def.span)
                .note("A formatter chooses the state of the walker that `Inspect.list`, `set` or `dict` is given.")
                .hint("Write the walker in the call itself, as in `Inspect.list(items, List.walk, Inspect.to_inspector)`.");
            self.refuse(problem);
        }
    }
}
