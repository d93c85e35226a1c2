//! The text form of the IR. Variables and blocks are numbered in order of appearance, so equal code prints equally.

use crate::{
    BlockId, BuiltinCall, Callee, ConstId, Constant, Exit, Expr, FuncId, Function, Operand, Ownership, Program, Stmt,
    Type, TypeId, Var,
};
use rustc_hash::FxHashMap;
use std::fmt::{self, Display, Write};

/// Types and constants are cut off below this depth, which also ends the recursive ones.
pub(crate) const MAX_DEPTH: usize = 4;
/// Longer constant lists and longer unions are cut off.
const MAX_ITEMS: usize = 16;

pub(crate) fn commas<T>(items: impl IntoIterator<Item = T>, show: impl FnMut(T) -> String) -> String {
    items.into_iter().map(show).collect::<Vec<_>>().join(", ")
}

pub(crate) fn first_few<T>(items: &[T], show: impl FnMut(&T) -> String) -> String {
    commas(items.iter().take(MAX_ITEMS), show) + if items.len() > MAX_ITEMS { ", …" } else { "" }
}

impl Display for Program {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let labels = self.labels();
        for root in &self.roots {
            writeln!(out, "root {} = {}", root.name, labels[&root.function])?;
        }
        for global in self.globals.values().filter(|global| labels.contains_key(&global.init)) {
            writeln!(out, "global {} = {}", global.name, labels[&global.init])?;
        }
        let show = |id| self.show_labelled(id, &self.functions[id], &labels);
        self.reachable().into_iter().try_for_each(|id| write!(out, "\n{}", show(id)))
    }
}

impl Program {
    /// The text of a function that is reachable.
    pub fn show_function(&self, id: FuncId) -> String {
        self.show_body(id, &self.functions[id])
    }

    pub(crate) fn show_body(&self, id: FuncId, body: &Function) -> String {
        self.show_labelled(id, body, &self.labels())
    }

    /// A distinct label for each reachable function: its name, numbered from the second that has it.
    fn labels(&self) -> FxHashMap<FuncId, String> {
        let mut seen = FxHashMap::<&str, u32>::default();
        let label = |id: FuncId| {
            let name = &self.functions[id].name;
            let count = seen.entry(name).and_modify(|count| *count += 1).or_insert(1);
            (id, if *count == 1 { name.to_string() } else { format!("{name}#{count}") })
        };
        self.reachable().into_iter().map(label).collect()
    }

    fn show_labelled(&self, id: FuncId, function: &Function, labels: &FxHashMap<FuncId, String>) -> String {
        let mut printer = Printer { program: self, function, labels, numbers: FxHashMap::default() };
        let mut text = String::new();
        printer.function(&labels[&id], &mut text).expect("writing to a string succeeds");
        text
    }
}

struct Printer<'a> {
    program: &'a Program,
    function: &'a Function,
    labels: &'a FxHashMap<FuncId, String>,
    numbers: FxHashMap<Var, usize>,
}

