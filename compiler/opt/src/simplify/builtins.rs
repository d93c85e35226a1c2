//! Calls of primitives: folding those whose rows give the answer, making callbacks direct, and sharing reads.

use super::Simplifier;
use roc_ir::{BuiltinCall, Callback, Expr, Operand, Position, Type, TypeId};
use roc_registry::{Failure, Role, Symbol, UniqType};

impl Simplifier<'_, '_> {
    pub(super) fn builtin(&mut self, ty: TypeId, mut call: BuiltinCall) -> Operand {
        if let Some(known) = self.known_answer(&call) {
            return self.optimiser.program.constants.bool(known);
        } else if let Some(pair) = self.take_of_uncounted(ty, &call) {
            return pair;
        }
        self.make_callback_direct(&mut call);
        let is_read = call.updated().is_none() && call.callback.is_none();
        if is_read && call.primitive().failure != Failure::Crashes {
            call.site = self.optimiser.program.constants.site(Position::NONE);
        }
        if !is_read || self.optimiser.program.types.is_counted(ty) {
            return self.fresh(ty, Expr::Builtin(call));
        }
        // `List.last` subtracts one with no test. If the user's subtraction returns, it gives the same index.
        let same = match call.symbol.role() {
            Some(Role::Checked { wrapping }) => {
                self.earlier(&Expr::Builtin(BuiltinCall { symbol: wrapping, ..call.clone() }))
            }
            _ => None,
        };
        let value = self.shared(ty, Expr::Builtin(call));
        same.unwrap_or(value)
    }

    fn known_answer(&self, call: &BuiltinCall) -> Option<bool> {
        let first_type = call.args.first().map(|&arg| self.type_of(arg));
        self.answer(call, first_type, |arg| self.known_case(arg, self.out.builder.current))
    }

    /// The `Bool` that a call gives, if its row's role and the bits of its arguments tell.
    pub(super) fn answer(
        &self,
        call: &BuiltinCall,
        first_type: Option<TypeId>,
        bits_of: impl Fn(Operand) -> Option<u128>,
    ) -> Option<bool> {
        let int = first_type.and_then(|ty| match self.optimiser.program.types[ty] {
            Type::Int(int) => Some(int),
            _ => None,
        });
        let order = || {
            // With the sign bit flipped, signed integers are in the order of their bits.
            let sign = int.map(|int| u128::from(int.signed) << (int.bits - 1))?;
            Some((bits_of(call.args[0])? ^ sign).cmp(&(bits_of(call.args[1])? ^ sign)))
        };
        Some(match call.symbol.role()? {
            Role::Constant(value) => value,
            Role::IsInteger => int.is_some(),
            Role::Not => bits_of(call.args[0])? == 0,
            Role::LessThan => order()?.is_lt(),
            Role::AtMost => order()?.is_le(),
            Role::GreaterThan => order()?.is_gt(),
            Role::AtLeast => order()?.is_ge(),
            Role::Equal => order()?.is_eq(),
            _ => return None,
        })
    }

    /// To move an element that has no count is to read it.
    fn take_of_uncounted(&mut self, pair: TypeId, call: &BuiltinCall) -> Option<Operand> {
        let types = &self.optimiser.program.types;
        let element = (call.symbol == Symbol::LIST_TAKE_IF_UNIQUE).then(|| types.fields(pair, 0)[1].ty);
        let element = element.filter(|&element| !types.is_counted(element))?;
        let value = self.builtin(element, BuiltinCall { symbol: Symbol::LIST_GET_UNSAFE, ..call.clone() });
        Some(self.construct(pair, 0, vec![call.args[0], value]))
    }

    fn make_callback_direct(&mut self, call: &mut BuiltinCall) {
        let callback = call.primitive().params.iter().position(|param| matches!(param.ty, UniqType::Function(..)));
        if let (None, Some(index)) = (&call.callback, callback) {
            let closure = call.args.remove(index);
            let known = self.known_closure(closure);
            let (function, captures) =
                known.unwrap_or_else(|| (self.optimiser.thunk(self.type_of(closure)), vec![closure]));
            call.callback = Some(Callback { function, captures });
        }
        if let Some(Callback { function, captures }) = &mut call.callback {
            *function = self.specialised(*function, captures);
        }
    }
}
