//! Seeded, well-typed programs that are rich in aliasing.
//!
//! A type is a letter: `N` a number, `B` a Bool, `S` a Str, `L` a list, `G` a list of lists, `W` a record, `T` a tree,
//! `D` a Dict, `R` a Result, `X` a Box, `F` a closure and `O` any other. In a template, `$L` is any expression of type `L`, `#L` binds
//! a new variable, which the rest of the template may use, and `@0` is the first variable that the template bound.
//! `_` in place of a letter is the type that is wanted, and `~` is any one type. In 0.1's blocks, `^L` defines a new
//! variable and `&L` a new `var`.

use fastrand::Rng;

const COUNTED: &[u8] = b"LLLLGGGWWTTDDSRXF";

/// The first few templates of each type end the recursion.
const STARTERS: usize = 3;

/// The templates and the syntax of one dialect.
pub struct Dialect {
    pub annotation: fn(u8) -> &'static str,
    pub templates: fn(u8) -> &'static [&'static str],
    pub at_any_type: &'static [&'static str],
    /// Follows a lambda's parameters. Each statement is a whole, indented line.
    pub block: fn(statements: &str, value: &str) -> String,
    pub branch: fn(condition: &str, yes: &str, no: &str) -> String,
    /// Shows the value of a block.
    pub program: fn(functions: &str, body: &str) -> String,
}

struct Generator {
    dialect: &'static Dialect,
    random: Rng,
    scope: Vec<(String, u8)>,
    /// Each function's parameters and result.
    functions: Vec<(Vec<u8>, u8)>,
    names: usize,
}

/// Top-level definitions, and then an expression that shows several values.
pub fn program(dialect: &'static Dialect, seed: u64) -> String {
    let mut generator =
        Generator { dialect, random: Rng::with_seed(seed), scope: Vec::new(), functions: Vec::new(), names: 0 };
    let functions: String = (0..generator.random.usize(1..=3)).map(|_| generator.function()).collect();
    let locals = generator.locals(3..7);
    let mut shown = generator.scope.split_off(generator.scope.len() - 1);
    shown.extend(generator.scope.iter().filter(|_| generator.random.bool()).cloned());
    let shown: Vec<String> = shown.into_iter().map(show).collect();
    (dialect.program)(&functions, &(dialect.block)(&locals, &format!("({}, kept)", shown.join(", "))))
}

fn show((name, ty): (String, u8)) -> String {
    match ty {
        b'F' => format!("{name}(0), {name}(1)"),
        b'X' => format!("Box.unbox({name})"),
        _ => name,
    }
}

impl Generator {
    /// Mostly a type that some variable has, so that values meet.
    fn some_type(&mut self) -> u8 {
        let in_scope = self.random.choice(&self.scope).map(|&(_, ty)| ty).filter(|ty| COUNTED.contains(ty));
        in_scope.filter(|_| self.random.u8(..3) > 0).unwrap_or_else(|| COUNTED[self.random.usize(..COUNTED.len())])
    }

    fn bind(&mut self, ty: u8) -> String {
        self.bind_as("v", ty)
    }

    fn bind_as(&mut self, stem: &str, ty: u8) -> String {
        self.names += 1;
        self.scope.push((format!("{stem}{}", self.names), ty));
        format!("{stem}{}", self.names)
    }

    fn locals(&mut self, count: std::ops::Range<usize>) -> String {
        let local = |generator: &mut Self| {
            let ty = generator.some_type();
            let value = generator.expr(ty, 2);
            let name = generator.bind(ty);
            format!("    {name} : {}\n    {name} = {value}\n", (generator.dialect.annotation)(ty))
        };
        (0..self.random.usize(count)).map(|_| local(self)).collect()
    }

