//! Writes the text form.

use super::commas;
use super::constants::scalar_text;
use super::cursor::{position_text, quoted, spelled};
use super::implied::{Guesses, Implied};
use super::labels::{BUILTIN_LABELS, numbered};
use super::types::TypePrinter;
use crate::{
    BlockId, BuiltinCall, Callee, DataKind, Exit, Expr, FuncId, Function, GlobalId, HoleStep, Operand, Origin,
    Ownership, Position, Program, Root, Stmt, TypeId, Var,
};
use rustc_hash::FxHashMap;
use std::fmt::{self, Display};

impl Display for Program {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // The reader needs each variable above its uses, which specialisation does not see to.
        let mut program = self.clone();
        program.functions.values_mut().filter(|function| !is_sorted(function)).for_each(Function::sort_blocks);
        let mut printer = Printer::new(&program, out.alternate());
        let header = printer.header();
        let body = |id| printer.function(id, &program.functions[id]);
        let bodies: Vec<String> = program.reachable().into_iter().map(body).collect();
        let header = printer.types.declarations + &header;
        write!(out, "{header}{}{}", if header.is_empty() { "" } else { "\n" }, bodies.join("\n"))
    }
}

/// Whether every block is reached, and only from those before it.
fn is_sorted(function: &Function) -> bool {
    let mut reached = crate::IdVec::filled(false, function.blocks.len());
    function.blocks.iter().all(|(id, block)| {
        block.exit.successors().for_each(|next| reached[next] = true);
        (id == Function::ENTRY || reached[id]) && block.exit.successors().all(|next| next > id)
    })
}

impl Program {
    /// The text of a function that is reachable.
    pub fn show_function(&self, id: FuncId) -> String {
        self.show_body(id, &self.functions[id])
    }

    pub(crate) fn show_body(&self, id: FuncId, body: &Function) -> String {
        let mut printer = Printer::new(self, false);
        let text = printer.function(id, body);
        printer.types.declarations + &text
    }
}

pub(super) struct Printer<'a> {
    pub program: &'a Program,
    pub functions: FxHashMap<FuncId, String>,
    globals: FxHashMap<GlobalId, String>,
    types: TypePrinter,
    shows_positions: bool,
}

impl<'a> Printer<'a> {
    fn new(program: &'a Program, shows_positions: bool) -> Self {
        let functions = numbered(program.reachable().into_iter().map(|id| (id, program.functions[id].name.clone())));
        let globals = program.globals.iter().filter(|(_, global)| functions.contains_key(&global.init));
        let globals = numbered(globals.map(|(id, global)| (id, global.name.clone())));
        Self { program, functions, globals, types: TypePrinter::default(), shows_positions }
    }

    pub fn ty(&mut self, ty: TypeId) -> String {
        self.types.text(&self.program.types, ty)
    }

    pub fn variant(&self, ty: TypeId, variant: u32) -> &'a str {
        let variant = self.program.types.data(ty).and_then(|data| data.variants.get(variant as usize));
        variant.map_or("?", |variant| &variant.name)
    }

    fn label(&self, id: FuncId) -> String {
        spelled(&self.functions[&id])
    }

    fn position(&self, at: Position) -> String {
        if self.shows_positions { format!(" {}", position_text(at)) } else { String::new() }
    }

    fn header(&mut self) -> String {
        let program = self.program;
        let files = program.files.iter().filter(|_| self.shows_positions);
        let mut text: String = files.map(|file| format!("file {}\n", quoted(file))).collect();
        for (id, global) in program.globals.iter() {
            if let Some(label) = self.globals.get(&id).map(|label| spelled(label)) {
                text += &format!("global {label}: {} = {}\n", self.ty(global.ty), self.label(global.init));
            }
        }
        for root in &program.roots {
            let types = match self.has_plain_types(root) {
                true => String::new(),
                false => format!(": {} -> {}", self.ty(root.arguments), self.ty(root.result)),
            };
            let is_first = self.functions.keys().min() == Some(&root.function);
            if !(program.roots.len() == 1
                && is_first
                && types.is_empty()
                && *root.name == self.functions[&root.function])
            {
                text += &format!("root {}{types} = {}\n", spelled(&root.name), self.label(root.function));
            }
        }
        text
    }

    /// Whether they are those that the reader takes from the root's function.
    fn has_plain_types(&self, root: &Root) -> bool {
        let types = &self.program.types;
        let is_tuple_of = |ty, parts: &[TypeId]| {
            types.data(ty).is_some_and(|data| data.kind == DataKind::Tuple) && types.children(ty).eq(parts.to_vec())
        };
        is_tuple_of(root.arguments, &self.program.param_types(root.function))
            && match self.program.functions[root.function].results[..] {
                [only] => only == root.result,
                ref several => is_tuple_of(root.result, several),
            }
    }

    fn function(&mut self, id: FuncId, function: &Function) -> String {
        let mut body = BodyPrinter { outer: self, function, numbers: FxHashMap::default(), guesses: Vec::new() };
        let mut text = String::new();
        for (block_id, block) in function.blocks.iter() {
            let params = commas(&block.params, |&param| body.param(param));
            text += &match block_id {
                Function::ENTRY => {
                    format!("fn {}({params}) -> {}\n", body.outer.label(id), body.outer.rest_of_heading(function))
                }
                _ if params.is_empty() => format!("  b{}:\n", block_id.0),
                _ => format!("  b{}({params}):\n", block_id.0),
            };
            for stmt in &block.stmts {
                text += &format!("    {}{}\n", body.stmt(stmt), body.outer.position(stmt.at));
            }
            text += &format!("    {}{}\n", body.exit(&block.exit), body.outer.position(block.exit_at));
        }
        text
    }

    fn rest_of_heading(&mut self, function: &Function) -> String {
        let origin = match function.origin {
            Origin::User { promised: false } => String::new(),
            Origin::User { promised: true } => " promised".to_owned(),
            Origin::Lambda => " lambda".to_owned(),
            Origin::Builtin(symbol) => format!(" builtin {}", BUILTIN_LABELS[&symbol]),
            Origin::Library => " library".to_owned(),
        };
        format!("({}){origin}{}", commas(&function.results, |&ty| self.ty(ty)), self.position(function.at))
    }
}

