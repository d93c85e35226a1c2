//! Writes one function in terms of specialised types. Source code and derived code are both written through this.

mod branching;

use crate::derive::Helper;
use crate::resolve::{Callable, Item, Resolved};
use crate::types::{Head, Ty};
use crate::worklist::Specializer;
use roc_can::{Global, Name};
use roc_ir::{
    BlockId, Builder, Callee, Constant, Crossing, Exit, Expr, FuncId, Function, IdVec, Operand, Origin, Position,
};
use roc_registry::Symbol;

pub(crate) use branching::Arrival;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Value {
    pub operand: Operand,
    pub ty: Ty,
}

pub(crate) struct Emitter<'s, 'a> {
    pub cx: &'s mut Specializer<'a>,
    pub builder: Builder,
    /// The site that the function was handed, if it was.
    site: Option<Operand>,
    /// For each block, those that lead to it.
    sources: IdVec<BlockId, Vec<BlockId>>,
}

fn operands(values: &[Value]) -> Vec<Operand> {
    values.iter().map(|value| value.operand).collect()
}

pub(crate) fn types_of(values: &[Value]) -> Vec<Ty> {
    values.iter().map(|value| value.ty).collect()
}

impl<'s, 'a> Emitter<'s, 'a> {
    pub fn new(cx: &'s mut Specializer<'a>, name: &str, origin: Origin, at: Position, result: Ty) -> Self {
        roc_bug::working_on(name);
        let builder = Builder::new(name.into(), origin, at, vec![cx.erase(result)]);
        Self { cx, builder, site: None, sources: IdVec::default() }
    }

    pub fn param(&mut self, ty: Ty) -> Value {
        self.block_param(Function::ENTRY, ty)
    }

    pub fn block_param(&mut self, block: BlockId, ty: Ty) -> Value {
        let erased = self.cx.erase(ty);
        Value { operand: self.builder.param(block, erased, None).into(), ty }
    }

    pub fn site_param(&mut self) {
        self.site = Some(self.builder.param(Function::ENTRY, roc_ir::Types::SITE, None).into());
    }

    pub fn has_site(&self) -> bool {
        self.site.is_some()
    }

    /// Where a crash or a copy in what is written next is charged.
    pub fn site(&mut self) -> Operand {
        self.site.unwrap_or_else(|| self.cx.program.constants.site(self.builder.at))
    }

    pub fn constant(&mut self, ty: Ty, constant: Constant) -> Value {
        let erased = self.cx.erase(ty);
        Value { operand: self.cx.program.constants.intern(erased, constant).into(), ty }
    }

    pub fn str(&mut self, text: &str) -> Value {
        self.constant(Ty::STR, Constant::Str(text.into()))
    }

    pub fn bool(&mut self, value: bool) -> Value {
        self.constant(Ty::BOOL, Constant::Scalar(value.into()))
    }

    pub fn u64(&mut self, value: usize) -> Value {
        self.constant(Ty::U64, Constant::Scalar(value as u128))
    }

    pub fn push(&mut self, ty: Ty, expr: Expr) -> Value {
        let erased = self.cx.erase(ty);
        Value { operand: self.builder.push(erased, expr), ty }
    }

    pub fn unit(&mut self) -> Value {
        self.construct(Ty::UNIT, 0, &[])
    }

    /// The types of the parts of some data, or of a nominal type that has it.
    pub fn field_types(&mut self, ty: Ty, variant: u32) -> &[Ty] {
        let data = self.cx.typing.unwrapped(ty);
        self.cx.typing.table.fields(data, variant)
    }

    pub fn field_index(&mut self, record: Ty, name: Name) -> Option<u32> {
        let record = self.cx.typing.unwrapped(record);
        self.cx.typing.table.field_index(record, name)
    }

    pub fn variant(&mut self, union: Ty, name: Name) -> Option<u32> {
        let union = self.cx.typing.unwrapped(union);
        self.cx.typing.table.variant(union, name)
    }

    /// Builds the tag, from a payload that may have fewer tags than the union's own.
    pub fn tag(&mut self, union: Ty, name: Name, payload: &[Value]) -> Value {
        let variant = self.variant(union, name).expect("a union has the tags that are built");
        let types = self.field_types(union, variant).to_vec();
        let payload: Vec<Value> = payload.iter().zip(types).map(|(&part, ty)| self.widen(part, ty)).collect();
        self.construct(union, variant, &payload)
    }

