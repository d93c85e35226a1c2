//! Types in full, to and from text. One that is long, or holds itself, is declared under a name.

use super::commas;
use super::cursor::{Cursor, Read, spelled};
use crate::{Data, DataKind, Field, IntKind, Name, Type, TypeId, Types, Variant};
use rustc_hash::FxHashMap;

/// A type whose text is longer gets a name.
const MAX_INLINE_LENGTH: usize = 44;

#[derive(Default)]
pub(super) struct TypePrinter {
    /// Nothing yet, for a type that is being written and has not turned up inside itself.
    texts: FxHashMap<TypeId, Option<String>>,
    names: usize,
    /// A `type` line for each name that was given.
    pub declarations: String,
}

impl TypePrinter {
    pub fn text(&mut self, types: &Types, id: TypeId) -> String {
        match self.texts.get(&id) {
            Some(Some(text)) => return text.clone(),
            Some(None) => return self.give_name(id),
            None => _ = self.texts.insert(id, None),
        }
        let text = self.structure(types, id);
        let name = self.texts[&id].clone().or_else(|| (text.len() > MAX_INLINE_LENGTH).then(|| self.give_name(id)));
        match name {
            Some(name) => self.declarations += &format!("type {name} = {text}\n"),
            None => _ = self.texts.insert(id, Some(text)),
        }
        self.text(types, id)
    }

    fn give_name(&mut self, id: TypeId) -> String {
        self.names += 1;
        let name = format!("T{}", self.names);
        self.texts.insert(id, Some(name.clone()));
        name
    }

    fn argument(&mut self, types: &Types, id: TypeId) -> String {
        let text = self.text(types, id);
        if ["List ", "Box ", "Hole "].iter().any(|head| text.starts_with(head)) { format!("({text})") } else { text }
    }

    fn structure(&mut self, types: &Types, id: TypeId) -> String {
        match &types[id] {
            Type::Int(kind) => format!("{}{}", if kind.signed { 'I' } else { 'U' }, kind.bits),
            Type::List(element) => format!("List {}", self.argument(types, *element)),
            Type::Function { params, result } => {
                format!("({} -> {})", commas(params, |&param| self.text(types, param)), self.text(types, *result))
            }
            Type::Hole(awaited) => format!("Hole {}", self.argument(types, *awaited)),
            Type::Token { size } => format!("Token{size}"),
            Type::Abstract(number) => format!("Abstract{number}"),
            Type::Foreign(shape) => format!("Foreign{}", shape.0),
            Type::Data(data) => self.data(types, data),
            simple @ (Type::F32 | Type::F64 | Type::Dec | Type::Bool | Type::Str | Type::Site) => format!("{simple:?}"),
        }
    }

