//! Makes a loop of a function that calls itself only to put the result in a cell: *tail recursion modulo cons* (Leijen
//! and Lorenzen, 2023). The cell is built first, with a *hole* for the result, and the loop goes on to fill that.
//!
//! ```text
//! fn copy(%list) -> (Chain)              fn copy(%list) -> (Chain)
//!     switch %list: …                        %hole, %start = hole start
//!   cons:                                    call copy#2(%list, %hole)
//!     …                                      %all = hole finish %start
//!     %rest = call copy(%tail)               return %all
//!     %cell = Cons(%head, %rest)
//!     return %cell                  =>   fn copy#2(%list, %hole) -> ()
//!   nil:                                     switch %list: …
//!     return Nil()                         cons:
//!                                            …
//!                                            %rest = hole blank
//!                                            %cell = Cons(%head, %rest)
//!                                            %next = hole open %cell.Cons.1
//!                                            hole fill %hole with %cell
//!                                            tail call copy#2(%tail, %next)
//!                                          nil:
//!                                            hole fill %hole with Nil()
//!                                            return nothing
//! ```

use crate::{
    Block, Builder, Callee, Exit, Expr, FuncId, Function, HoleStep, Operand, Position, Program, Stmt, TailCycles, Type,
    TypeId, Types, Var,
};
use rustc_hash::FxHashSet;
use smallvec::smallvec;

/// A block's last call, when its result only fills a field of what the block returns.
struct HoleCall {
    /// The index of the call among the block's statements.
    stmt: usize,
    /// The [`HoleStep::Open`] for that field.
    open: HoleStep,
}

pub(super) fn loop_modulo_cons(program: &mut Program) {
    let cycles = TailCycles::of(program);
    // A tail call that leaves the function gives it no later chance to fill a hole.
    for id in program.reachable().into_iter().filter(|&id| !cycles.is_mutual(id)) {
        let function = &program.functions[id];
        let calls: Vec<_> =
            function.blocks.values().map(|block| find_hole_call(&program.types, id, function, block)).collect();
        if calls.iter().any(Option::is_some) {
            let hole_type = program.types.intern(Type::Hole(function.results[0]));
            let filler = program.functions.next_id();
            let starter = starter(function, filler, hole_type);
            let body = std::mem::replace(&mut program.functions[id], starter);
            program.functions.push(Filler::rewrite(body, calls, id, filler, hole_type));
        }
    }
    program.types.lay_out();
}

impl Program {
    /// The arguments of the call of itself that a block of a function ends in, but for the cells built around its result.
    pub fn call_modulo_cons<'a>(&self, id: FuncId, block: &'a Block) -> Option<&'a [Operand]> {
        let call = find_hole_call(&self.types, id, &self.functions[id], block)?;
        if let Expr::Call { args, .. } = &block.stmts[call.stmt].expr { Some(args) } else { None }
    }
}

fn find_hole_call(types: &Types, id: FuncId, function: &Function, block: &Block) -> Option<HoleCall> {
    let is_boxed = |var: Var| types.is_boxed(function.vars[var].ty);
    let stmt = block.stmts.iter().rposition(|stmt| !stmt.expr.may_precede_a_hole_call())?;
    let (call, later) = (&block.stmts[stmt], &block.stmts[stmt + 1..]);
    let (Exit::Return(_), Expr::Call { callee: Callee::Function(callee), .. }, &[result]) =
        (&block.exit, &call.expr, &call.outs[..])
    else {
        return None;
    };
    if *callee != id || !is_boxed(result) {
        return None;
    }
    // What is built after the call may lead to the hole, so nothing may look into it or share it.
    let (mut unfinished, mut open) = (FxHashSet::from_iter([result]), None);
    for later in later {
        match &later.expr {
            Expr::Project { of: Operand::Var(var), .. } | Expr::Retain(var) if unfinished.contains(var) => return None,
            &Expr::Construct { variant, ref fields, .. } => {
                let of = later.outs[0];
                unfinished.insert(of);
                if let Some(field) = fields.iter().position(|&field| field == result.into()) {
                    open = is_boxed(of).then_some(HoleStep::Open { of: of.into(), variant, field: field as u32 });
                }
            }
            _ => {}
        }
    }
    Some(HoleCall { stmt, open: open? })
}

