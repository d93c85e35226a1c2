//! Structure, scope and types. Lists of types are compared after splitting, so this holds before and after `roc_opt`.

use super::{Checked, at_exit, at_statement, require};
use crate::{
    BlockId, BuiltinCall, Callee, Dominators, Exit, Expr, FuncId, Function, HoleStep, IdVec, Operand, Program, Stmt,
    Type, TypeId, Types, Var,
};
use roc_registry::UniqType;

pub(super) fn check(program: &Program, function: &Function) -> Checked {
    check_edges(function)?;
    let homes = IdVec::filled(None, function.vars.len());
    let mut checker = Checker { program, function, dominators: Dominators::of(function), homes };
    for (id, block) in function.blocks.iter() {
        block.params.iter().try_for_each(|&param| checker.define(param, id))?;
        for (index, stmt) in block.stmts.iter().enumerate() {
            checker.stmt(id, stmt).map_err(at_statement(id, index))?;
        }
        super::holes::check(block).map_err(at_exit(id))?;
        checker.exit(id, &block.exit).map_err(at_exit(id))?;
    }
    Ok(())
}

fn check_edges(function: &Function) -> Checked {
    let mut ways_in = IdVec::filled(0, function.blocks.len());
    for (id, block) in function.blocks.iter() {
        for next in block.exit.successors() {
            require(next > id, || format!("b{} closes a cycle", id.0))?;
            ways_in[next] += 1;
        }
    }
    let has_entries = !function.entries().is_empty();
    let switches = function.blocks.iter().filter(|(_, block)| matches!(block.exit, Exit::Switch { .. }));
    switches.flat_map(|(id, block)| block.exit.successors().map(move |case| (id, case))).try_for_each(|(id, case)| {
        let is_entry = has_entries && id == Function::ENTRY;
        let alone = ways_in[case] == 1 && (is_entry || function.blocks[case].params.is_empty());
        require(alone, || format!("the case b{} has parameters or another way in", case.0))
    })
}

struct Checker<'a> {
    program: &'a Program,
    function: &'a Function,
    dominators: Dominators,
    homes: IdVec<Var, Option<BlockId>>,
}

