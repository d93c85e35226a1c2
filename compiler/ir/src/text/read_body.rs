//! Reads one function.

use super::constants::{Literal, scalar_bits};
use super::cursor::{Cursor, Read};
use super::implied::{Guesses, Implied};
use super::read::Reader;
use crate::{
    Block, BlockId, BuiltinCall, Callback, Callee, ConstId, Exit, Expr, FuncId, Function, HoleStep, Id, Name, Operand,
    Origin, Ownership, Position, Reuse, Stmt, TypeId, Unpack, Var,
};
use rustc_hash::FxHashMap;

/// A function whose headings have been read, its own and its blocks', so that calls and jumps can look ahead.
pub(super) struct Outline<'a> {
    id: FuncId,
    vars: FxHashMap<&'a str, Var>,
    blocks: FxHashMap<&'a str, BlockId>,
    /// Of each block: its heading, its statements and its exit.
    lines: Vec<Vec<Cursor<'a>>>,
}

pub(super) struct BodyReader<'r, 'a> {
    outer: &'r mut Reader<'a>,
    outline: Outline<'a>,
    /// The constants of this line. Until they have their types, an operand's `ConstId` is an index into this.
    literals: Vec<Literal<'a>>,
}

impl<'r, 'a> BodyReader<'r, 'a> {
    /// `lines` start after the function's name.
    pub fn begin(outer: &'r mut Reader<'a>, id: FuncId, lines: Vec<Cursor<'a>>) -> Read<Outline<'a>> {
        let outline = Outline { id, vars: FxHashMap::default(), blocks: FxHashMap::default(), lines: Vec::new() };
        let mut reader = Self { outer, outline, literals: Vec::new() };
        reader.heading(lines[0])?;
        for &line in &lines[1..] {
            if is_block_heading(line) {
                reader.block_heading(line)?;
            } else {
                reader.outline.lines.last_mut().expect("the heading begins a block").push(line);
            }
        }
        Ok(reader.outline)
    }

    pub fn finish(outer: &'r mut Reader<'a>, mut outline: Outline<'a>) -> Read<()> {
        let blocks = std::mem::take(&mut outline.lines);
        let mut reader = Self { outer, outline, literals: Vec::new() };
        for (id, lines) in reader.body().blocks.ids().zip(blocks) {
            let [_, ref stmts @ .., exit] = lines[..] else { return lines[0].fail("this block has no exit") };
            let stmts = stmts.iter().map(|&line| reader.stmt(line)).collect::<Read<_>>()?;
            let (exit, exit_at) = reader.exit(exit)?;
            let block = &mut reader.body().blocks[id];
            (block.stmts, block.exit, block.exit_at) = (stmts, exit, exit_at);
        }
        Ok(())
    }

    fn body(&mut self) -> &mut Function {
        &mut self.outer.program.functions[self.outline.id]
    }

    fn implied(&self) -> Implied<'_> {
        Implied { program: &self.outer.program, function: &self.outer.program.functions[self.outline.id] }
    }

    fn type_of(&self, operand: Operand) -> TypeId {
        self.outer.program.type_of(self.implied().function, operand)
    }

    fn heading(&mut self, mut line: Cursor<'a>) -> Read<()> {
        self.open_block(&mut line)?;
        line.expect("->")?;
        self.body().results = line.list("()", |line| self.outer.ty(line))?;
        self.body().origin = if line.keyword("lambda") {
            Origin::Lambda
        } else if line.keyword("library") {
            Origin::Library
        } else if line.keyword("builtin") {
            Origin::Builtin(self.outer.builtin(&mut line)?)
        } else {
            Origin::User { promised: line.keyword("promised") }
        };
        self.body().at = self.end_of(line)?;
        Ok(())
    }

    fn block_heading(&mut self, mut line: Cursor<'a>) -> Read<()> {
        let (label, block) = (line.word()?, self.open_block(&mut line)?);
        if self.outline.blocks.insert(label, block).is_some() {
            return line.fail(format!("`{label}` is defined twice"));
        }
        line.expect(":")?;
        line.finish()
    }

