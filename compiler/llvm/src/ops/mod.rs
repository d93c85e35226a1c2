//! Calls of builtins. An op goes to its emitter; a runtime function is a C call.
//!
//! An emitter sees its operands as the typed handles of [`roc_registry::handle`], and its Rust signature must be its
//! row's uniqueness signature. The methods of [`Op`] that take and give handles keep to their meaning: what consumes
//! an [`Own`] takes it by value, and only what allocates or unshares gives a `Unique`. So the row binds the body too.

mod buffers;
mod emitters;
mod number;
mod resizing;
mod strings;

use crate::body::{Argument, Body, Update, Value};
use crate::code::{Kind, Odds, Scalar, Scalars};
use crate::unit::Message;
use roc_ir::{FuncId, Type, TypeId, Types};
use roc_registry::handle::{self, Borrow, Handle, Handles, Own, Shared, Slot, View};
use roc_registry::{Mode, Symbol, UniqType};
use std::cell::RefCell;
use std::ops::Deref;

/// The function that an op calls, and the first arguments of each call.
pub struct Callback {
    pub function: FuncId,
    pub captures: Vec<Value>,
}

/// One call of an op, while its code is written.
pub struct Op<'b> {
    body: &'b Body<'b>,
    /// What the handles stand for.
    slots: RefCell<Vec<Argument>>,
    callback: Option<Callback>,
    update: Update,
    /// The type of the op's result.
    result: TypeId,
}

impl<'b> Deref for Op<'b> {
    type Target = Body<'b>;

    fn deref(&self) -> &Body<'b> {
        self.body
    }
}

pub fn emit(
    body: &Body<'_>,
    symbol: Symbol,
    mut args: Vec<Value>,
    callback: Option<Callback>,
    update: Update,
    result: TypeId,
) -> Value {
    let row = symbol.row().primitive().expect("a builtin call is of an op or a runtime function");
    let Some(low_level) = symbol.row().op() else {
        row.updated_param().inspect(|&index| body.audit_update(&args[index], update));
        args.extend(row.takes_site().then(|| Value::new(Types::SITE, &[update.site])));
        return body.call_foreign(runtime_function(symbol), &args, result);
    };
    if let Some(index) = row.params.iter().position(|param| matches!(param.ty, UniqType::Function(..))) {
        args.insert(index, Value::new(Types::UNIT, &[]));
    }
    let args = args
        .into_iter()
        .zip(row.params)
        .map(|(value, param)| Argument { value, owned: body.bool(param.mode != Mode::Borrow) });
    let mut op = Op { body, slots: RefCell::new(args.collect()), callback, update, result };
    let slots: Vec<_> = (0..row.params.len() as u32).map(Slot).collect();
    let results = roc_registry::dispatch_op!(emitters, low_level, &mut op, &slots);
    let results: Vec<_> = results.into_iter().map(|slot| op.argument(slot).value).collect();
    match &results[..] {
        [only] => only.clone(),
        parts => body.construct(result, 0, parts),
    }
}

fn runtime_function(symbol: Symbol) -> &'static str {
    symbol.row().runtime_function().expect("the row is of a runtime function")
}

/// The type of a counted value, which can be spoken of without its attributes.
pub trait Counted {
    /// The same type, with no claim to be unique at any depth.
    type Shared;
}

impl<Attr> Counted for handle::A<Attr> {
    type Shared = handle::A<Shared>;
}