impl Checker<'_> {
    fn define(&mut self, var: Var, block: BlockId) -> Checked {
        require(self.homes[var].replace(block).is_none(), || format!("b{} assigns a variable again", block.0))
    }

    fn in_scope(&self, vars: &[Var], block: BlockId) -> Checked {
        let visible = |&var: &Var| self.homes[var].is_some_and(|home| self.dominators.dominates(home, block));
        require(vars.iter().all(visible), || "a variable is out of scope".to_owned())
    }

    fn type_of(&self, operand: Operand) -> TypeId {
        self.program.type_of(self.function, operand)
    }

    fn types_of(&self, operands: &[Operand]) -> Vec<TypeId> {
        operands.iter().map(|&operand| self.type_of(operand)).collect()
    }

    fn same(&self, found: &[TypeId], wanted: &[TypeId]) -> Checked {
        require(found == wanted, || {
            let show = |types: &[TypeId]| -> Vec<String> {
                types.iter().map(|&ty| format!("{}#{}", self.program.types.show(ty), ty.0)).collect()
            };
            format!("found ({}), wanted ({})", show(found).join(", "), show(wanted).join(", "))
        })
    }

    fn same_split(&self, found: &[TypeId], wanted: &[TypeId]) -> Checked {
        self.same(&self.program.types.split(found), &self.program.types.split(wanted))
    }

    /// `args` are those of a direct call, which is the only way to pick an entry.
    fn params(&self, id: FuncId, args: &[Operand]) -> Result<Vec<TypeId>, String> {
        let has_way_in = self.program.functions[id].entries().is_empty() || self.program.entry_for(id, args).is_some();
        require(has_way_in, || "no entry of the function is picked".to_owned())?;
        Ok(self.program.params_for(id, args).map(|param| param.ty).collect())
    }

    fn field_types(&self, ty: TypeId, variant: u32) -> Result<Vec<TypeId>, String> {
        let variant = self.program.types.data(ty).and_then(|data| data.variants.get(variant as usize));
        Ok(variant.ok_or("no such variant")?.fields.iter().map(|field| field.ty).collect())
    }

    fn signature(&self, closure: TypeId) -> Result<(Vec<TypeId>, Vec<TypeId>), String> {
        match &self.program.types[closure] {
            Type::Function { params, result } => Ok((params.clone(), vec![*result])),
            _ => Err("not a closure".to_owned()),
        }
    }

    fn call(&self, callee: Callee, args: &[Operand], outs: &[TypeId]) -> Checked {
        let (params, results) = match callee {
            Callee::Function(id) => (self.params(id, args)?, self.program.functions[id].results.clone()),
            Callee::Closure(closure) => self.signature(self.type_of(closure))?,
        };
        self.same_split(&self.types_of(args), &params)?;
        self.same_split(outs, &results)
    }

    fn stmt(&mut self, block: BlockId, stmt: &Stmt) -> Checked {
        let mut read = Vec::new();
        stmt.each_var(|var| read.push(var));
        self.in_scope(&read, block)?;
        stmt.outs.iter().try_for_each(|&out| self.define(out, block))?;
        let outs: Vec<TypeId> = stmt.outs.iter().map(|&out| self.function.vars[out].ty).collect();
        match (&stmt.expr, &outs[..]) {
            (Expr::Construct { variant, fields, .. }, &[ty]) => {
                self.same(&self.types_of(fields), &self.field_types(ty, *variant)?)
            }
            (Expr::Project { of, variant, field }, &[ty]) => {
                let fields = self.field_types(self.type_of(*of), *variant)?;
                self.same(&[ty], &[*fields.get(*field as usize).ok_or("no such field")?])
            }
            (Expr::VariantOf(of), &[Types::U64]) => {
                require(self.program.types.data(self.type_of(*of)).is_some(), || "not data".to_owned())
            }
            (Expr::List(elements) | Expr::FrameList(elements), &[ty]) => {
                let element = self.program.types.element(ty).ok_or("not a list")?;
                elements.iter().try_for_each(|&operand| self.same(&[self.type_of(operand)], &[element]))
            }
            (Expr::Closure { function, captures }, &[ty]) => {
                let (params, results) = self.signature(ty)?;
                self.same_split(&[self.types_of(captures), params].concat(), &self.params(*function, &[])?)?;
                self.same_split(&results, &self.program.functions[*function].results)
            }
            (Expr::Call { callee, args }, _) => self.call(*callee, args, &outs),
            (Expr::Builtin(call), &[ty]) => self.builtin(call, ty),
            (Expr::Global(global), &[ty]) => self.same(&[ty], &[self.program.globals[*global].ty]),
            (Expr::Hole(step), _) => self.hole(*step, &outs),
            (Expr::Hosted { .. }, [_]) | (Expr::Retain(_) | Expr::Release(_), []) | (Expr::Unpack(_), [] | [_]) => {
                Ok(())
            }
            _ => Err("the results do not suit the statement".to_owned()),
        }
    }

    fn hole(&self, step: HoleStep, outs: &[TypeId]) -> Checked {
        let types = &self.program.types;
        let awaited = |hole: TypeId| if let Type::Hole(ty) = types[hole] { Ok(ty) } else { Err("not a hole") };
        match (step, outs) {
            (HoleStep::Start, &[hole, start]) => self.same(&[awaited(hole)?], &[awaited(start)?]),
            (HoleStep::Finish(start), &[ty]) => self.same(&[ty], &[awaited(self.type_of(start))?]),
            (HoleStep::Blank, &[ty]) => require(types.is_boxed(ty), || "a blank is not one word".to_owned()),
            (HoleStep::Open { of, variant, field }, &[hole]) => {
                require(types.is_boxed(self.type_of(of)), || "inline data has no address".to_owned())?;
                let fields = self.field_types(self.type_of(of), variant)?;
                self.same(&[awaited(hole)?], &[*fields.get(field as usize).ok_or("no such field")?])
            }
            (HoleStep::Fill { hole, value }, []) => self.same(&[self.type_of(value)], &[awaited(self.type_of(hole))?]),
            _ => Err("the results do not suit the statement".to_owned()),
        }
    }

    fn builtin(&self, call: &BuiltinCall, result: TypeId) -> Checked {
        let primitive = call.primitive();
        let given = call.args.len() + usize::from(call.callback.is_some());
        let suits = given == primitive.params.len()
            && call.params().all(|(arg, param)| self.suits(self.type_of(arg), &param.ty))
            && self.suits(result, &primitive.result);
        require(suits, || format!("the types do not suit the row of {}", call.symbol))?;
        if let Some(callback) = &call.callback {
            let captures = self.program.types.split(&self.types_of(&callback.captures));
            let params = self.program.types.split(&self.params(callback.function, &[])?);
            self.same(&captures, &params[..captures.len().min(params.len())])?;
        }
        self.same(&[self.type_of(call.site)], &[Types::SITE])
    }

    fn suits(&self, ty: TypeId, declared: &UniqType) -> bool {
        let types = &self.program.types;
        match (declared, &types[ty]) {
            (UniqType::Var(_), _) | (UniqType::Str(_), Type::Str) | (UniqType::Function(..), Type::Function { .. }) => {
                true
            }
            (UniqType::Scalar(_), _) => !types.is_counted(ty),
            (UniqType::List(_, inner), &Type::List(element)) => self.suits(element, inner),
            (UniqType::Box(_, inner), Type::Data(_)) => types.children(ty).all(|content| self.suits(content, inner)),
            (UniqType::Tuple(parts), Type::Data(_)) => {
                types.children(ty).count() == parts.len()
                    && types.children(ty).zip(parts.iter()).all(|(field, part)| self.suits(field, part))
            }
            _ => false,
        }
    }

    fn exit(&self, block: BlockId, exit: &Exit) -> Checked {
        let mut read = Vec::new();
        exit.each_operand(|operand| read.extend(operand.var()));
        self.in_scope(&read, block)?;
        match exit {
            Exit::Return(values) => self.same_split(&self.types_of(values), &self.function.results),
            Exit::Jump(target, args) => {
                let params = self.function.blocks[*target].params.iter();
                self.same(&self.types_of(args), &params.map(|&var| self.function.vars[var].ty).collect::<Vec<_>>())
            }
            Exit::Switch { on, cases, default } => {
                let values = match &self.program.types[self.type_of(*on)] {
                    Type::Data(data) => Some(data.variants.len()),
                    Type::Bool => Some(2),
                    Type::Int(_) => None,
                    _ => return Err("nothing to switch on".to_owned()),
                };
                let is_covered = values.is_none_or(|count| cases.len() == count);
                require(default.is_some() || is_covered, || "a case is missing".to_owned())
            }
            Exit::TailCall { callee, args } => self.call(*callee, args, &self.function.results),
            Exit::Crash { message, site } => self.same(&self.types_of(&[*message, *site]), &[Types::STR, Types::SITE]),
            Exit::Unreachable => Ok(()),
        }
    }
}