struct BodyPrinter<'p, 'a> {
    outer: &'p mut Printer<'a>,
    function: &'p Function,
    numbers: FxHashMap<Var, usize>,
    /// For the operands of this line that are still to be written, the last first.
    guesses: Guesses,
}

impl BodyPrinter<'_, '_> {
    fn implied(&self) -> Implied<'_> {
        Implied { program: self.outer.program, function: self.function }
    }

    fn type_of(&self, operand: Operand) -> TypeId {
        self.outer.program.type_of(self.function, operand)
    }

    fn var(&mut self, var: Var) -> String {
        let next = self.numbers.len();
        let number = *self.numbers.entry(var).or_insert(next);
        format!("{}%{number}", self.function.vars[var].name.as_deref().unwrap_or(""))
    }

    fn typed_var(&mut self, var: Var) -> String {
        format!("{}: {}", self.var(var), self.outer.ty(self.function.vars[var].ty))
    }

    fn param(&mut self, var: Var) -> String {
        let mode = if self.function.vars[var].ownership == Ownership::Borrowed { "borrow " } else { "" };
        format!("{mode}{}", self.typed_var(var))
    }

    /// A line's operands must be written in the order of `each_operand`.
    fn operand(&mut self, operand: Operand) -> String {
        let guess = self.guesses.pop().flatten();
        match operand {
            Operand::Var(var) => self.var(var),
            Operand::Const(id) => self.outer.constant(id, guess),
        }
    }

    fn operands(&mut self, operands: &[Operand]) -> String {
        commas(operands, |&operand| self.operand(operand))
    }

    fn call(&mut self, callee: Callee, args: &[Operand]) -> String {
        let callee = match callee {
            Callee::Function(id) => self.outer.label(id),
            Callee::Closure(closure) => self.operand(closure),
        };
        format!("call {callee}({})", self.operands(args))
    }

    fn builtin(&mut self, call: &BuiltinCall) -> String {
        let mut text = format!("{}({})", BUILTIN_LABELS[&call.symbol], self.operands(&call.args));
        if let Some(callback) = &call.callback {
            text += &format!(" with {}({})", self.outer.label(callback.function), self.operands(&callback.captures));
        }
        if self.outer.shows_positions || call.site.var().is_some() {
            text += &format!(" at {}", self.operand(call.site));
        }
        text + proof(call.proved_unique)
    }

    fn project(&mut self, of: Operand, variant: u32, field: u32) -> String {
        let ty = self.type_of(of);
        let fields = self.outer.program.types.data(ty).and_then(|data| data.variants.get(variant as usize));
        let name = fields.and_then(|variant| variant.fields.get(field as usize)?.name.as_deref());
        match (self.outer.variant(ty, variant), name) {
            ("", Some(name)) => format!("{}.{name}", self.operand(of)),
            ("", None) => format!("{}.{field}", self.operand(of)),
            (tag, _) => format!("{}.{tag}.{field}", self.operand(of)),
        }
    }

    fn stmt(&mut self, stmt: &Stmt) -> String {
        let result = stmt.outs.first().map(|&out| self.function.vars[out].ty);
        let outs = commas(stmt.outs.iter().enumerate(), |(index, &out)| {
            let is_implied = self.implied().result(&stmt.expr, index) == Some(self.function.vars[out].ty);
            if is_implied { self.var(out) } else { self.typed_var(out) }
        });
        self.guesses = self.implied().operands(&stmt.expr, result).into_iter().rev().collect();
        let value = match &stmt.expr {
            Expr::Construct { variant, fields, reuse, lender } => {
                let mut text =
                    format!("{}({})", result.map_or("?", |ty| self.outer.variant(ty, *variant)), self.operands(fields));
                if let Some(reuse) = reuse {
                    text += &format!(" in {}", self.var(reuse.token));
                    if !reuse.unchanged.is_empty() {
                        text += &format!(" unchanged ({})", commas(&reuse.unchanged, u32::to_string));
                    }
                }
                text + &lender.map(|field| format!(" borrowing {field}")).unwrap_or_default()
            }
            &Expr::Project { of, variant, field } => self.project(of, variant, field),
            Expr::VariantOf(of) => format!("variant {}", self.operand(*of)),
            Expr::List(elements) => format!("[{}]", self.operands(elements)),
            Expr::FrameList(elements) => format!("frame [{}]", self.operands(elements)),
            Expr::Closure { function, captures } => {
                format!("closure {}({})", self.outer.label(*function), self.operands(captures))
            }
            Expr::Call { callee, args } => self.call(*callee, args),
            Expr::Builtin(call) => self.builtin(call),
            Expr::Hosted { symbol, args } => format!("hosted {}({})", spelled(symbol), self.operands(args)),
            Expr::Global(id) => format!("global {}", spelled(&self.outer.globals[id])),
            Expr::Retain(var) => format!("retain {}", self.var(*var)),
            Expr::Release(var) => format!("release {}", self.var(*var)),
            &Expr::Hole(step) => match step {
                HoleStep::Start => "hole start".to_owned(),
                HoleStep::Finish(start) => format!("hole finish {}", self.operand(start)),
                HoleStep::Blank => "hole blank".to_owned(),
                HoleStep::Open { of, variant, field } => format!("hole open {}", self.project(of, variant, field)),
                HoleStep::Fill { hole, value } => {
                    format!("hole fill {} with {}", self.operand(hole), self.operand(value))
                }
            },
            Expr::Unpack(unpack) => {
                let tag = self.outer.variant(self.type_of(unpack.of.into()), unpack.variant);
                let of = self.var(unpack.of) + if tag.is_empty() { "" } else { " as " } + tag;
                let kept = commas(&unpack.kept, |&(field, var)| format!("{field}: {}", self.var(var)));
                format!("unpack {of} keeping ({kept}){}", proof(unpack.proved_unique))
            }
        };
        if outs.is_empty() { value } else { format!("{outs} = {value}") }
    }

    fn exit(&mut self, exit: &Exit) -> String {
        self.guesses = self.implied().exit_operands(exit).into_iter().rev().collect();
        match exit {
            Exit::Return(values) if values.is_empty() => "return nothing".to_owned(),
            Exit::Return(values) => format!("return {}", self.operands(values)),
            Exit::Jump(target, args) => format!("jump b{}({})", target.0, self.operands(args)),
            Exit::Switch { on, cases, default } => {
                let (ty, types) = (self.type_of(*on), &self.outer.program.types);
                let case = |&(value, target): &(u128, BlockId)| match types.data(ty) {
                    Some(_) => format!("{} -> b{}", spelled(self.outer.variant(ty, value as u32)), target.0),
                    None => format!("{} -> b{}", scalar_text(&types[ty], value), target.0),
                };
                let arms = cases.iter().map(case).chain(default.map(|target| format!("_ -> b{}", target.0)));
                let arms = commas(arms, |arm| arm);
                format!("switch {}: {arms}", self.operand(*on))
            }
            Exit::TailCall { callee, args } => format!("tail {}", self.call(*callee, args)),
            Exit::Crash { message, site } => format!("crash {} {}", self.operand(*message), self.operand(*site)),
            Exit::Unreachable => "unreachable".to_owned(),
        }
    }
}

fn proof(is_proved: bool) -> &'static str {
    if is_proved { " in-place" } else { "" }
}