impl Op<'_> {
    fn argument(&self, slot: Slot) -> Argument {
        self.slots.borrow()[slot.0 as usize].clone()
    }

    /// Asserts what a value is. Only the methods of `Op` may do that for a counted one.
    fn wrap<H: Handle>(&self, argument: Argument) -> H {
        let mut slots = self.slots.borrow_mut();
        slots.push(argument);
        H::from_slot(Slot(slots.len() as u32 - 1))
    }

    fn own<T>(&self, value: impl Into<Value>) -> Own<T> {
        self.wrap(self.owned(value.into()))
    }

    fn value(&self, handle: &impl Handle) -> Value {
        self.argument(handle.slot()).value
    }

    /// The value, with a count of its own. An element of a list that may be shared gets it only here.
    fn consume<T>(&self, owned: Own<T>) -> Value {
        let Argument { value, owned } = self.argument(owned.slot());
        if self.types.is_counted(value.ty) {
            self.when(self.not(owned), Odds::Even, || self.retain(&value));
        }
        value
    }

    /// The scalar of a number or a `Bool`.
    pub fn get(&self, handle: impl Handle + Copy) -> Scalar {
        self.value(&handle).scalar()
    }

    /// A number or a `Bool` that is the op's result, or a part of it.
    pub fn put<H: Handle + Copy>(&self, scalar: Scalar) -> H {
        self.wrap(self.owned(Value::new(self.result, &[scalar])))
    }

    /// An index to give to a callback, or to be a part of the op's result.
    pub fn put_index(&self, index: Scalar) -> handle::U64 {
        self.wrap(self.owned(Value::new(Types::U64, &[index])))
    }

    pub fn lend<T: Counted>(&self, owned: &Own<T>) -> Borrow<T::Shared> {
        self.wrap(self.borrowed(self.value(owned)))
    }

    /// One more reference.
    pub fn share<T>(&self, borrowed: Borrow<T>) -> Own<T> {
        self.wrap(self.borrowed(self.value(&borrowed)))
    }

    pub fn discard<T>(&self, owned: Own<T>) {
        let Argument { value, owned } = self.argument(owned.slot());
        if self.types.is_counted(value.ty) {
            self.when(owned, Odds::Even, || self.release(&value));
        }
    }

    /// Hands an owned value to one arm or the other.
    pub fn fork<T>(
        &self,
        owned: Own<T>,
        condition: Scalar,
        odds: Odds,
        yes: impl FnOnce(Own<T>),
        no: impl FnOnce(Own<T>),
    ) {
        let again = || Own::from_slot(owned.slot());
        self.either(condition, odds, || yes(again()), || no(again()));
    }

    /// Threads an owned state through `step`, for each index below `count`.
    pub fn fold_owned<T>(&self, count: Scalar, state: Own<T>, step: impl FnOnce(Scalar, Own<T>) -> Own<T>) -> Own<T> {
        let Value { ty, scalars } = self.consume(state);
        let step = |index, state: &[Scalar]| self.consume(step(index, self.own(Value::new(ty, state)))).scalars;
        self.own(Value { ty, scalars: self.fold(count, &scalars, step) })
    }

    /// Calls the op's callback, whose result has the type `result`.
    pub fn call_back<P: Handles, R: Handle>(&self, _: handle::Callback<P, R>, args: P, result: TypeId) -> R {
        let callback = self.callback.as_ref().expect("the optimiser makes every callback a direct one");
        let captures = callback.captures.iter().map(|capture| self.borrowed(capture.clone()));
        let args: Vec<_> = captures.chain(args.slots().into_iter().map(|slot| self.argument(slot))).collect();
        self.wrap(self.owned(Value { ty: result, scalars: self.call_adapted(callback.function, &args) }))
    }

    pub fn new_box<T>(&self, content: Own<T>) -> Own<handle::Boxed<T, handle::Unique>> {
        self.own(self.construct(self.result, 0, &[self.consume(content)]))
    }

    pub fn box_content<T>(&self, boxed: Borrow<handle::Boxed<T>>) -> View<T> {
        self.wrap(self.borrowed(self.project(&self.value(&boxed), 0, 0)))
    }

    /// Calls a runtime row on numbers.
    pub fn call_runtime(&self, symbol: Symbol, args: &[Scalar], results: &[Kind]) -> Scalars {
        let takes_site = symbol.row().primitive().is_some_and(|row| row.takes_site());
        let args = [args, takes_site.then_some(self.update.site).as_slice()].concat();
        self.call_on_numbers(runtime_function(symbol), &args, results)
    }

    /// The new text that a runtime row makes of a number.
    pub fn print(&self, symbol: Symbol, number: Scalar) -> Own<handle::Str<handle::Unique>> {
        debug_assert_eq!(self.types[self.result], Type::Str);
        self.own(Value::new(self.result, &self.call_runtime(symbol, &[number], &self.unit.flat.kinds([self.result]))))
    }

    /// Whether two ranges of that many bytes agree. LLVM compares a small, constant number of them inline.
    pub fn same_bytes(&self, first: Scalar, second: Scalar, count: Scalar) -> Scalar {
        self.is(self.call_c("memcmp", &[first, second, count], &[Kind::Int(32)])[0], 0)
    }

    pub fn crash_if(&self, condition: Scalar, message: &'static str) {
        self.fail_if(condition, Message { text: message, subject: "" }, self.update.site);
    }
}
