//! Roc types of either dialect in one form, so that a row's type can be compared with its role's and with the
//! signatures of its 0.1 names.

mod read;

use std::collections::BTreeMap;

use crate::numbers::Numbers;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Classic,
    V01,
}

#[derive(Clone, PartialEq)]
pub enum RocType {
    /// Each `*` and `_` has a name of its own.
    Var(String),
    /// A named type, `->`, `=>`, a tuple, a record or a union, with its parts. The head of a record or a union lists
    /// its labels in order, so two types have one form if their heads are equal and their parts are as many.
    Node(String, Vec<RocType>),
}

/// What a `where` asks of a variable: an ability, or in 0.1 a method that is not `Eq`'s or `Hash`'s.
#[derive(Clone, PartialEq)]
pub struct Demand {
    pub variable: String,
    pub ability: String,
}

pub struct Scheme {
    pub ty: RocType,
    pub demands: Vec<Demand>,
}

/// What the variables of one type stand for in an instance of it.
#[derive(Default)]
pub struct Instance {
    pub variables: BTreeMap<String, RocType>,
    /// The `a` of each `Num a`, `Int a` and `Frac a`.
    numbers: BTreeMap<String, RocType>,
}

impl RocType {
    pub fn named(name: &str) -> RocType {
        RocType::Node(name.to_owned(), Vec::new())
    }

    /// The same type with another head wherever `rename` gives one.
    pub fn renamed<'a>(&self, rename: &impl Fn(&str) -> Option<&'a str>) -> RocType {
        match self {
            RocType::Var(_) => self.clone(),
            RocType::Node(head, parts) => RocType::Node(
                rename(head).map_or_else(|| head.clone(), str::to_owned),
                parts.iter().map(|part| part.renamed(rename)).collect(),
            ),
        }
    }

    /// Whether this type, or one inside it, passes the test.
    pub fn has(&self, test: &impl Fn(&RocType) -> bool) -> bool {
        test(self) || matches!(self, RocType::Node(_, parts) if parts.iter().any(|part| part.has(test)))
    }

    /// `None` unless `specific` is this type with other types for its variables.
    pub fn instance(&self, specific: &RocType, numbers: &Numbers) -> Option<Instance> {
        let mut instance = Instance::default();
        instance.extend(self, specific, numbers).then_some(instance)
    }

    /// The class and the variable of `Num a`, `Int a` or `Frac a`.
    fn generic_number(&self) -> Option<(&str, &String)> {
        let RocType::Node(class, parts) = self else { return None };
        let [RocType::Var(variable)] = &parts[..] else { return None };
        matches!(class.as_str(), "Num" | "Int" | "Frac").then_some((class, variable))
    }
}

impl Instance {
    fn extend(&mut self, general: &RocType, specific: &RocType, numbers: &Numbers) -> bool {
        let bind = |known: &mut BTreeMap<String, RocType>, variable: &String| {
            known.entry(variable.clone()).or_insert_with(|| specific.clone()) == specific
        };
        match (general, specific, general.generic_number()) {
            (RocType::Var(variable), ..) => bind(&mut self.variables, variable),
            (_, RocType::Var(_), _) => false,
            (_, RocType::Node(head, _), Some((class, variable))) => {
                let is_of_class = match specific.generic_number() {
                    Some((narrower, _)) => class == "Num" || class == narrower,
                    None => numbers.family(class).is_some_and(|family| family.contains(head)),
                };
                is_of_class && bind(&mut self.numbers, variable)
            }
            (RocType::Node(head, parts), RocType::Node(other_head, other_parts), None) => {
                (head, parts.len()) == (other_head, other_parts.len())
                    && parts.iter().zip(other_parts).all(|(part, other)| self.extend(part, other, numbers))
            }
        }
    }
}