    fn open_block(&mut self, line: &mut Cursor<'a>) -> Read<BlockId> {
        let params = if line.sees("(") { line.list("()", |line| self.param(line))? } else { Vec::new() };
        self.outline.lines.push(vec![*line]);
        Ok(self.body().blocks.push(Block { params, ..Block::default() }))
    }

    fn param(&mut self, line: &mut Cursor<'a>) -> Read<Var> {
        let ownership = if line.keyword("borrow") { Ownership::Borrowed } else { Ownership::Owned };
        let variable = line.variable()?;
        line.expect(":")?;
        let ty = self.outer.ty(line)?;
        let var = self.define(variable, ty, line)?;
        self.body().vars[var].ownership = ownership;
        Ok(var)
    }

    fn define(&mut self, (spelling, name): (&'a str, Option<Name>), ty: TypeId, line: &Cursor) -> Read<Var> {
        let var = self.body().new_var(ty, name);
        match self.outline.vars.insert(spelling, var) {
            Some(_) => line.fail(format!("`{spelling}` is assigned twice")),
            None => Ok(var),
        }
    }

    /// The position of a line that has no more to it than that.
    fn end_of(&mut self, mut line: Cursor) -> Read<Position> {
        let written = line.position()?;
        line.finish()?;
        Ok(written.unwrap_or_else(|| self.unwritten_position(&line)))
    }

    fn unwritten_position(&mut self, line: &Cursor) -> Position {
        match self.body().origin {
            Origin::User { .. } | Origin::Lambda => Position { file: 0, line: line.line, column: 1, ..Position::NONE },
            Origin::Builtin(_) | Origin::Library => Position::NONE,
        }
    }

    fn var(&self, line: &mut Cursor<'a>) -> Read<Var> {
        let (spelling, _) = line.variable()?;
        line.known(self.outline.vars.get(spelling).copied(), "variable above that is", spelling)
    }

    fn block(&self, line: &mut Cursor<'a>) -> Read<BlockId> {
        let label = line.word()?;
        line.known(self.outline.blocks.get(label).copied(), "block", label)
    }

    fn defer(&mut self, literal: Literal<'a>) -> Operand {
        self.literals.push(literal);
        ConstId::from_index(self.literals.len() - 1).into()
    }

    fn operand(&mut self, line: &mut Cursor<'a>) -> Read<Operand> {
        if line.sees_variable() {
            return Ok(self.var(line)?.into());
        }
        let literal = self.outer.literal(line)?;
        Ok(self.defer(literal))
    }

    fn operands(&mut self, brackets: &str, line: &mut Cursor<'a>) -> Read<Vec<Operand>> {
        line.list(brackets, |line| self.operand(line))
    }

    /// An operand whose type the rest of the line depends on, and that type.
    fn subject(&mut self, line: &mut Cursor<'a>) -> Read<(Operand, TypeId)> {
        let operand = self.operand(line)?;
        let typed = match operand {
            Operand::Const(index) => self.outer.constant(&self.literals[index.index()], None, line)?.into(),
            var => var,
        };
        Ok((operand, self.type_of(typed)))
    }

    /// Gives each constant of the line its type, now that the rest is known.
    fn settle(&mut self, guesses: Guesses, line: &Cursor, walk: impl FnOnce(&mut dyn FnMut(&mut Operand))) -> Read<()> {
        let (literals, mut guesses, mut outcome) = (std::mem::take(&mut self.literals), guesses.into_iter(), Ok(()));
        walk(&mut |operand| {
            if let (guess, Operand::Const(id)) = (guesses.next().flatten(), operand) {
                match self.outer.constant(&literals[id.index()], guess, line) {
                    Ok(constant) => *id = constant,
                    Err(error) => outcome = Err(error),
                }
            }
        });
        outcome
    }

    fn stmt(&mut self, mut line: Cursor<'a>) -> Read<Stmt> {
        let mut written = Vec::new();
        if line.sees_variable() {
            written =
                line.several(|line| Ok((line.variable()?, line.eat(":").then(|| self.outer.ty(line)).transpose()?)))?;
            line.expect("=")?;
        }
        let result = written.first().and_then(|&(_, ty)| ty);
        let mut expr = self.expr(&mut line, result)?;
        self.settle(self.implied().operands(&expr, result), &line, |visit| expr.each_operand_mut(visit))?;
        let define = |(index, (variable, ty)): (usize, ((&'a str, _), Option<TypeId>))| match ty
            .or_else(|| self.implied().result(&expr, index))
        {
            Some(ty) => self.define(variable, ty, &line),
            None => line.fail(format!("`{0}` needs its type, as in `{0}: Str`", variable.0)),
        };
        let outs = written.into_iter().enumerate().map(define).collect::<Read<_>>()?;
        Ok(Stmt { outs, expr, at: self.end_of(line)? })
    }

    fn expr(&mut self, line: &mut Cursor<'a>, result: Option<TypeId>) -> Read<Expr> {
        Ok(if line.sees_variable() || line.sees("<") {
            self.project(line)?
        } else if line.sees("[") {
            Expr::List(self.operands("[]", line)?)
        } else if line.keyword("frame") {
            Expr::FrameList(self.operands("[]", line)?)
        } else if line.keyword("variant") {
            Expr::VariantOf(self.operand(line)?)
        } else if line.keyword("closure") {
            Expr::Closure { function: self.outer.function(line)?, captures: self.operands("()", line)? }
        } else if line.keyword("call") {
            Expr::Call { callee: self.callee(line)?, args: self.operands("()", line)? }
        } else if line.keyword("hosted") {
            Expr::Hosted { symbol: line.name()?, args: self.operands("()", line)? }
        } else if line.keyword("global") {
            let label = line.name()?;
            Expr::Global(line.known(self.outer.globals.get(&label).copied(), "global", &label)?)
        } else if line.keyword("retain") {
            Expr::Retain(self.var(line)?)
        } else if line.keyword("release") {
            Expr::Release(self.var(line)?)
        } else if line.keyword("hole") {
            Expr::Hole(self.hole_step(line)?)
        } else if line.keyword("unpack") {
            Expr::Unpack(self.unpack(line)?)
        } else if line.next_word().contains('.') {
            Expr::Builtin(self.builtin(line)?)
        } else if let Some(ty) = result {
            self.construct(line, ty)?
        } else {
            return line.expected("a statement, or the type of the data that is built,");
        })
    }

    fn project(&mut self, line: &mut Cursor<'a>) -> Read<Expr> {
        let (of, ty) = self.subject(line)?;
        line.expect(".")?;
        let path = line.word()?;
        let (tag, name) = path.split_once('.').unwrap_or(("", path));
        let variant = self.outer.variant(ty, tag, line)?;
        let named =
            self.outer.program.types.fields(ty, variant).iter().position(|field| field.name.as_deref() == Some(name));
        let field = line.known(named.map(|index| index as u32).or(name.parse().ok()), "field", name)?;
        Ok(Expr::Project { of, variant, field })
    }

    fn construct(&mut self, line: &mut Cursor<'a>, ty: TypeId) -> Read<Expr> {
        let tag = if line.sees("(") { "" } else { line.word()? };
        let (variant, fields, mut reuse) = (self.outer.variant(ty, tag, line)?, self.operands("()", line)?, None);
        if line.keyword("in") {
            let token = self.var(line)?;
            let unchanged = if line.keyword("unchanged") { line.list("()", Cursor::number)? } else { Vec::new() };
            reuse = Some(Reuse { token, unchanged });
        }
        let lender = line.keyword("borrowing").then(|| line.number()).transpose()?;
        Ok(Expr::Construct { variant, fields, reuse, lender })
    }

    fn hole_step(&mut self, line: &mut Cursor<'a>) -> Read<HoleStep> {
        Ok(if line.keyword("start") {
            HoleStep::Start
        } else if line.keyword("finish") {
            HoleStep::Finish(self.operand(line)?)
        } else if line.keyword("blank") {
            HoleStep::Blank
        } else if line.keyword("open") {
            let Expr::Project { of, variant, field } = self.project(line)? else { unreachable!("a field was read") };
            HoleStep::Open { of, variant, field }
        } else {
            line.expect("fill")?;
            let hole = self.operand(line)?;
            line.expect("with")?;
            HoleStep::Fill { hole, value: self.operand(line)? }
        })
    }

    fn unpack(&mut self, line: &mut Cursor<'a>) -> Read<Unpack> {
        let of = self.var(line)?;
        let tag = if line.keyword("as") { line.word()? } else { "" };
        let variant = self.outer.variant(self.type_of(of.into()), tag, line)?;
        line.expect("keeping")?;
        let kept = line.list("()", |line| {
            let field = line.number()?;
            line.expect(":")?;
            Ok((field, self.var(line)?))
        })?;
        Ok(Unpack { of, variant, kept, proved_unique: line.keyword("in-place") })
    }

    fn callee(&mut self, line: &mut Cursor<'a>) -> Read<Callee> {
        let is_closure = line.sees_variable() || line.sees("<");
        Ok(if is_closure { Callee::Closure(self.operand(line)?) } else { Callee::Function(self.outer.function(line)?) })
    }

    fn builtin(&mut self, line: &mut Cursor<'a>) -> Read<BuiltinCall> {
        let symbol = self.outer.builtin(line)?;
        if symbol.row().primitive().is_none() {
            return line.fail(format!("`{symbol}` is written in Roc: define it as a function, and `call` that"));
        }
        let (args, mut callback) = (self.operands("()", line)?, None);
        if line.keyword("with") {
            callback = Some(Callback { function: self.outer.function(line)?, captures: self.operands("()", line)? });
        }
        let here = Literal::site(self.unwritten_position(line));
        let site = if line.keyword("at") { self.operand(line)? } else { self.defer(here) };
        Ok(BuiltinCall { symbol, args, callback, site, proved_unique: line.keyword("in-place") })
    }

    fn exit(&mut self, mut line: Cursor<'a>) -> Read<(Exit, Position)> {
        let line = &mut line;
        let mut exit = if line.keyword("return") {
            Exit::Return(if line.keyword("nothing") { Vec::new() } else { line.several(|line| self.operand(line))? })
        } else if line.keyword("jump") {
            Exit::Jump(self.block(line)?, self.operands("()", line)?)
        } else if line.keyword("switch") {
            self.switch(line)?
        } else if line.keyword("tail") {
            line.expect("call")?;
            Exit::TailCall { callee: self.callee(line)?, args: self.operands("()", line)? }
        } else if line.keyword("crash") {
            Exit::Crash { message: self.operand(line)?, site: self.operand(line)? }
        } else if line.keyword("unreachable") {
            Exit::Unreachable
        } else {
            return line.expected("the block's exit");
        };
        self.settle(self.implied().exit_operands(&exit), line, |visit| exit.each_operand_mut(visit))?;
        Ok((exit, self.end_of(*line)?))
    }

    fn switch(&mut self, line: &mut Cursor<'a>) -> Read<Exit> {
        let ((on, ty), mut cases, mut default) = (self.subject(line)?, Vec::new(), None);
        line.expect(":")?;
        while !line.is_done() && !line.sees("@") {
            let value = line.name()?;
            line.expect("->")?;
            let (target, types) = (self.block(line)?, &self.outer.program.types);
            match (&*value, types.data(ty)) {
                ("_", _) => default = Some(target),
                (tag, Some(_)) => cases.push((self.outer.variant(ty, tag, line)?.into(), target)),
                (text, None) => cases.push((line.known(scalar_bits(&types[ty], text), &types.show(ty), text)?, target)),
            }
            line.eat(",");
        }
        Ok(Exit::Switch { on, cases, default })
    }
}

/// `return` aside, no statement or exit has a bracket or a colon directly after its first word.
fn is_block_heading(mut line: Cursor) -> bool {
    !line.keyword("return") && line.word().is_ok() && (line.sees("(") || line.sees(":"))
}
