//! Closures. One is a cell `{count, code, free, captures}`, and its code consumes it and all the arguments.

use super::calls::Target;
use super::{Body, Value, concatenate};
use crate::code::{Kind, Region, Scalar, address_of, function_type};
use crate::convention::Convention;
use crate::target::WORD;
use crate::unit::{Closure, Routine, Static};
use roc_ir::{FuncId, Ownership, Type, TypeId, VarInfo};

const CLOSURE: roc_layout::ClosureLayout = WORD.closure();

/// The type and offset of each capture, and the size of the cell.
struct Captures {
    placed: Vec<(TypeId, u32)>,
    size: u32,
}

impl Body<'_> {
    fn params_of(&self, function: FuncId) -> impl Iterator<Item = &VarInfo> {
        let function = &self.unit.program.functions[function];
        function.params().iter().map(|&param| &function.vars[param])
    }

    fn closure_layout(&self, closure: Closure) -> Captures {
        let types = || self.params_of(closure.function).take(closure.captures).map(|param| param.ty);
        let (offsets, size) = WORD.captures(types().map(|ty| self.types.layout(ty)));
        Captures { placed: types().zip(offsets).collect(), size }
    }

    /// What a closure's cell holds behind its count, at which offsets, and its size.
    fn closure_contents(&self, function: FuncId, captures: &[Value]) -> (Vec<(u32, Scalar)>, u32) {
        let closure = Closure { function, captures: captures.len() };
        let layout = self.closure_layout(closure);
        let address = |routine| address_of(self.unit.routine(routine));
        let free = if captures.is_empty() { self.null() } else { address(Routine::FreeClosure(closure)) };
        let mut contents = vec![(CLOSURE.code, address(Routine::EnterClosure(closure))), (CLOSURE.free, free)];
        for (capture, (ty, offset)) in captures.iter().zip(layout.placed) {
            assert_eq!(capture.ty, ty, "captures are split as their function's parameters are");
            contents.extend(self.placed(offset, capture));
        }
        (contents, layout.size)
    }

    pub(super) fn make_closure(&self, function: FuncId, captures: &[Value]) -> Scalar {
        if captures.is_empty() {
            let key = Static::BareClosure(Closure { function, captures: 0 });
            return self.unit.memoized(key, || [self.static_closure(function, &[])][..].into())[0];
        }
        let (contents, size) = self.closure_contents(function, captures);
        let cell = self.allocate(size);
        contents
            .into_iter()
            .for_each(|(offset, scalar)| self.store(self.offset(cell, offset), scalar, Region::CellField));
        cell
    }

    pub(super) fn static_closure(&self, function: FuncId, captures: &[Value]) -> Scalar {
        let (contents, size) = self.closure_contents(function, captures);
        self.static_cell(contents, size)
    }

    /// The code of a closure, which takes the closure as its first argument.
    pub(super) fn closure_target(&self, closure: &Value) -> Target {
        let Type::Function { params, result } = &self.types[closure.ty] else {
            unreachable!("only a closure is called")
        };
        let flat = &self.unit.flat;
        Target {
            signature: self.unit.signatures.closure(&flat.kinds(params.iter().copied()), flat.kinds([*result])),
            code: self.load(Kind::Pointer, self.offset(closure.scalar(), CLOSURE.code), Region::CellField),
        }
    }

    pub(super) fn release_closure(&self, cell: Scalar, depth: Scalar) {
        self.decrement(self.closure_count(cell), || {
            let free = self.load(Kind::Pointer, self.offset(cell, CLOSURE.free), Region::CellField);
            let ty = function_type(self.llvm, &[Kind::Pointer, Kind::WORD], &[]);
            self.call_site(ty, Convention::C as u32, free, &[cell, depth]);
        });
    }

    fn load_captures(&self, cell: Scalar, layout: &Captures) -> Vec<Value> {
        let load = |&(ty, offset)| self.load_value(ty, self.offset(cell, offset), Region::CellField);
        layout.placed.iter().map(load).collect()
    }

    pub fn define_free_closure(&self, closure: Closure) {
        let ([cell, _], layout) = (self.fixed_params(), self.closure_layout(closure));
        let depth = self.postpone_if_deep();
        let captures = self.load_captures(cell, &layout);
        self.deallocate(cell, layout.size);
        captures.iter().for_each(|capture| self.release_at(capture, depth));
        self.finish(&[]);
    }

    /// If the function only borrows what is captured, the cell outlives the call. Else the captures move out of it.
    pub fn define_enter_closure(&self, closure: Closure) {
        let (function, params, layout) = (closure.function, self.params(), self.closure_layout(closure));
        let cell = params[0];
        let captures = self.load_captures(cell, &layout);
        let args = self.deal(self.params_of(function).skip(closure.captures).map(|param| param.ty), &params[1..]);
        let any_held = |first: usize, mode| {
            self.params_of(function).take(first).any(|param| param.ownership == mode && self.types.is_counted(param.ty))
        };
        let keeps_cell =
            any_held(closure.captures, Ownership::Borrowed) && !any_held(closure.captures, Ownership::Owned);
        let count = self.closure_count(cell);
        let release = || self.decrement(count, || _ = self.run(Routine::FreeClosure(closure), &[cell, self.word(0)]));
        if !keeps_cell && !captures.is_empty() {
            self.take_from_cell((count, &release), layout.size, &captures);
        }
        if !any_held(usize::MAX, Ownership::Borrowed) {
            let reuse_frame = self.unit.signatures.calling(function).is_closure_on_cycle;
            return self.tail_call(
                &self.target(Routine::Function(function)),
                &concatenate(captures.iter().chain(&args)),
                reuse_frame,
            );
        }
        let captures =
            captures.into_iter().map(|value| if keeps_cell { self.borrowed(value) } else { self.owned(value) });
        let args: Vec<_> = captures.chain(args.into_iter().map(|value| self.owned(value))).collect();
        let results = self.call_adapted(function, &args);
        if keeps_cell {
            release();
        }
        self.give(&results);
    }
}
