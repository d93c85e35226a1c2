//! Whether two annotations are written the same, up to the names of their variables and the order of fields and tags.

use rustc_hash::{FxHashMap, FxHashSet};

use roc_can::{Annotation, Module, Type, TypeId, TypeVarId};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Variable {
    Named(TypeVarId),
    Wildcard(TypeId),
}

struct Comparison<'m> {
    module: &'m Module,
    left_to_right: FxHashMap<Variable, Variable>,
    right_to_left: FxHashMap<Variable, Variable>,
}

pub fn same_annotation(module: &Module, left: &Annotation, right: &Annotation) -> bool {
    let mut comparison =
        Comparison { module, left_to_right: FxHashMap::default(), right_to_left: FxHashMap::default() };
    if !comparison.same(left.ty, right.ty) || !comparison.all_same(left.methods.as_slice(), right.methods.as_slice()) {
        return false;
    }
    let renamed = |variable| comparison.left_to_right.get(&Variable::Named(variable)).copied();
    let left: FxHashSet<_> = left.constraints.iter().map(|it| (renamed(it.variable), it.ability)).collect();
    left == right.constraints.iter().map(|it| (Some(Variable::Named(it.variable)), it.ability)).collect()
}

impl Comparison<'_> {
    fn variable(&self, ty: TypeId) -> Option<Variable> {
        match self.module.types[ty].kind {
            Type::Var(variable) => Some(Variable::Named(variable)),
            Type::Wildcard => Some(Variable::Wildcard(ty)),
            _ => None,
        }
    }

    fn all_same(&mut self, left: &[TypeId], right: &[TypeId]) -> bool {
        left.len() == right.len() && left.iter().zip(right).all(|(&left, &right)| self.same(left, right))
    }

    fn same(&mut self, left: TypeId, right: TypeId) -> bool {
        if let (Some(left), Some(right)) = (self.variable(left), self.variable(right)) {
            return *self.left_to_right.entry(left).or_insert(right) == right
                && *self.right_to_left.entry(right).or_insert(left) == left;
        }
        let types = &self.module.types;
        match (&types[left].kind, &types[right].kind) {
            (Type::Infer, Type::Infer) | (Type::Error, _) | (_, Type::Error) => true,
            (Type::Apply { decl: a, args: left }, Type::Apply { decl: b, args: right }) => {
                a == b && self.all_same(left, right)
            }
            (
                Type::Function { params: left, result: a, effectful: x },
                Type::Function { params: right, result: b, effectful: y },
            ) => x == y && self.all_same(left, right) && self.same(*a, *b),
            (Type::Tuple { elements: left, extension: a }, Type::Tuple { elements: right, extension: b }) => {
                self.all_same(left, right) && self.all_same(a.as_slice(), b.as_slice())
            }
            (Type::Record { fields: left, extension: a }, Type::Record { fields: right, extension: b }) => {
                left.len() == right.len()
                    && self.all_same(a.as_slice(), b.as_slice())
                    && left.iter().all(|field| {
                        let other = right.iter().find(|other| (other.name, other.kind) == (field.name, field.kind));
                        other.is_some_and(|other| self.same(field.ty, other.ty))
                    })
            }
            (Type::Union { tags: left, extension: a }, Type::Union { tags: right, extension: b }) => {
                left.len() == right.len()
                    && self.all_same(a.as_slice(), b.as_slice())
                    && left.iter().all(|tag| {
                        let other = right.iter().find(|other| other.name == tag.name);
                        other.is_some_and(|other| self.all_same(&tag.payload, &other.payload))
                    })
            }
            _ => false,
        }
    }
}
