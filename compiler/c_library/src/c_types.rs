//! The C form of each exported type: its declaration, its `_make` and `_free` functions, and its row in the runtime's table.

use super::Sources;
use super::exports::body_of;
use super::names::{Scope, capitalised};
use roc_can::{DeclRef, Module, builtin_types};
use roc_ir::{DataKind, Type, TypeId, Types};
use roc_marshal::Form;
use roc_pipeline::{Checked, TypeForm};
use std::collections::{HashMap, HashSet};

/// A name that spells out a type's parts is cut here, since types can double at each level.
const LONGEST_MADE_UP_NAME: usize = 48;

#[derive(Clone)]
pub(super) struct Declared {
    /// As a declaration spells it. A type with no bytes is `void`, and is left out wherever it is a part.
    pub name: String,
    /// As a part of the name of another type.
    word: String,
    /// The address of its row in the runtime's table.
    pub row: String,
    pub has_slices: bool,
}

impl Declared {
    pub fn is_void(&self) -> bool {
        self.name == "void"
    }
}

/// A member of a struct: its index among the Roc type's fields, its C name and its type.
pub(super) type Member = (usize, String, Declared);

pub(super) struct CTypes<'a> {
    types: &'a Types,
    pub sources: &'a mut Sources,
    /// The names that follow the prefix.
    pub scope: Scope,
    /// What the user calls records and tuples.
    aliases: HashMap<TypeId, Vec<String>>,
    seen_aliases: HashSet<DeclRef>,
    declared: HashMap<TypeId, Declared>,
}

