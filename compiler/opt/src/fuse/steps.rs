//! The small functions that fused code is made of. A *step* is a closure from a state and an element to the next state.

use super::Stage;
use super::feed::{EarlyExit, Shape};
use crate::optimiser::Optimiser;
use roc_ir::{BlockId, Builder, Callee, Exit, FuncId, Function, Operand, Origin, Position, Type, TypeId, Types};
use roc_registry::{Direction, Role, Stop, Symbol};

/// Adds a function, whose body `write` makes of its parameters. That gives the result, at the end of the last path.
fn define(
    optimiser: &mut Optimiser,
    params: &[TypeId],
    result: TypeId,
    write: impl FnOnce(&mut Optimiser, &mut Builder, &[Operand]) -> Operand,
) -> FuncId {
    let mut builder = Builder::new("fold".into(), Origin::Library, Position::NONE, vec![result]);
    let params: Vec<Operand> = params.iter().map(|&ty| builder.param(Function::ENTRY, ty, None).into()).collect();
    let value = write(optimiser, &mut builder, &params);
    builder.exit(Exit::Return(vec![value]));
    optimiser.add_helper(builder.function)
}

/// Returns a value from one block, and goes on in another.
fn give_from(builder: &mut Builder, block: BlockId, value: Operand, rest: BlockId) {
    builder.current = block;
    builder.exit(Exit::Return(vec![value]));
    builder.current = rest;
}

fn return_unless(builder: &mut Builder, condition: Operand, value: Operand) {
    let (yes, no) = builder.branch(condition);
    give_from(builder, no, value, yes);
}

/// Ends the current block with a test of a union. Returns the blocks for this variant and for the others.
fn branch_on(builder: &mut Builder, union: Operand, variant: u32) -> (BlockId, BlockId) {
    let (yes, no) = (builder.new_block(), builder.new_block());
    builder.exit(Exit::Switch { on: union, cases: vec![(variant.into(), yes)], default: Some(no) });
    (yes, no)
}

pub(super) fn step_type(optimiser: &mut Optimiser, state: TypeId, element: TypeId) -> TypeId {
    let types = &mut optimiser.program.types;
    let ty = types.intern(Type::Function { params: vec![state, element], result: state });
    types.lay_out();
    ty
}

/// The shape whose state is paired with an index.
pub(super) fn with_index(optimiser: &mut Optimiser, shape: Shape) -> Shape {
    let types = &mut optimiser.program.types;
    let state = types.tuple(&[shape.state, Types::U64]);
    types.lay_out();
    Shape { state, early_exit: shape.early_exit.map(|exit| EarlyExit { depth: exit.depth + 1, ..exit }) }
}

/// The variant of a step's answer that asks for more, if the fold can stop.
pub(super) fn going_on(types: &Types, answer: TypeId, stop: Stop) -> Option<u32> {
    let tag = match stop {
        Stop::Never => return None,
        Stop::AtBreak => "Continue",
        Stop::AtErr => "Ok",
    };
    let variants = &types.data(answer).expect("a fold that can stop has a union for that").variants;
    Some(variants.iter().position(|variant| &*variant.name == tag).expect("the fold's type has this tag") as u32)
}

/// Returns the state if it says that the fold is over, and the shape lets a loop end there.
pub(super) fn return_if_over(types: &Types, builder: &mut Builder, shape: Shape, state: Operand) {
    let Some(EarlyExit { going_on, depth }) = shape.early_exit else { return };
    let (answer, _) = (0..depth).fold((state, shape.state), |(pair, ty), _| {
        let first = types.fields(ty, 0)[0].ty;
        (builder.project(first, pair, 0, 0), first)
    });
    let (more, over) = branch_on(builder, answer, going_on);
    give_from(builder, over, state, more);
}

/// `|step, list, done, state|`: the loop over a list that exists.
pub(super) fn list_loop(optimiser: &mut Optimiser, list: TypeId, direction: Direction, shape: Shape) -> FuncId {
    let element = optimiser.program.types.element(list).expect("a fold takes a list");
    let params = [step_type(optimiser, shape.state, element), list, Types::U64, shape.state];
    define(optimiser, &params, shape.state, |optimiser, builder, params| {
        let &[step, list, done, state] = params else { unreachable!("it has four parameters") };
        return_if_over(&optimiser.program.types, builder, shape, state);
        let len = optimiser.op(builder, Types::U64, Symbol::LIST_LEN, &[list]);
        let has_more = optimiser.op(builder, Types::BOOL, Symbol::NUM_IS_LT, &[done, len]);
        return_unless(builder, has_more, state);
        let next = successor(optimiser, builder, done);
        let index = match direction {
            Direction::Forwards => done,
            Direction::Backwards => optimiser.op(builder, Types::U64, Symbol::NUM_SUB_WRAP, &[len, next]),
        };
        let element = optimiser.op(builder, element, Symbol::LIST_GET_UNSAFE, &[list, index]);
        let state = builder.call(&[shape.state], Callee::Closure(step), vec![state, element])[0];
        let itself = Callee::Function(optimiser.program.functions.next_id());
        builder.call(&[shape.state], itself, vec![step, list, next, state])[0]
    })
}