    /// Some are loops or recursions, with a first parameter that counts down.
    fn function(&mut self) -> String {
        let (name, fuel) = (format!("f{}", self.functions.len()), self.bind(b'N'));
        let mut params = vec![(fuel.clone(), b'N')];
        for _ in 0..self.random.usize(1..=3) {
            let ty = self.some_type();
            params.push((self.bind(ty), ty));
        }
        let (names, types): (Vec<String>, Vec<u8>) = params.into_iter().unzip();
        let (locals, result) = (self.locals(0..3), self.some_type());
        let (last, again) = (self.expr(result, 2), self.arguments(&types[1..], 1));
        let again = format!("{name}({fuel} - 1, {again})");
        let (Dialect { annotation, block, branch, .. }, is_spent) = (self.dialect, format!("{fuel} == 0"));
        let body = match self.random.u8(..3) {
            0 => last,
            1 => branch(&is_spent, &last, &again),
            _ => branch(&is_spent, &last, &format!("{}({again})", self.expand("(|#_| $_)", result, 2))),
        };
        let signature = types.iter().map(|&ty| annotation(ty)).collect::<Vec<_>>().join(", ");
        self.scope.clear();
        self.functions.push((types, result));
        format!(
            "{name} : {signature} -> {}\n{name} = |{}|{}\n\n",
            annotation(result),
            names.join(", "),
            block(&locals, &body)
        )
    }

    fn arguments(&mut self, types: &[u8], depth: u32) -> String {
        types.iter().map(|&ty| self.expr(ty, depth)).collect::<Vec<_>>().join(", ")
    }

    fn expr(&mut self, ty: u8, depth: u32) -> String {
        let variables: Vec<&String> =
            self.scope.iter().filter(|(_, other)| *other == ty).map(|(name, _)| name).collect();
        let callable: Vec<usize> = (0..self.functions.len()).filter(|&index| self.functions[index].1 == ty).collect();
        // The latest variable is the likeliest, as it is in real code.
        let variable = if self.random.bool() { variables.last() } else { self.random.choice(&variables) };
        let (own, at_any_type) = ((self.dialect.templates)(ty), self.dialect.at_any_type);
        let template = match (variable, depth, self.random.u8(..12)) {
            (Some(name), 0, _) | (Some(name), _, 0..2) => return name.to_string(),
            (None, 0, _) => own[self.random.usize(..STARTERS)],
            (_, 2.., 2..7) if !callable.is_empty() => {
                let index = callable[self.random.usize(..callable.len())];
                let (fuel, types) = (self.random.u8(..3), self.functions[index].0.clone());
                return format!("f{index}({fuel}, {})", self.arguments(&types[1..], depth - 1));
            }
            (_, 2.., 7..10) if ty != b'B' => at_any_type[self.random.usize(..at_any_type.len())],
            _ => own[self.random.usize(..own.len())],
        };
        self.expand(template, ty, depth.saturating_sub(1))
    }

    /// A variable is in scope up to the bracket that closes its lambda or its block.
    fn expand(&mut self, template: &str, wanted: u8, depth: u32) -> String {
        let (any, mut bound, mut scopes) = (self.some_type(), Vec::new(), Vec::new());
        let (mut text, mut bytes) = (String::new(), template.bytes().peekable());
        while let Some(byte) = bytes.next() {
            let letter = bytes.next_if(|&next| b"$#@^&".contains(&byte) && !b"{ ".contains(&next));
            match (
                byte,
                letter.map(|letter| {
                    if letter == b'_' {
                        wanted
                    } else if letter == b'~' {
                        any
                    } else {
                        letter
                    }
                }),
            ) {
                (b'$', Some(ty)) => text += &self.expr(ty, depth),
                (b'#', Some(ty)) => {
                    bound.push(self.bind(ty));
                    text += &bound[bound.len() - 1];
                }
                (b'^' | b'&', Some(ty)) => {
                    let (value, keyword) = (self.expr(ty, depth), if byte == b'&' { "var " } else { "" });
                    let name = self.bind_as(if byte == b'&' { "$v" } else { "v" }, ty);
                    text += &format!("{keyword}{name} : {} {keyword}{name} = {value}", (self.dialect.annotation)(ty));
                    bound.push(name);
                }
                (_, Some(digit)) => text += &bound[usize::from(digit - b'0')],
                (_, None) => {
                    match byte {
                        b'(' | b'{' => scopes.push(self.scope.len()),
                        b')' | b'}' => self.scope.truncate(scopes.pop().expect("a template's brackets match")),
                        _ => {}
                    }
                    text.push(byte.into());
                }
            }
        }
        text
    }
}