impl<'a> CTypes<'a> {
    pub fn new(types: &'a Types, sources: &'a mut Sources) -> CTypes<'a> {
        let mut scope = Scope::default();
        for name in ["Status", "OK", "CRASHED"] {
            scope.claim(name);
        }
        CTypes {
            types,
            sources,
            scope,
            aliases: HashMap::new(),
            seen_aliases: HashSet::new(),
            declared: HashMap::new(),
        }
    }

    /// Notes the names that an annotation in `module` gives to `ty` and its parts.
    pub fn learn_names(&mut self, checked: &Checked, module: &Module, written: roc_can::TypeId, ty: TypeId) {
        let parts: Vec<(roc_can::TypeId, TypeId)> = match &module.types[written].kind {
            roc_can::Type::Apply { decl, args } if *decl == builtin_types::LIST => {
                args.iter().copied().zip(self.types.element(ty)).collect()
            }
            &roc_can::Type::Apply { decl, .. } if !decl.module.is_stdlib() && self.seen_aliases.insert(decl) => {
                let home = &checked.program.module(decl.module).module;
                let declaration = &home.decls[decl.decl];
                if let Some(body) = body_of(&declaration.kind) {
                    self.aliases.entry(ty).or_default().push(declaration.name.as_str().to_owned());
                    self.learn_names(checked, home, body, ty);
                }
                return;
            }
            roc_can::Type::Record { fields, .. } if self.types.data(ty).is_some() => {
                let actual = self.types.fields(ty, 0);
                let type_of = |name: &str| Some(actual.iter().find(|field| field.name.as_deref() == Some(name))?.ty);
                fields.iter().filter_map(|field| Some((field.ty, type_of(field.name.as_str())?))).collect()
            }
            roc_can::Type::Tuple { elements, .. } => elements.iter().copied().zip(self.types.children(ty)).collect(),
            _ => return,
        };
        parts.into_iter().for_each(|(written, ty)| self.learn_names(checked, module, written, ty));
    }

    /// Declares `ty`, after its parts, unless that has been done.
    pub fn declare(&mut self, ty: TypeId) -> Declared {
        if let Some(known) = self.declared.get(&ty) {
            return known.clone();
        }
        let declared = match self.types[ty] {
            _ if self.types.layout(ty).size == 0 => self.scalar(ty, "void", "Unit"),
            Type::Int(roc_ir::IntKind { bits: 128, signed: true }) => self.wide(ty, "__int128", "I128"),
            Type::Int(roc_ir::IntKind { bits: 128, .. }) => self.wide(ty, "unsigned __int128", "U128"),
            Type::Int(roc_ir::IntKind { bits, signed: true }) => {
                self.scalar(ty, &format!("int{bits}_t"), &format!("I{bits}"))
            }
            Type::Int(roc_ir::IntKind { bits, .. }) => self.scalar(ty, &format!("uint{bits}_t"), &format!("U{bits}")),
            Type::F32 => self.scalar(ty, "float", "F32"),
            Type::F64 => self.scalar(ty, "double", "F64"),
            Type::Dec => self.wide(ty, "__int128 /* the number times 10^18 */", "Dec"),
            Type::Bool => self.scalar(ty, "bool", "Bool"),
            Type::Str => self.string(ty),
            Type::List(element) => self.list(ty, element),
            _ => self.record(ty),
        };
        self.declared.insert(ty, declared.clone());
        declared
    }

    /// The full name, and what follows the prefix in it.
    fn claim(&mut self, word: &str) -> (String, String) {
        let word = self.scope.claim(&word.chars().take(LONGEST_MADE_UP_NAME).collect::<String>());
        (format!("{}_{word}", self.sources.prefix), word)
    }

    fn scalar(&mut self, ty: TypeId, name: &str, word: &str) -> Declared {
        let row = self.row(ty, "SCALAR", &self.types.layout(ty).size.to_string(), false, &[]);
        Declared { name: name.to_owned(), word: word.to_owned(), row, has_slices: false }
    }

    fn wide(&mut self, ty: TypeId, definition: &str, word: &str) -> Declared {
        let (name, word) = self.claim(word);
        self.sources.declarations += &format!("\n__extension__ typedef {definition} {name};\n");
        self.scalar(ty, &name, &word)
    }

    fn string(&mut self, ty: TypeId) -> Declared {
        let (name, word) = self.claim("Str");
        let prefix = self.sources.prefix.clone();
        self.sources.declarations += "\n/* UTF-8. In a string that the library made, a NUL follows the `len` bytes. */";
        let string = self.slice(ty, "STR", (name.clone(), word), "char", &[]);
        let symbol = format!("{name}_borrow");
        self.sources.declarations += "/* Points at a C string, for use as an argument. There is nothing to free. */\n";
        let body = format!("return ({prefix}_{}){{ text, strlen(text) }};", string.word);
        self.sources.add_function(symbol.clone(), &format!("{name} {symbol}(const char *text)"), &body);
        string
    }

    fn list(&mut self, ty: TypeId, element: TypeId) -> Declared {
        let element = self.declare(element);
        let names = self.claim(&format!("List{}", element.word));
        self.slice(ty, "LIST", names, &element.name, &[format!("{{ {}, 0, 0 }}", element.row)])
    }

    fn slice(
        &mut self,
        ty: TypeId,
        kind: &str,
        (name, word): (String, String),
        element: &str,
        parts: &[String],
    ) -> Declared {
        self.sources.declarations +=
            &format!("\ntypedef struct {{\n    const {element} *data;\n    size_t len;\n}} {name};\n");
        let row = self.row(ty, kind, &format!("sizeof({name})"), true, parts);
        let declared = Declared { name, word, row, has_slices: true };
        self.make_and_free(
            &declared,
            &format!("const {element} *data, size_t len"),
            &format!("({}){{ data, len }}", declared.name),
        );
        declared
    }

    fn record(&mut self, ty: TypeId) -> Declared {
        let data = self.types.data(ty).expect("the exports hold only types that have a C form");
        let labels = data.variants[0].fields.iter().enumerate();
        let labels =
            labels.map(|(index, field)| field.name.as_deref().map_or_else(|| format!("_{index}"), str::to_owned));
        let members = self.members(ty, labels, Scope::default());
        let made_up = match data.kind {
            DataKind::Tuple => members.iter().fold("Tuple".to_owned(), |word, (_, _, member)| word + &member.word),
            _ => members.iter().fold("Record".to_owned(), |word, (_, label, _)| word + &capitalised(label)),
        };
        let aliases = self.aliases.remove(&ty).unwrap_or_default();
        let (name, word) = self.claim(aliases.first().unwrap_or(&made_up));
        self.sources.declarations += &format!("\n{}", typedef_struct(&name, &members));
        for alias in aliases.iter().skip(1) {
            let (alias, _) = self.claim(alias);
            self.sources.declarations += &format!("typedef {name} {alias};\n");
        }
        let has_slices = members.iter().any(|(_, _, member)| member.has_slices);
        let declared = Declared { row: self.struct_row(ty, &name, &members), name, word, has_slices };
        if has_slices {
            self.make_and_free(&declared, &format!("{} value", declared.name), "value");
        }
        declared
    }

    /// The fields of a record or a tuple that have any bytes, under these labels.
    pub fn members(&mut self, ty: TypeId, labels: impl Iterator<Item = String>, mut scope: Scope) -> Vec<Member> {
        let fields = self.types.children(ty).zip(labels).enumerate();
        let members = fields.map(|(index, (field, label))| (index, scope.claim_bare(&label), self.declare(field)));
        members.filter(|(_, _, member)| !member.is_void()).collect()
    }

    pub fn struct_row(&mut self, ty: TypeId, name: &str, members: &[Member]) -> String {
        let form = TypeForm { types: self.types, ty };
        let part = |(index, label, member): &Member| {
            let (_, roc_offset) = form.field(0, *index);
            format!("{{ {}, offsetof({name}, {label}), {roc_offset} }}", member.row)
        };
        let parts: Vec<String> = members.iter().map(part).collect();
        self.row(
            ty,
            "RECORD",
            &format!("sizeof({name})"),
            members.iter().any(|(_, _, member)| member.has_slices),
            &parts,
        )
    }

    /// Defines a row in the runtime's table, and gives its address.
    fn row(&mut self, ty: TypeId, kind: &str, c_size: &str, has_slices: bool, parts: &[String]) -> String {
        let form = TypeForm { types: self.types, ty };
        let cell_size = if form.is_boxed() { form.cell_size(0) } else { 0 };
        let table =
            if parts.is_empty() { "NULL".to_owned() } else { format!("(const Part[]){{ {} }}", parts.join(", ")) };
        let (name, roc_size, count) =
            (format!("Declared{}At{}", ty.index(), self.sources.definitions.len()), form.size(), parts.len());
        self.sources.definitions += &format!(
            "static const CType {name} = {{ {kind}, {c_size}, {roc_size}, {cell_size}, {has_slices}, {table}, {count} }};\n"
        );
        format!("&{name}")
    }

    /// `_make` takes `parameters`, and deeply copies the `value` that they give.
    fn make_and_free(&mut self, Declared { name, row, .. }: &Declared, parameters: &str, value: &str) {
        let signature = format!("{}_Status {name}_make({parameters}, {name} *result)", self.sources.prefix);
        self.sources.add_function(
            format!("{name}_make"),
            &signature,
            &format!("return roc_library_copy({row}, &{value}, result);"),
        );
        let signature = format!("void {name}_free({name} *value)");
        self.sources.add_function(format!("{name}_free"), &signature, &format!("roc_library_free({row}, value);"));
    }
}

pub(super) fn typedef_struct(name: &str, members: &[Member]) -> String {
    let lines: String = members.iter().map(|(_, label, member)| format!("    {} {label};\n", member.name)).collect();
    format!("typedef struct {{\n{lines}}} {name};\n")
}
