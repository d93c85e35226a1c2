//! Types as messages show them: cut off where they are deep or long.

use crate::text::commas;
use crate::{Data, DataKind, Type, TypeId, Types};

/// The longest text of a type that is still brief.
const BRIEF_LENGTH: usize = 32;
/// Types are cut off below this depth, which also ends the recursive ones.
const MAX_DEPTH: usize = 4;
/// Longer unions and records are cut off.
const MAX_ITEMS: usize = 16;

fn first_few<T>(items: &[T], show: impl FnMut(&T) -> String) -> String {
    commas(items.iter().take(MAX_ITEMS), show) + if items.len() > MAX_ITEMS { ", …" } else { "" }
}

impl Types {
    pub fn show(&self, id: TypeId) -> String {
        TypeWriter::new(self, Notation::Classic).whole(id)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// `List U8` and `[Err e, Ok a]`.
    Classic,
    /// `List(U8)` and `Try(a, e)`.
    V01,
}

/// Letters the type variables in the order in which it meets them.
pub struct TypeWriter<'a> {
    types: &'a Types,
    notation: Notation,
    variables: Vec<TypeId>,
    /// The types that are being written.
    outer: Vec<TypeId>,
}

impl<'a> TypeWriter<'a> {
    pub fn new(types: &'a Types, notation: Notation) -> Self {
        Self { types, notation, variables: Vec::new(), outer: Vec::new() }
    }

    /// Data whose text is long or cut off is only its brackets.
    pub fn brief(&mut self, id: TypeId) -> String {
        let text = self.whole(id);
        if text.len() <= BRIEF_LENGTH && !text.contains('…') {
            return text;
        } else if self.outer.contains(&id) {
            return "…".to_owned();
        }
        self.outer.push(id);
        let text = match (&self.types[id], self.as_try(id)) {
            (_, Some(parts)) => self.applied("Try", parts, Self::brief),
            (&Type::List(element), _) => self.applied("List", [element], Self::brief),
            (Type::Data(Data { kind: DataKind::Union, .. }), _) => "[…]".to_owned(),
            (Type::Data(Data { kind: DataKind::Record, .. }), _) => "{…}".to_owned(),
            _ => "(…)".to_owned(),
        };
        self.outer.pop();
        text
    }

    fn whole(&mut self, id: TypeId) -> String {
        let types = self.types;
        if self.outer.contains(&id) || (self.outer.len() >= MAX_DEPTH && types.children(id).next().is_some()) {
            return "…".to_owned();
        }
        self.outer.push(id);
        let text = match &types[id] {
            Type::Int(kind) => format!("{}{}", if kind.signed { 'I' } else { 'U' }, kind.bits),
            Type::List(element) => self.applied("List", [*element], Self::whole),
            Type::Function { params, result } => {
                format!("({} -> {})", commas(params, |&param| self.whole(param)), self.whole(*result))
            }
            Type::Foreign(_) => "Box".to_owned(),
            Type::Hole(_) => "Hole".to_owned(),
            Type::Token { size } => format!("Token{size}"),
            Type::Abstract(_) => self.letter(id).to_string(),
            Type::Data(data) => match self.as_try(id) {
                Some(parts) => self.applied("Try", parts, Self::whole),
                None => self.data(data),
            },
            simple @ (Type::F32 | Type::F64 | Type::Dec | Type::Bool | Type::Str | Type::Site) => format!("{simple:?}"),
        };
        self.outer.pop();
        text
    }

    /// The IR has no nominal types, but a union of just these two tags is one in all but name.
    fn as_try(&self, id: TypeId) -> Option<[TypeId; 2]> {
        let [err, ok] = &self.types.data(id)?.variants[..] else { return None };
        let ([error], [value]) = (&err.fields[..], &ok.fields[..]) else { return None };
        (self.notation == Notation::V01 && (&*err.name, &*ok.name) == ("Err", "Ok")).then_some([value.ty, error.ty])
    }

    fn letter(&mut self, variable: TypeId) -> char {
        let index = self.variables.iter().position(|&other| other == variable).unwrap_or_else(|| {
            self.variables.push(variable);
            self.variables.len() - 1
        });
        char::from(b'a' + (index % 26) as u8)
    }

    fn data(&mut self, data: &Data) -> String {
        match data.kind {
            DataKind::Box => self.applied("Box", [data.variants[0].fields[0].ty], Self::whole),
            DataKind::Union => {
                let variants = first_few(&data.variants, |variant| {
                    self.applied(&variant.name, variant.fields.iter().map(|field| field.ty), Self::whole)
                });
                format!("[{variants}]")
            }
            DataKind::Record | DataKind::Tuple => {
                let fields = first_few(&data.variants[0].fields, |field| {
                    field.name.as_ref().map_or(String::new(), |name| format!("{name} : ")) + &self.whole(field.ty)
                });
                match data.kind {
                    DataKind::Tuple => format!("({fields})"),
                    _ if fields.is_empty() => "{}".to_owned(),
                    _ => format!("{{ {fields} }}"),
                }
            }
        }
    }

    fn applied(
        &mut self,
        name: &str,
        arguments: impl IntoIterator<Item = TypeId>,
        write: fn(&mut Self, TypeId) -> String,
    ) -> String {
        let arguments: Vec<String> = arguments.into_iter().map(|id| write(self, id)).collect();
        if self.notation == Notation::V01 && !arguments.is_empty() {
            return format!("{name}({})", arguments.join(", "));
        }
        let spaced = |text: String| match text.starts_with("List ") || text.starts_with("Box ") {
            true => format!(" ({text})"),
            false => format!(" {text}"),
        };
        name.to_owned() + &arguments.into_iter().map(spaced).collect::<String>()
    }
}
