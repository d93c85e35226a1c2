//! Finds the *sites* of a program as specialisation left it: the user's calls of builtins that can update an argument.

use roc_ir::{
    BuiltinCall, Callee, Constant, Exit, Expr, FuncId, Function, IdVec, Operand, Origin, Position, Program, Stmt,
    TypeId, Var,
};
use roc_registry::Symbol;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The argument whose buffer the result can take over. A list cannot hold elements of another size.
pub(crate) fn reusable_argument(
    program: &Program,
    body: &Function,
    stmt: &Stmt,
    call: &BuiltinCall,
) -> Option<Operand> {
    let size = |list: TypeId| program.types.element(list).map(|element| program.types.layout(element).size);
    let fits = |&arg: &Operand| size(program.type_of(body, arg)) == size(body.vars[stmt.outs[0]].ty);
    call.updated().filter(|arg| call.symbol != Symbol::LIST_MAP || fits(arg))
}

/// Each call of a builtin in the user's source, with whether it is a site.
pub fn builtin_calls(program: &Program) -> BTreeMap<Position, (Symbol, bool)> {
    let mut flow = Flow { program, updated_params: FxHashMap::default() };
    let mut calls = BTreeMap::new();
    for body in program.reachable().into_iter().map(|id| &program.functions[id]) {
        for stmt in body.stmts() {
            let (symbol, site, is_site) = match &stmt.expr {
                Expr::Builtin(call) => (call.symbol, call.site, reusable_argument(program, body, stmt, call).is_some()),
                Expr::Call { callee: Callee::Function(id), args } => match (program.functions[*id].origin, args.last())
                {
                    (Origin::Builtin(symbol), Some(&site)) => (symbol, site, flow.updated_params(*id).contains(&true)),
                    _ => continue,
                },
                _ => continue,
            };
            if let Some(&Constant::Site(at)) = site.constant().map(|id| &program.constants[id]) {
                calls.entry(at).or_insert((symbol, false)).1 |= is_site;
            }
        }
    }
    calls.remove(&Position::NONE);
    calls
}

struct Flow<'a> {
    program: &'a Program,
    updated_params: FxHashMap<FuncId, Vec<bool>>,
}

impl Flow<'_> {
    /// Which parameters of a library function, or parts of them, flow to an update.
    fn updated_params(&mut self, id: FuncId) -> Vec<bool> {
        if let Some(known) = self.updated_params.get(&id) {
            return known.clone();
        }
        let mut body = self.program.functions[id].clone();
        body.sort_blocks();
        let mut params = vec![false; body.params().len()];
        while self.updated_params.insert(id, params.clone()).as_ref() != Some(&params) {
            let updated = self.updated_vars(&body);
            params = body.params().iter().map(|&param| updated[param]).collect();
        }
        params
    }

    fn updated_vars(&mut self, body: &Function) -> IdVec<Var, bool> {
        let (program, mut updated) = (self.program, IdVec::filled(false, body.vars.len()));
        let mark = |updated: &mut IdVec<Var, bool>, operand: Operand, flows: bool| {
            if let Some(var) = operand.var().filter(|&var| program.types.is_counted(body.vars[var].ty)) {
                updated[var] |= flows;
            }
        };
        for block in body.blocks.values().rev() {
            if let Exit::Jump(target, args) = &block.exit {
                for (&arg, &param) in args.iter().zip(&body.blocks[*target].params) {
                    let flows = updated[param];
                    mark(&mut updated, arg, flows);
                }
            }
            for stmt in block.stmts.iter().rev() {
                let result = stmt.outs.iter().any(|&out| updated[out]);
                match &stmt.expr {
                    Expr::Call { callee: Callee::Function(id), args } => {
                        args.iter()
                            .zip(self.updated_params(*id))
                            .for_each(|(&arg, flows)| mark(&mut updated, arg, flows));
                    }
                    Expr::Builtin(call) => {
                        reusable_argument(program, body, stmt, call)
                            .into_iter()
                            .for_each(|arg| mark(&mut updated, arg, true));
                    }
                    expr => expr.each_operand(|&operand| mark(&mut updated, operand, result)),
                }
            }
        }
        updated
    }
}
