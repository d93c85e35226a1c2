// Infers the types of random lambda terms, by unification with a substitution.

use std::rc::Rc;

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn mix(hash: u64, value: u64) -> u64 {
    hash.wrapping_mul(1_000_003).wrapping_add(value)
}

fn generate<T>(count: u64, mut seed: u64, make: impl Fn(u64) -> T) -> Vec<T> {
    (0..count)
        .map(|_| {
            seed = next_seed(seed);
            make(seed)
        })
        .collect()
}

enum Expr {
    Literal,
    Name(String),
    Lambda(String, Box<Expr>),
    Apply(Box<Expr>, Box<Expr>),
    Let(String, Box<Expr>, Box<Expr>),
    Pair(Box<Expr>, Box<Expr>),
    First(Box<Expr>),
    Choose(Box<Expr>, Box<Expr>),
}

/// Types are shared between the scope, the bindings and one another.
#[derive(Clone)]
enum Type {
    Int,
    Var(usize),
    Function(Rc<(Type, Type)>),
    Product(Rc<(Type, Type)>),
}

enum Problem {
    Mismatch,
    Infinite,
    Unknown,
}

#[derive(Default)]
struct Checker<'a> {
    bindings: Vec<Option<Type>>,
    scope: Vec<(&'a str, Type)>,
}

impl<'a> Checker<'a> {
    fn fresh(&mut self) -> Type {
        self.bindings.push(None);
        Type::Var(self.bindings.len() - 1)
    }

    fn resolve<'t>(&'t self, ty: &'t Type) -> &'t Type {
        match ty {
            Type::Var(id) => self.bindings[*id].as_ref().map_or(ty, |other| self.resolve(other)),
            _ => ty,
        }
    }

    fn occurs(&self, id: usize, ty: &Type) -> bool {
        match self.resolve(ty) {
            Type::Int => false,
            Type::Var(other) => *other == id,
            Type::Function(parts) | Type::Product(parts) => self.occurs(id, &parts.0) || self.occurs(id, &parts.1),
        }
    }

    fn unify(&mut self, left: &Type, right: &Type) -> Result<(), Problem> {
        match (self.resolve(left).clone(), self.resolve(right).clone()) {
            (Type::Int, Type::Int) => Ok(()),
            (Type::Var(a), Type::Var(b)) if a == b => Ok(()),
            (Type::Var(id), other) | (other, Type::Var(id)) => {
                if self.occurs(id, &other) {
                    return Err(Problem::Infinite);
                }
                self.bindings[id] = Some(other);
                Ok(())
            }
            (Type::Function(a), Type::Function(b)) | (Type::Product(a), Type::Product(b)) => {
                self.unify(&a.0, &b.0)?;
                self.unify(&a.1, &b.1)
            }
            _ => Err(Problem::Mismatch),
        }
    }

    fn infer_with(&mut self, name: &'a str, ty: Type, body: &'a Expr) -> Result<Type, Problem> {
        self.scope.push((name, ty));
        let result = self.infer(body);
        self.scope.pop();
        result
    }

    fn infer(&mut self, expr: &'a Expr) -> Result<Type, Problem> {
        Ok(match expr {
            Expr::Literal => Type::Int,
            Expr::Name(name) => self.scope.iter().rfind(|(known, _)| known == name).ok_or(Problem::Unknown)?.1.clone(),
            Expr::Lambda(name, body) => {
                let parameter = self.fresh();
                let result = self.infer_with(name, parameter.clone(), body)?;
                Type::Function(Rc::new((parameter, result)))
            }
            Expr::Apply(function, argument) => {
                let (callee, given) = (self.infer(function)?, self.infer(argument)?);
                let result = self.fresh();
                self.unify(&callee, &Type::Function(Rc::new((given, result.clone()))))?;
                result
            }
            Expr::Let(name, value, body) => {
                let ty = self.infer(value)?;
                self.infer_with(name, ty, body)?
            }
            Expr::Pair(left, right) => Type::Product(Rc::new((self.infer(left)?, self.infer(right)?))),
            Expr::First(pair) => {
                let ty = self.infer(pair)?;
                let (a, b) = (self.fresh(), self.fresh());
                self.unify(&ty, &Type::Product(Rc::new((a.clone(), b))))?;
                a
            }
            Expr::Choose(one, other) => {
                let (a, b) = (self.infer(one)?, self.infer(other)?);
                self.unify(&a, &b)?;
                a
            }
        })
    }

    fn size(&self, ty: &Type) -> u64 {
        match self.resolve(ty) {
            Type::Int | Type::Var(_) => 1,
            Type::Function(parts) | Type::Product(parts) => 1 + self.size(&parts.0) + self.size(&parts.1),
        }
    }
}

fn random_expr(roll: u64, depth: u64, names: u64) -> Expr {
    let name = |index: u64| format!("v{index}");
    let child = |salt: u64, count| Box::new(random_expr(next_seed(roll + salt), depth - 1, count));
    if depth == 0 {
        return if names == 0 || roll % 5 == 0 { Expr::Literal } else { Expr::Name(name(roll / 5 % names)) };
    }
    match roll % 7 {
        0 | 1 => Expr::Lambda(name(names), child(1, names + 1)),
        2 => Expr::Apply(Box::new(Expr::Lambda(name(names), child(1, names + 1))), child(2, names)),
        3 => Expr::Let(name(names), child(1, names), child(2, names + 1)),
        4 => Expr::Pair(child(1, names), child(2, names)),
        5 => Expr::First(Box::new(Expr::Pair(child(1, names), child(2, names)))),
        _ => Expr::Choose(child(1, names), child(if roll % 16 == 0 { 2 } else { 1 }, names)),
    }
}

fn score(expr: &Expr) -> u64 {
    let mut checker = Checker::default();
    match checker.infer(expr) {
        Ok(ty) => 3 + checker.size(&ty) + checker.bindings.len() as u64,
        Err(Problem::Mismatch) => 0,
        Err(Problem::Infinite) => 1,
        Err(Problem::Unknown) => 2,
    }
}

fn main() {
    let rounds: u64 = std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument");
    let programs = generate(1000, 42, |roll| random_expr(roll, 7, 0));
    let checksum = (0..rounds as usize).fold(0, |hash, round| programs.iter().skip(round).map(score).fold(hash, mix));
    println!("checksum {checksum}");
}