    pub fn construct(&mut self, ty: Ty, variant: u32, fields: &[Value]) -> Value {
        if self.cx.typing.unwrapped(ty) == Ty::BOOL {
            return self.constant(ty, Constant::Scalar(variant.into()));
        }
        if fields.is_empty() {
            return self.constant(ty, Constant::Data { variant, fields: Vec::new() });
        }
        self.push(ty, Expr::Construct { variant, fields: operands(fields), reuse: None, lender: None })
    }

    pub fn tuple(&mut self, elements: &[Value]) -> Value {
        let ty = self.cx.typing.table.tuple(&types_of(elements));
        self.construct(ty, 0, elements)
    }

    pub fn list(&mut self, element: Ty, elements: &[Value]) -> Value {
        let ty = self.cx.typing.table.list(element);
        self.push(ty, Expr::List(operands(elements)))
    }

    pub fn project(&mut self, of: Value, variant: u32, field: u32) -> Value {
        let ty = self.field_types(of.ty, variant)[field as usize];
        self.push(ty, Expr::Project { of: of.operand, variant, field })
    }

    pub fn project_all(&mut self, of: Value, variant: u32) -> Vec<Value> {
        let count = self.field_types(of.ty, variant).len() as u32;
        (0..count).map(|field| self.project(of, variant, field)).collect()
    }

    /// Calls an op or a runtime function.
    pub fn op(&mut self, symbol: Symbol, args: &[Value], result: Ty) -> Value {
        self.invoke(Callable::Builtin(symbol), operands(args), result)
    }

    /// Calls any row of the registry that is a function.
    pub fn call_builtin(&mut self, symbol: Symbol, args: &[Value], result: Ty) -> Value {
        let ty = self.cx.typing.table.function(&types_of(args), result);
        let resolved = self.cx.resolve(Global::builtin(symbol), ty);
        self.call(resolved, &[], args, result)
    }

    /// Any row of the registry, as a value.
    pub fn builtin_value(&mut self, symbol: Symbol, ty: Ty) -> Value {
        let resolved = self.cx.resolve(Global::builtin(symbol), ty);
        self.value_of(resolved, &[], ty)
    }

    pub fn call_helper(&mut self, helper: Helper, args: &[Value], result: Ty) -> Value {
        let ty = self.cx.typing.table.function(&types_of(args), result);
        let function = self.cx.helper(helper, ty);
        self.invoke(Callable::WithSite(function), operands(args), result)
    }

    /// A closure of type `ty` that calls a helper, with `bound` before its own arguments.
    pub fn helper_closure(&mut self, helper: Helper, bound: &[Value], ty: Ty) -> Value {
        let (params, result) = self.cx.typing.table.signature(ty);
        let whole = self.cx.typing.table.function(&[types_of(bound), params].concat(), result);
        let function = self.cx.helper(helper, whole);
        self.wrap(Callable::WithSite(function), whole, &operands(bound), ty)
    }

    /// Makes a closure of something that needs a site, or that has no code of its own to point to.
    fn wrap(&mut self, callable: Callable, signature: Ty, bound: &[Operand], ty: Ty) -> Value {
        let wrapper = self.cx.helper(Helper::Wrapper(callable), signature);
        let captures = [&[self.site()], bound].concat();
        self.closure(wrapper, captures, ty)
    }

    pub fn closure(&mut self, function: FuncId, captures: Vec<Operand>, ty: Ty) -> Value {
        self.push(ty, Expr::Closure { function, captures })
    }

    pub fn invoke(&mut self, callable: Callable, mut args: Vec<Operand>, result: Ty) -> Value {
        let expr = match callable {
            Callable::Function(function) => Expr::Call { callee: Callee::Function(function), args },
            Callable::WithSite(function) => {
                args.push(self.site());
                Expr::Call { callee: Callee::Function(function), args }
            }
            Callable::Builtin(symbol) => {
                if let Some(value) = self.on_host_box(symbol, &args, result) {
                    return value;
                }
                let (erased, site) = (self.cx.erase(result), self.site());
                return Value { operand: self.builder.builtin(erased, symbol, args, site), ty: result };
            }
            Callable::Crossing(name) => Expr::Hosted { symbol: name.as_str().into(), args },
            Callable::Hosted(name) => {
                Expr::Hosted { symbol: format!("roc_fx_{}", name.trim_end_matches('!')).into(), args }
            }
        };
        self.push(result, expr)
    }