    fn data(&mut self, types: &Types, data: &Data) -> String {
        let mut field = |field: &Field| {
            let label = field.name.as_ref().map_or(String::new(), |name| format!("{} : ", spelled(name)));
            label + &self.text(types, field.ty)
        };
        match (data.kind, data.variants.first().map_or(&[][..], |variant| &variant.fields)) {
            (DataKind::Record, []) => "{}".to_owned(),
            (DataKind::Record, fields) => format!("{{ {} }}", commas(fields, field)),
            (DataKind::Tuple, [only]) => format!("({},)", field(only)),
            (DataKind::Tuple, fields) => format!("({})", commas(fields, field)),
            (DataKind::Box, fields) => format!("Box {}", self.argument(types, fields[0].ty)),
            (DataKind::Union, _) => {
                let variant = |variant: &Variant| {
                    let payloads = variant.fields.iter().map(|field| self.argument(types, field.ty));
                    payloads.fold(spelled(&variant.name), |text, payload| text + " " + &payload)
                };
                format!("[{}]", commas(&data.variants, variant))
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Declared<'a> {
    Unread(Cursor<'a>),
    /// With its id, if it has turned up inside itself.
    BeingRead(Option<TypeId>),
    Read(TypeId),
}

/// Reads each declared type at its first use, so declarations may come in any order.
#[derive(Default)]
pub(super) struct TypeReader<'a> {
    declared: FxHashMap<&'a str, Declared<'a>>,
}

/// A type that has been read, but is not interned unless it must be: a declaration may have an id waiting for it.
enum Parsed {
    New(Type),
    Known(TypeId),
}

impl Parsed {
    fn id(self, types: &mut Types) -> TypeId {
        match self {
            Parsed::New(ty) => types.intern(ty),
            Parsed::Known(id) => id,
        }
    }
}

impl<'a> TypeReader<'a> {
    /// Takes a line after its word `type`.
    pub fn declare(&mut self, mut line: Cursor<'a>) -> Read<()> {
        let name = line.word()?;
        line.expect("=")?;
        match self.declared.insert(name, Declared::Unread(line)) {
            Some(_) => line.fail(format!("`{name}` is declared twice")),
            None => Ok(()),
        }
    }

    pub fn read(&mut self, line: &mut Cursor<'a>, types: &mut Types) -> Read<TypeId> {
        Ok(self.parse(line, types)?.id(types))
    }

    fn parse(&mut self, line: &mut Cursor<'a>, types: &mut Types) -> Read<Parsed> {
        let unnamed = |ty| Field { name: None, ty };
        let single = |kind, fields| Type::Data(Data { kind, variants: vec![Variant { name: "".into(), fields }] });
        let ty = if line.keyword("List") {
            Type::List(self.read(line, types)?)
        } else if line.keyword("Hole") {
            Type::Hole(self.read(line, types)?)
        } else if line.keyword("Box") {
            single(DataKind::Box, vec![unnamed(self.read(line, types)?)])
        } else if line.sees("{") {
            let field = |line: &mut Cursor<'a>| {
                let name = Some(line.name()?);
                line.expect(":")?;
                Ok(Field { name, ty: self.read(line, types)? })
            };
            single(DataKind::Record, line.list("{}", field)?)
        } else if line.sees("[") {
            let variant = |line: &mut Cursor<'a>| {
                let (name, mut fields): (Name, _) = (line.name()?, Vec::new());
                while !line.sees(",") && !line.sees("]") {
                    fields.push(unnamed(self.read(line, types)?));
                }
                Ok(Variant { name, fields })
            };
            Type::Data(Data { kind: DataKind::Union, variants: line.list("[]", variant)? })
        } else if line.eat("(") {
            let (mut parts, mut goes_on) = (Vec::new(), true);
            while goes_on && !line.sees(")") && !line.sees("->") {
                parts.push(self.read(line, types)?);
                goes_on = line.eat(",");
            }
            let result = line.eat("->").then(|| self.read(line, types)).transpose()?;
            line.expect(")")?;
            match (result, &parts[..]) {
                (Some(result), _) => Type::Function { params: parts, result },
                (None, &[only]) if !goes_on => return Ok(Parsed::Known(only)),
                (None, _) => single(DataKind::Tuple, parts.into_iter().map(unnamed).collect()),
            }
        } else {
            let word = line.word()?;
            match simple_type(word) {
                Some(ty) => ty,
                None => return self.named(word, line, types).map(Parsed::Known),
            }
        };
        Ok(Parsed::New(ty))
    }

    fn named(&mut self, name: &'a str, user: &Cursor, types: &mut Types) -> Read<TypeId> {
        let declared = user.known(self.declared.get_mut(name), "type", name)?;
        let mut line = match declared {
            Declared::Read(id) => return Ok(*id),
            Declared::BeingRead(id) => return Ok(*id.get_or_insert_with(|| types.reserve())),
            Declared::Unread(line) => *line,
        };
        *declared = Declared::BeingRead(None);
        let id = match (self.parse(&mut line, types)?, self.declared[name]) {
            (Parsed::New(ty), Declared::BeingRead(Some(id))) => {
                types.define(id, ty);
                id
            }
            (Parsed::Known(_), Declared::BeingRead(Some(_))) => return line.fail(format!("`{name}` is only itself")),
            (parsed, _) => parsed.id(types),
        };
        line.finish()?;
        self.declared.insert(name, Declared::Read(id));
        Ok(id)
    }
}

fn simple_type(word: &str) -> Option<Type> {
    let (letters, digits) = word.split_at(word.find(|digit: char| digit.is_ascii_digit()).unwrap_or(word.len()));
    Some(match (letters, digits) {
        ("U" | "I", "8" | "16" | "32" | "64" | "128") => {
            Type::Int(IntKind { bits: digits.parse().ok()?, signed: letters == "I" })
        }
        ("F", "32") => Type::F32,
        ("F", "64") => Type::F64,
        ("Dec", "") => Type::Dec,
        ("Bool", "") => Type::Bool,
        ("Str", "") => Type::Str,
        ("Site", "") => Type::Site,
        ("Token", _) => Type::Token { size: digits.parse().ok()? },
        ("Foreign", _) => Type::Foreign(crate::ShapeId(digits.parse().ok()?)),
        ("Abstract", _) => Type::Abstract(digits.parse().ok()?),
        _ => return None,
    })
}