impl Expr {
    /// Whether it makes no difference if this runs before a call that it followed.
    pub(crate) fn may_precede_a_hole_call(&self) -> bool {
        matches!(self, Expr::Construct { .. } | Expr::Project { .. } | Expr::Retain(_))
    }
}

/// A function with the signature of `original`, which has `filler` put the result in its frame.
fn starter(original: &Function, filler: FuncId, hole_type: TypeId) -> Function {
    let mut builder = Builder::new(original.name.clone(), original.origin, original.at, original.results.clone());
    let function = &mut builder.function;
    let params: Vec<Var> =
        original.params().iter().map(|&param| function.vars.push(original.vars[param].clone())).collect();
    let [hole, start] = [hole_type; 2].map(|ty| function.new_var(ty, None));
    let args = params.iter().chain([&hole]).map(|&var| var.into()).collect();
    let stmts = vec![Stmt { outs: smallvec![hole, start], expr: Expr::Hole(HoleStep::Start), at: original.at }];
    function.blocks[Function::ENTRY] = Block { params, stmts, ..Block::default() };
    builder.call(&[], Callee::Function(filler), args);
    let result = builder.push(original.results[0], Expr::Hole(HoleStep::Finish(start.into())));
    builder.exit(Exit::Return(vec![result]));
    builder.function
}

/// The function that puts its result in the hole that is its last parameter.
struct Filler {
    function: Function,
    id: FuncId,
    original: FuncId,
    result_type: TypeId,
    hole: Var,
}

impl Filler {
    fn rewrite(
        mut function: Function,
        calls: Vec<Option<HoleCall>>,
        original: FuncId,
        id: FuncId,
        ty: TypeId,
    ) -> Function {
        let (result_type, hole) = (function.results.remove(0), function.new_var(ty, None));
        function.blocks[Function::ENTRY].params.push(hole);
        let mut blocks = std::mem::take(&mut function.blocks);
        let mut filler = Filler { function, id, original, result_type, hole };
        blocks.values_mut().zip(calls).for_each(|(block, call)| block.exit = filler.exit(block, call));
        Function { blocks, ..filler.function }
    }

    fn exit(&mut self, block: &mut Block, call: Option<HoleCall>) -> Exit {
        let at = block.exit_at;
        let (value, exit) = match (std::mem::take(&mut block.exit), call) {
            (Exit::Return(values), Some(HoleCall { stmt, open })) => {
                let call = std::mem::replace(&mut block.stmts[stmt].expr, Expr::Hole(HoleStep::Blank));
                let Expr::Call { args, .. } = call else { unreachable!("a hole call is a call") };
                let next = self.append(block, self.function.vars[self.hole].ty, Expr::Hole(open), at);
                (values[0], self.go_on(args, next))
            }
            (Exit::Return(values), None) => (values[0], Exit::Return(Vec::new())),
            (Exit::TailCall { callee, args }, _) if callee == Callee::Function(self.original) => {
                return self.go_on(args, self.hole.into());
            }
            (Exit::TailCall { callee, args }, _) => {
                (self.append(block, self.result_type, Expr::Call { callee, args }, at), Exit::Return(Vec::new()))
            }
            (exit, _) => return exit,
        };
        let fill = HoleStep::Fill { hole: self.hole.into(), value };
        block.stmts.push(Stmt { outs: smallvec![], expr: Expr::Hole(fill), at });
        exit
    }

    fn append(&mut self, block: &mut Block, ty: TypeId, expr: Expr, at: Position) -> Operand {
        let out = self.function.new_var(ty, None);
        block.stmts.push(Stmt { outs: smallvec![out], expr, at });
        out.into()
    }

    fn go_on(&self, mut args: Vec<Operand>, hole: Operand) -> Exit {
        args.push(hole);
        Exit::TailCall { callee: Callee::Function(self.id), args }
    }
}