    /// `Box.box` or `Box.unbox`, if that is the builtin and the box has the host's layout.
    fn on_host_box(&mut self, symbol: Symbol, args: &[Operand], result: Ty) -> Option<Value> {
        let boxed = match symbol {
            Symbol::BOX_BOX => self.cx.erase(result),
            Symbol::BOX_UNBOX => self.cx.program.type_of(&self.builder.function, args[0]),
            _ => return None,
        };
        let roc_ir::Type::Foreign(shape) = self.cx.program.types[boxed] else { return None };
        let contents = self.cx.typing.unwrapped(result);
        if symbol == Symbol::BOX_UNBOX && *self.cx.typing.table.head(contents) == Head::Function {
            let (call, table) = (self.cx.on_host_box(Crossing::Call(shape)), &mut self.cx.typing.table);
            let ((params, returned), boxed) = (table.signature(contents), table.intern(Head::Box, [result]));
            let signature = table.function(&[&[boxed], &params[..]].concat(), returned);
            return Some(self.wrap(call, signature, args, result));
        }
        let crossing = if symbol == Symbol::BOX_BOX { Crossing::Box(shape) } else { Crossing::Unbox(shape) };
        let callable = self.cx.on_host_box(crossing);
        Some(self.invoke(callable, args.to_vec(), result))
    }

    /// Hands the current site and some strings to a function of the host.
    pub fn report(&mut self, host_function: &str, texts: &[Value]) {
        let args = [vec![self.site()], operands(texts)].concat();
        self.invoke(Callable::Hosted(host_function.into()), args, Ty::UNIT);
    }

    pub fn call_closure(&mut self, closure: Value, args: &[Value]) -> Value {
        let (_, result) = self.cx.typing.table.signature(closure.ty);
        self.push(result, Expr::Call { callee: Callee::Closure(closure.operand), args: operands(args) })
    }

    /// Calls what a name resolved to. Only a local function has captures.
    pub fn call(&mut self, resolved: Resolved, captures: &[Operand], args: &[Value], result: Ty) -> Value {
        let returned = match resolved.item {
            Item::Callable(callable) => {
                let (_, declared) = self.cx.typing.table.signature(resolved.ty);
                self.invoke(callable, [captures, &operands(args)].concat(), declared)
            }
            Item::Computed(_) | Item::Constant(_) | Item::Global(_) => {
                let closure = self.value_of(resolved, captures, resolved.ty);
                self.call_closure(closure, args)
            }
        };
        self.widen(returned, result)
    }

    pub fn value_of(&mut self, Resolved { item, ty }: Resolved, captures: &[Operand], wanted: Ty) -> Value {
        let value = match item {
            Item::Callable(Callable::Function(function)) => self.closure(function, captures.to_vec(), ty),
            Item::Callable(callable) => {
                let signature = self.cx.typing.unwrapped(ty);
                self.wrap(callable, signature, &[], ty)
            }
            Item::Computed(callable) => self.invoke(callable, Vec::new(), ty),
            Item::Constant(operand) => Value { operand, ty },
            Item::Global(global) => self.push(ty, Expr::Global(global)),
        };
        self.widen(value, wanted)
    }

    /// Converts a value to a type that differs from its own at most by having more tags.
    pub fn widen(&mut self, value: Value, wanted: Ty) -> Value {
        if self.cx.erase(value.ty) == self.cx.erase(wanted) {
            return Value { ty: wanted, ..value };
        }
        self.call_helper(Helper::Widen, &[value], wanted)
    }

    pub fn ret(&mut self, value: Value) {
        self.builder.exit(Exit::Return(vec![value.operand]));
    }

    pub fn crash(&mut self, message: Operand) {
        let site = self.site();
        self.builder.exit(Exit::Crash { message, site });
    }
}
