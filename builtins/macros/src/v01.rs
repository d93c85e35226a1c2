//! A row's names in Roc 0.1, and the expansion of a family or a grid into them.
//!
//! `Unsigned.to_<t>: N -> T; targets: Signed, holding;` is one *spelling*. Its *names* are `U8.to_i16`, `U8.to_i32`
//! and so on, each with its own `N` and `T`.

use proc_macro2::{Span, TokenTree};

use crate::cursor::{Cursor, Result, fail};
use crate::numbers::{Kind, Number, Numbers};

#[derive(Clone)]
pub struct Spelling {
    pub span: Span,
    pub signature: Cursor,
    pub doc: Option<String>,
    pub example: Option<String>,
    pub names: Vec<Name>,
    /// It is what makes a row of `stdlib/v01`, so there is no other type in the table to compare it with.
    pub is_definition: bool,
}

#[derive(Clone)]
pub struct Name {
    pub owner: String,
    pub name: String,
    /// What `N`, `U`, `L` and `T` stand for.
    pub placeholders: Vec<(&'static str, String)>,
}

/// The types that `List`, `Encoding.Json` or `Int+Dec` stands for.
pub struct Owners(Vec<String>);

/// Whether a grid has the pair of `N` and `T`. For vectors it is asked of their lanes.
type Condition = fn(&Number, &Number) -> bool;

const CONDITIONS: [(&str, Condition); 8] = [
    ("holding", |n, t| t.holds(n)),
    ("not_holding", |n, t| !t.holds(n)),
    ("same", |n, t| n.name == t.name),
    ("other", |n, t| n.name != t.name),
    ("twice_as_wide", |n, t| t.bits / 2 == n.bits),
    ("half_as_wide", |n, t| t.bits == n.bits / 2),
    ("same_sign", |n, t| t.kind == n.kind),
    ("unsigned", |_, t| t.kind == Kind::Unsigned),
];

/// The `targets:` of a grid.
struct Targets {
    types: Owners,
    /// Of each group, some condition must hold.
    groups: Vec<Vec<Condition>>,
}

impl Owners {
    pub fn parse(cursor: &mut Cursor, numbers: &Numbers) -> Result<Owners> {
        let term =
            |cursor: &mut Cursor| type_path(cursor).map(|path| numbers.family(&path).unwrap_or_else(|| vec![path]));
        let mut types = term(cursor)?;
        loop {
            if cursor.eat_punct("+") {
                types.extend(term(cursor)?);
            } else if cursor.eat_punct("-") {
                let left_out = term(cursor)?;
                types.retain(|name| !left_out.contains(name));
            } else {
                return Ok(Owners(types));
            }
        }
    }
}

fn type_path(cursor: &mut Cursor) -> Result<String> {
    let is_type = |token: &TokenTree| token.to_string().starts_with(char::is_uppercase);
    let mut path = cursor.word("a type or a family")?;
    while cursor.is_punct(0, '.') && cursor.peek(1).is_some_and(is_type) {
        cursor.punct(".")?;
        path = format!("{path}.{}", cursor.word("a type")?);
    }
    Ok(path)
}

/// The owner and the name in `Num.Range.custom`.
pub fn path(cursor: &mut Cursor) -> Result<(String, String)> {
    let owner = type_path(cursor)?;
    cursor.punct(".")?;
    let name = cursor.word("a name")?;
    Ok((owner, if cursor.eat_punct("!") { name + "!" } else { name }))
}

impl Targets {
    fn parse(cursor: &mut Cursor, numbers: &Numbers) -> Result<Targets> {
        let mut targets = Targets { types: Owners::parse(cursor, numbers)?, groups: Vec::new() };
        while cursor.eat_punct(",") {
            let mut group = vec![cursor.one_of(&CONDITIONS)?];
            while cursor.eat_word("or") {
                group.push(cursor.one_of(&CONDITIONS)?);
            }
            targets.groups.push(group);
        }
        Ok(targets)
    }

    fn of(&self, owner: &str, numbers: &Numbers) -> Vec<&String> {
        let number = |name: &str| numbers.find(name).or_else(|| numbers.lane_of(name));
        let is_paired = |target: &&String| {
            let pair = number(owner).zip(number(target));
            self.groups.iter().all(|group| pair.is_some_and(|(n, t)| group.iter().any(|holds| holds(n, t))))
        };
        self.types.0.iter().filter(is_paired).collect()
    }
}

impl Spelling {
    /// `line` is `name: signature`, and `columns` is what follows it.
    pub fn parse(owners: &Owners, mut line: Cursor, columns: &mut Cursor, numbers: &Numbers) -> Result<Spelling> {
        let span = line.span();
        let pattern = line.until(':')?.text();
        let targets = columns.column("targets")?.map(|it| it.whole(|it| Targets::parse(it, numbers))).transpose()?;
        let mut names = Vec::new();
        for owner in &owners.0 {
            let lane = numbers.lane_of(owner);
            let number = numbers.find(owner).or(lane);
            let placeholders = [
                ("N", (owners.0.len() > 1 || number.is_some()).then_some(owner)),
                ("U", number.and_then(|number| numbers.unsigned_like(number)).map(|number| &number.name)),
                ("L", lane.map(|lane| &lane.name)),
            ];
            let paired = targets.as_ref().map(|targets| targets.of(owner, numbers).into_iter().map(Some).collect());
            for target in paired.unwrap_or(vec![None]) {
                let all = placeholders.into_iter().chain([("T", target)]);
                let placeholders = all.filter_map(|(letter, ty)| Some((letter, ty?.clone()))).collect();
                let name = Name { owner: owner.clone(), name: String::new(), placeholders };
                names.push(Name { name: name.fill_in(&pattern), ..name });
            }
        }
        if names.is_empty() {
            return fail(span, format!("`{pattern}` stands for no name: its family or its `targets:` leave no type"));
        }
        if names.iter().any(|name| !name.name.chars().all(|letter| is_in_word(letter) || letter == '!')) {
            return fail(span, format!("`{pattern}` is not a name; `<n>` needs a family, and `<t>` needs `targets:`"));
        }
        Ok(Spelling { span, signature: line, doc: None, example: None, names, is_definition: false })
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

impl Name {
    pub fn qualified(&self) -> String {
        format!("{}.{}", self.owner, self.name)
    }

    /// The type that `N`, `U`, `L` or `T` stands for.
    pub fn meaning_of(&self, word: &str) -> Option<&str> {
        self.placeholders.iter().find(|(letter, _)| *letter == word).map(|(_, ty)| ty.as_str())
    }

    /// The text with this name's types for the placeholders, and in lower case for `<n>` and `<t>`.
    pub fn fill_in(&self, text: &str) -> String {
        let mut filled = String::new();
        for piece in text.split_inclusive(|letter| !is_in_word(letter)) {
            let word = piece.trim_end_matches(|letter| !is_in_word(letter));
            filled += self.meaning_of(word).unwrap_or(word);
            filled += &piece[word.len()..];
        }
        let lower = |text: String, (letter, ty): &(&str, String)| {
            text.replace(&format!("<{}>", letter.to_lowercase()), &ty.to_lowercase())
        };
        if filled.contains('<') { self.placeholders.iter().fold(filled, lower) } else { filled }
    }
}
