//! Finds the *sites* of a program as specialisation left it: the user's calls of builtins that can update an argument.

use roc_ir::{
    Block, BuiltinCall, Callee, Demand, DemandRules, Expr, FuncId, Function, Name, Operand, Origin, Place, Position,
    Program, Stmt, Type, TypeId, Var,
};
use roc_registry::{Role, Symbol};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The argument whose buffer the result can take over. A list cannot hold elements of another size.
pub(crate) fn reusable_argument(
    program: &Program,
    body: &Function,
    stmt: &Stmt,
    call: &BuiltinCall,
) -> Option<Operand> {
    let size = |list: TypeId| program.types.element(list).map(|element| program.types.layout(element).size);
    let fits = |&arg: &Operand| size(program.type_of(body, arg)) == size(body.vars[stmt.outs[0]].ty);
    call.updated().filter(|arg| !matches!(call.symbol.role(), Some(Role::Map { .. })) || fits(arg))
}

/// A call of a builtin as the user wrote it, before inlining merges the names of several functions.
pub struct SourceCall {
    pub symbol: Symbol,
    /// Whether it can update an argument.
    pub is_site: bool,
    /// That argument, if it is a variable.
    pub updated: Option<Name>,
    /// Where the code around the call also keeps that variable, in data or in a closure.
    pub stored_at: Option<Position>,
    /// It takes one value and otherwise only functions, as `map` and `reverse` do, so it remakes all of that value.
    pub is_whole: bool,
}

pub fn builtin_calls(program: &Program) -> BTreeMap<Position, SourceCall> {
    let mut flow = Flow { program, updated_params: FxHashMap::default() };
    let mut calls = BTreeMap::new();
    for body in program.reachable().into_iter().map(|id| &program.functions[id]) {
        for (stmt, stores) in body.blocks.values().flat_map(with_last_stores) {
            let Some(Call { symbol, site, is_site, updated }) = flow.builtin_call(body, stmt) else { continue };
            if let Some(at) = program.constants.position(site) {
                let call = calls.entry(at).or_insert_with(|| SourceCall {
                    symbol,
                    is_site,
                    updated: updated.and_then(|var| body.vars[var].name.clone()),
                    stored_at: updated.and_then(|var| stores.get(&var).copied()),
                    is_whole: is_whole(program, body, stmt),
                });
                call.is_site |= is_site;
            }
        }
    }
    calls.remove(&Position::NONE);
    calls
}

fn is_whole(program: &Program, body: &Function, stmt: &Stmt) -> bool {
    let mut values = 0;
    stmt.expr.each_operand(|&operand| {
        values +=
            usize::from(!matches!(program.types[program.type_of(body, operand)], Type::Function { .. } | Type::Site));
    });
    values == 1
}

/// Each statement of a block, with where the block last keeps each variable.
fn with_last_stores(block: &Block) -> impl Iterator<Item = (&Stmt, Rc<FxHashMap<Var, Position>>)> {
    let mut stores = FxHashMap::default();
    for stmt in &block.stmts {
        if matches!(stmt.expr, Expr::Construct { .. } | Expr::List(_) | Expr::Closure { .. }) {
            stmt.each_var(|var| _ = stores.insert(var, stmt.at));
        }
    }
    block.stmts.iter().zip(std::iter::repeat(Rc::new(stores)))
}

struct Flow<'a> {
    program: &'a Program,
    updated_params: FxHashMap<FuncId, Vec<bool>>,
}

struct Call {
    symbol: Symbol,
    site: Operand,
    is_site: bool,
    updated: Option<Var>,
}

impl Flow<'_> {
    fn builtin_call(&mut self, body: &Function, stmt: &Stmt) -> Option<Call> {
        let program = self.program;
        let (symbol, site, updated) = match &stmt.expr {
            Expr::Builtin(call) => (call.symbol, call.site, reusable_argument(program, body, stmt, call)),
            Expr::Call { callee: Callee::Function(id), args } => {
                let Origin::Builtin(symbol) = program.functions[*id].origin else { return None };
                (
                    symbol,
                    *args.last()?,
                    self.updated_params(*id).iter().position(|&flows| flows).map(|index| args[index]),
                )
            }
            // A builtin that is used as a value is wrapped in a function that captures the site, and only calls it.
            Expr::Closure { function, captures } if program.functions[*function].origin == Origin::Library => {
                let wrapper = &program.functions[*function];
                let inner = wrapper.stmts().next().filter(|inner| !matches!(inner.expr, Expr::Closure { .. }))?;
                return Some(Call { site: *captures.first()?, updated: None, ..self.builtin_call(wrapper, inner)? });
            }
            _ => return None,
        };
        Some(Call { symbol, site, is_site: updated.is_some(), updated: updated.and_then(Operand::var) })
    }

    /// The types of the tables that the closures which a body builds may update, as `Dict.insert_all`'s does.
    fn types_updated_by_closures(&mut self, body: &Function) -> Vec<TypeId> {
        let closures = body.stmts().filter(|stmt| matches!(stmt.expr, Expr::Closure { .. }));
        let mut types = Vec::new();
        for id in closures.filter_map(|stmt| stmt.expr.function()) {
            let closure = &self.program.functions[id];
            let params = closure.params().iter().zip(self.updated_params(id));
            types.extend(params.filter(|&(_, flows)| flows).map(|(&param, _)| closure.vars[param].ty));
        }
        types.retain(|&ty| self.program.types.data(ty).is_some());
        types
    }

    /// Which parameters of a library function, or parts of them, flow to an update.
    fn updated_params(&mut self, id: FuncId) -> Vec<bool> {
        if let Some(known) = self.updated_params.get(&id) {
            return known.clone();
        }
        let mut body = self.program.functions[id].clone();
        body.sort_blocks();
        let mut params = vec![false; body.params().len()];
        while self.updated_params.insert(id, params.clone()).as_ref() != Some(&params) {
            body.stmts().filter_map(|stmt| stmt.expr.function()).for_each(|callee| _ = self.updated_params(callee));
            let demands = self.program.demands(&body, &Rules { flow: self, body: &body });
            let by_callback = self.types_updated_by_closures(&body);
            params = body
                .params()
                .iter()
                .map(|&param| demands[param] == Demand::Updated || by_callback.contains(&body.vars[param].ty))
                .collect();
        }
        params
    }
}

/// The demands inside a library function. A site is a call that updates an argument itself, and not one of its elements.
struct Rules<'a> {
    flow: &'a Flow<'a>,
    body: &'a Function,
}

impl DemandRules for Rules<'_> {
    fn of_argument(&self, callee: Callee, index: usize) -> Demand {
        match callee {
            Callee::Function(id) if self.flow.updated_params[&id][index] => Demand::Updated,
            Callee::Function(_) => Demand::Read,
            Callee::Closure(_) => Demand::Consumed,
        }
    }

    fn updated_by(&self, _: Place, stmt: &Stmt) -> Option<Operand> {
        let Expr::Builtin(call) = &stmt.expr else { return None };
        reusable_argument(self.flow.program, self.body, stmt, call)
    }

    fn looks_through(&self, stmt: &Stmt) -> bool {
        !matches!(&stmt.expr, Expr::Builtin(call) if call.symbol.role() != Some(Role::Reinterpret))
    }
}