impl Printer<'_> {
    fn function(&mut self, label: &str, out: &mut String) -> fmt::Result {
        let results = commas(&self.function.results, |&ty| self.program.types.show(ty));
        for (id, block) in self.function.blocks.iter() {
            let params = commas(&block.params, |&param| self.param(param));
            match id {
                Function::ENTRY => writeln!(out, "fn {label}({params}) -> ({results})")?,
                _ if params.is_empty() => writeln!(out, "  b{}:", id.0)?,
                _ => writeln!(out, "  b{}({params}):", id.0)?,
            }
            block.stmts.iter().try_for_each(|stmt| writeln!(out, "    {}", self.stmt(stmt)))?;
            writeln!(out, "    {}", self.exit(&block.exit))?;
        }
        Ok(())
    }

    fn var(&mut self, var: Var) -> String {
        let next = self.numbers.len();
        let number = *self.numbers.entry(var).or_insert(next);
        format!("{}%{number}", self.function.vars[var].name.as_deref().unwrap_or(""))
    }

    fn param(&mut self, var: Var) -> String {
        let info = &self.function.vars[var];
        let mode = if info.ownership == Ownership::Borrowed { "borrow " } else { "" };
        format!("{mode}{}: {}", self.var(var), self.program.types.show(info.ty))
    }

    fn operand(&mut self, operand: Operand) -> String {
        match operand {
            Operand::Var(var) => self.var(var),
            Operand::Const(id) => self.constant(id, 0),
        }
    }

    fn operands(&mut self, operands: &[Operand]) -> String {
        commas(operands, |&operand| self.operand(operand))
    }

    fn constant(&self, id: ConstId, depth: usize) -> String {
        let ty = self.program.constants.type_of(id);
        let parts = |parts: &[ConstId]| match depth {
            MAX_DEPTH => "…".to_owned(),
            _ => first_few(parts, |&part| self.constant(part, depth + 1)),
        };
        match &self.program.constants[id] {
            &Constant::Scalar(bits) => match self.program.types[ty] {
                Type::Bool => (bits == 1).to_string(),
                Type::F32 => format!("{:?}", f32::from_bits(bits as u32)),
                Type::F64 => format!("{:?}", f64::from_bits(bits as u64)),
                Type::Dec => format!("{}e-18", bits as i128),
                Type::Int(kind) if kind.signed => {
                    ((bits as i128) << (128 - kind.bits) >> (128 - kind.bits)).to_string()
                }
                _ => bits.to_string(),
            },
            Constant::Str(text) => format!("{text:?}"),
            Constant::Bytes(bytes) => format!("[{}]", first_few(bytes, u8::to_string)),
            Constant::List(elements) => format!("[{}]", parts(elements)),
            Constant::Data { variant, fields } => format!("{}({})", self.variant(ty, *variant), parts(fields)),
            Constant::Closure { function, captures } => {
                format!("closure {}({})", self.labels[function], parts(captures))
            }
            Constant::Site(position) => format!("@{}:{}", position.line, position.column),
        }
    }

    fn variant(&self, ty: TypeId, variant: u32) -> &str {
        let variant = self.program.types.data(ty).and_then(|data| data.variants.get(variant as usize));
        variant.map_or("?", |variant| &variant.name)
    }

    fn call(&mut self, callee: Callee, args: &[Operand]) -> String {
        let callee = match callee {
            Callee::Function(id) => self.labels[&id].clone(),
            Callee::Closure(closure) => self.operand(closure),
        };
        format!("call {callee}({})", self.operands(args))
    }

    fn builtin(&mut self, call: &BuiltinCall) -> String {
        let mut text = format!("{}({})", call.symbol, self.operands(&call.args));
        if let Some(callback) = &call.callback {
            text += &format!(" with {}({})", self.labels[&callback.function], self.operands(&callback.captures));
        }
        if call.proved_unique { text + " in-place" } else { text }
    }

    fn stmt(&mut self, stmt: &Stmt) -> String {
        let outs = commas(&stmt.outs, |&out| self.var(out));
        let value = match &stmt.expr {
            Expr::Construct { variant, fields, reuse } => {
                let reuse = reuse.as_ref().map_or(String::new(), |reuse| format!(" in {}", self.var(reuse.token)));
                let fields = self.operands(fields);
                format!("{}({fields}){reuse}", self.variant(self.function.vars[stmt.outs[0]].ty, *variant))
            }
            Expr::Project { of, variant, field } => {
                let ty = self.program.type_of(self.function, *of);
                format!("{}.{}{field}", self.operand(*of), self.variant(ty, *variant))
            }
            Expr::VariantOf(of) => format!("variant {}", self.operand(*of)),
            Expr::List(elements) => format!("[{}]", self.operands(elements)),
            Expr::Closure { function, captures } => {
                format!("closure {}({})", self.labels[function], self.operands(captures))
            }
            Expr::Call { callee, args } => self.call(*callee, args),
            Expr::Builtin(call) => self.builtin(call),
            Expr::Hosted { symbol, args } => format!("hosted {symbol}({})", self.operands(args)),
            Expr::Global(id) => format!("global {}", self.program.globals[*id].name),
            Expr::Retain(var) => format!("retain {}", self.var(*var)),
            Expr::Release(var) => format!("release {}", self.var(*var)),
            Expr::Unpack(unpack) => {
                let (of, kept) = (self.var(unpack.of), commas(&unpack.kept, |&(_, var)| self.var(var)));
                format!("unpack {of} keeping ({kept}){}", if unpack.proved_unique { " in-place" } else { "" })
            }
        };
        if outs.is_empty() { value } else { format!("{outs} = {value}") }
    }

    fn exit(&mut self, exit: &Exit) -> String {
        match exit {
            Exit::Return(values) => format!("return {}", self.operands(values)).trim_end().to_owned(),
            Exit::Jump(target, args) => format!("jump b{}({})", target.0, self.operands(args)),
            Exit::Switch { on, cases, default } => {
                let ty = self.program.type_of(self.function, *on);
                let case = |&(value, target): &(u128, BlockId)| match self.program.types.data(ty) {
                    Some(_) => format!("{} -> b{}", self.variant(ty, value as u32), target.0),
                    None => format!("{value} -> b{}", target.0),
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
