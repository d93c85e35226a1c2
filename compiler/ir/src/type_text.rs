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
        TypeWriter::new(self).whole(id)
    }
}

/// Letters the type variables in the order in which it meets them.
pub struct TypeWriter<'a> {
    types: &'a Types,
    variables: Vec<TypeId>,
    /// The types that are being written.
    outer: Vec<TypeId>,
}

impl<'a> TypeWriter<'a> {
    pub fn new(types: &'a Types) -> Self {
        Self { types, variables: Vec::new(), outer: Vec::new() }
    }

    /// Data whose text is long or cut off is only its brackets.
    pub fn brief(&mut self, id: TypeId) -> String {
        match (self.whole(id), &self.types[id]) {
            (text, _) if text.len() <= BRIEF_LENGTH && !text.contains('…') => text,
            (_, &Type::List(element)) => format!("List {}", self.as_argument(element, Self::brief)),
            (_, Type::Data(Data { kind: DataKind::Union, .. })) => "[…]".to_owned(),
            (_, Type::Data(Data { kind: DataKind::Record, .. })) => "{…}".to_owned(),
            _ => "(…)".to_owned(),
        }
    }

    fn whole(&mut self, id: TypeId) -> String {
        let types = self.types;
        if self.outer.contains(&id) || (self.outer.len() >= MAX_DEPTH && types.children(id).next().is_some()) {
            return "…".to_owned();
        }
        self.outer.push(id);
        let text = match &types[id] {
            Type::Int(kind) => format!("{}{}", if kind.signed { 'I' } else { 'U' }, kind.bits),
            Type::List(element) => format!("List {}", self.as_argument(*element, Self::whole)),
            Type::Function { params, result } => {
                format!("({} -> {})", commas(params, |&param| self.whole(param)), self.whole(*result))
            }
            Type::Hole(_) => "Hole".to_owned(),
            Type::Token { size } => format!("Token{size}"),
            Type::Abstract(_) => self.letter(id).to_string(),
            Type::Data(data) => self.data(data),
            simple @ (Type::F32 | Type::F64 | Type::Dec | Type::Bool | Type::Str | Type::Site) => format!("{simple:?}"),
        };
        self.outer.pop();
        text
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
            DataKind::Box => format!("Box {}", self.as_argument(data.variants[0].fields[0].ty, Self::whole)),
            DataKind::Union => {
                let variants = first_few(&data.variants, |variant| {
                    let fields = variant.fields.iter().map(|field| self.as_argument(field.ty, Self::whole));
                    fields.fold(variant.name.to_string(), |text, field| text + " " + &field)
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

    fn as_argument(&mut self, id: TypeId, write: fn(&mut Self, TypeId) -> String) -> String {
        let text = write(self, id);
        if text.starts_with("List ") || text.starts_with("Box ") { format!("({text})") } else { text }
    }
}