fn successor(optimiser: &mut Optimiser, builder: &mut Builder, count: Operand) -> Operand {
    let one = optimiser.program.constants.u64(1);
    optimiser.op(builder, Types::U64, Symbol::NUM_ADD_WRAP, &[count, one])
}

/// The step that takes an element through a stage. It captures what the stage's function does, and then the next step.
pub(super) fn staged(optimiser: &mut Optimiser, stage: &Stage, captures: &[TypeId], state: TypeId) -> FuncId {
    let Type::Function { params: next_params, .. } = optimiser.program.types[captures[captures.len() - 1]].clone()
    else {
        panic!("a step is a function");
    };
    let (inner_state, output) = (next_params[0], next_params[1]);
    define(optimiser, &[captures, &[state, stage.input]].concat(), state, |optimiser, builder, params| {
        let &[ref captures @ .., next, before, element] = params else { unreachable!("a step has these parameters") };
        let apply = |builder: &mut Builder, result, args: &[Operand]| {
            builder.call(&[result], Callee::Function(stage.callback.function), [captures, args].concat())[0]
        };
        let go_on = |builder: &mut Builder, before, element| {
            builder.call(&[inner_state], Callee::Closure(next), vec![before, element])[0]
        };
        match stage.role {
            Role::Map { with_index: false } => {
                let mapped = apply(builder, output, &[element]);
                go_on(builder, before, mapped)
            }
            Role::Map { with_index: true } => {
                let (inner, index) =
                    (builder.project(inner_state, before, 0, 0), builder.project(Types::U64, before, 0, 1));
                let mapped = apply(builder, output, &[element, index]);
                let after = vec![go_on(builder, inner, mapped), successor(optimiser, builder, index)];
                builder.construct(state, 0, after)
            }
            _ => {
                let passes = apply(builder, Types::BOOL, &[element]);
                return_unless(builder, passes, before);
                go_on(builder, before, element)
            }
        }
    })
}

/// The step that has another's answer for its state, and calls that step, its capture, for as long as it asks for more.
pub(super) fn while_going_on(
    optimiser: &mut Optimiser,
    step: TypeId,
    answer: TypeId,
    going_on: u32,
    element: TypeId,
) -> FuncId {
    define(optimiser, &[step, answer, element], answer, |optimiser, builder, params| {
        let types = &optimiser.program.types;
        return_if_over(
            types,
            builder,
            Shape { state: answer, early_exit: Some(EarlyExit { going_on, depth: 0 }) },
            params[1],
        );
        let state = builder.project(types.fields(answer, going_on)[0].ty, params[1], going_on, 0);
        builder.call(&[answer], Callee::Closure(params[0]), vec![state, params[2]])[0]
    })
}

pub(super) fn counting(optimiser: &mut Optimiser, element: TypeId) -> FuncId {
    define(optimiser, &[Types::U64, element], Types::U64, |optimiser, builder, params| {
        successor(optimiser, builder, params[0])
    })
}

pub(super) fn appending(optimiser: &mut Optimiser, list: TypeId) -> FuncId {
    let element = optimiser.program.types.element(list).expect("a filter makes a list");
    define(optimiser, &[list, element], list, |optimiser, builder, params| {
        optimiser.op(builder, list, Symbol::LIST_APPEND, params)
    })
}

/// The function from a fold's last state to its result.
pub(super) fn finishing(optimiser: &mut Optimiser, state: TypeId, stop: Stop) -> FuncId {
    if stop != Stop::AtBreak {
        return define(optimiser, &[state], state, |_, _, params| params[0]);
    }
    let result = optimiser.program.types.fields(state, 0)[0].ty;
    define(optimiser, &[state], result, |_, builder, params| {
        let (first, second) = branch_on(builder, params[0], 0);
        builder.current = first;
        let payload = builder.project(result, params[0], 0, 0);
        give_from(builder, first, payload, second);
        builder.project(result, params[0], 1, 0)
    })
}
