//! The library's module for Roc 0.1: the files of `stdlib/v01/` and the 0.1 names of the registry's rows.
//!
//! A row that is written in those files gets the definition whose id is its place among such rows. Any other name, or
//! family of names, gets a definition with the name's signature that stands for the row.
//!
//! The files share their types. Declaring one again with the backing `[]` adds items to it, which is also how classic's
//! types get theirs. `Classic.` reaches any row or type of the classic library.

use roc_can::builtin_types::{self, NumberDecls, v01};
use roc_can::{DeclRef, DefBody, DefId, DefOrigin, Item, Module, ModuleId, Name, NumberType};
use roc_lower::Build;
use roc_registry::{Symbol, V01_NAMES, V01Name};
use roc_report::{Diagnostic, Loc, Span};
use roc_v01_syntax::ast::{self, Path, StmtKind};
use rustc_hash::FxHashMap;

use crate::annotation::{Reading, TypeReader};
use crate::declare::Declared;
use crate::exports::{Binding, Sort, TypeInfo, TypeName, Value};
use crate::scope::Place;
use crate::{Canonical, Environment, Lowerer, Role, Source};

/// With the numbers and vectors, the types that are in scope everywhere, each under its last name.
const PUBLIC: &str =
    "Str Bool List Dict Set Box Try Iter Stream Range Hasher Numeral Num Encoding Encoding.Json Crypto Sort";
const VECTORS: &str = "U8x16 I8x16 U16x8 I16x8 U32x4 I32x4 U64x2 I64x2";
/// With the numbers and vectors, the types that `Num` holds.
const IN_NUM: &str = "Range Numeral";

pub(crate) struct Library {
    /// By their bare names.
    classic_types: FxHashMap<Name, DeclRef>,
    /// The definitions of the rows that the files have yet to define, by their qualified names.
    reserved: FxHashMap<String, DefId>,
    /// The declarations that have a body.
    defined: rustc_hash::FxHashSet<DeclRef>,
}

/// What [`roc_can::Items`] lists a type's items under.
pub(crate) fn as_owner(decl: DeclRef) -> DeclRef {
    NumberType::ALL.into_iter().find(|number| number.alias() == decl).map_or(decl, NumberType::marker)
}

fn number_names() -> impl Iterator<Item = &'static str> {
    NumberType::ALL
        .into_iter()
        .map(|number| builtin_types::ALL[number.alias().decl.index()].name)
        .chain(VECTORS.split(' '))
}

/// The same whether or not it is written with `Num.`.
fn qualified_name(owner: &str, name: &str) -> String {
    format!("{}.{name}", owner.strip_prefix("Num.").unwrap_or(owner))
}

/// Whether the name is where a row of `stdlib/v01` is defined.
fn is_definition(name: &V01Name) -> bool {
    let row = name.symbol.row();
    name.symbol.v01_index().is_some()
        && qualified_name(name.owner, name.name) == qualified_name(row.module.name(), row.name)
}

/// The names, with those that share one signature and one row together.
fn families() -> Vec<Vec<&'static V01Name>> {
    let (mut families, mut positions) = (Vec::<Vec<_>>::new(), FxHashMap::default());
    for name in V01_NAMES {
        // A signature that spells the type inside a method's name cannot be shared.
        let signature = if name.written.contains('<') { name.signature } else { name.written };
        let position = *positions.entry((name.symbol, name.location, signature)).or_insert(families.len());
        families.resize(families.len().max(position + 1), Vec::new());
        families[position].push(name);
    }
    families
}

/// Whether the family's signature has placeholders.
fn is_shared(family: &[&V01Name]) -> bool {
    family.iter().any(|member| member.signature != family[0].signature)
}

/// The signatures of all names as the text of a module: one annotation a family.
pub fn row_signatures() -> String {
    let line = |family: &Vec<&V01Name>| {
        let signature = if is_shared(family) { family[0].written } else { family[0].signature };
        format!("# {}, at {}\n{} : {signature}\n\n", family[0], family[0].location, family[0].name)
    };
    families().iter().map(line).collect()
}

/// `rows` is [`row_signatures`], parsed. Neither it nor any of `files` has a syntax error.
pub fn canonicalize_library<'a>(classic: &Module, rows: Source<'a>, files: &[Source<'a>]) -> Canonical {
    let environment = Environment::new(&|_| unreachable!("the library imports nothing"), Role::Root);
    let mut lowerer = Lowerer::new(ModuleId::STDLIB_V01, Name::new("stdlib"), &environment);
    let span = rows.tree.header.span;
    lowerer.files.push((rows.text, Default::default()));
    lowerer.declare_builtins(classic, span);
    let mut declared = Declared::default();
    files.iter().for_each(|&file| lowerer.declare_file(file, &mut declared));
    lowerer.place = Place::default();
    lowerer.publish_types(span);
    if lowerer.problems.list.is_empty() {
        lowerer.define_types(&mut declared);
        let signatures = rows.tree.stmts.iter().map(|stmt| match stmt.kind {
            StmtKind::Annotation(signature) => signature,
            _ => unreachable!("the text holds only annotations"),
        });
        let families = families();
        let (own, others): (Vec<_>, Vec<_>) =
            families.iter().zip(signatures).partition(|(family, _)| family.len() == 1 && is_definition(family[0]));
        others.into_iter().for_each(|(family, signature)| lowerer.define_family(family, signature));
        lowerer.define_values(declared);
        own.into_iter().for_each(|(family, signature)| lowerer.check_row(family[0], signature));
        lowerer.hide_items_without_rows();
    }
    lowerer.finish(true)
}

impl<'a> Lowerer<'a> {
    fn declare_builtins(&mut self, classic: &Module, span: Span) {
        let mut classic_types = FxHashMap::default();
        for (id, decl) in classic.decls.iter() {
            classic_types.entry(decl.name).or_insert(classic.decl_ref(id));
            self.exports
                .types
                .insert(classic.decl_ref(id), TypeInfo::new(decl.name, None, Sort::Builtin, decl.params.len()));
        }
        self.info_mut(builtin_types::BOOL).tags = Some(vec![Name::new("False"), Name::new("True")]);
        for &name in v01::ALL.iter().chain(&["Num", "Builtin"]) {
            let decl = self.add_decl(Loc::new(span, name), Sort::Builtin, 0);
            self.bind_type(Loc::new(span, name), TypeName::Decl(decl), false);
        }
        for name in PUBLIC.split(' ').chain(number_names()) {
            if let Some(&decl) = classic_types.get(&Name::new(name)).filter(|_| self.find_type(name).is_none()) {
                self.bind_type(Loc::new(span, name), TypeName::Decl(decl), false);
            }
        }
        let mut reserved = FxHashMap::default();
        for symbol in Symbol::all().filter(|symbol| symbol.v01_index().is_some()) {
            let name = qualified_name(symbol.row().module.name(), symbol.row().name);
            reserved.insert(name.clone(), self.add_def(Name::new(&name), span, DefOrigin::Source));
        }
        self.library = Some(Library { classic_types, reserved, defined: Default::default() });
    }

    /// The definition that is kept for a row of this name.
    pub(crate) fn reserved_def(&mut self, name: Name) -> Option<DefId> {
        let (owner, name) = name.as_str().rsplit_once('.')?;
        self.library.as_mut()?.reserved.remove(&qualified_name(owner, name))
    }

    /// In the library, the type that a declaration adds to, and whether it gives the type its backing.
    pub(crate) fn reopened_type(&mut self, written: &ast::TypeDecl, sort: Sort) -> Option<(DeclRef, bool)> {
        self.library.as_ref()?;
        let name = written.name.value;
        let is_in_num = self.place.owner.is_some_and(|owner| self.info(owner).name.as_str() == "Num");
        let known = self.members_mut(true).types.get(name).copied();
        let known = known.or_else(|| self.files[0].1.types.get(name).copied().filter(|_| is_in_num));
        let decl = match known.map(|it| it.meaning) {
            Some(TypeName::Decl(decl)) => decl,
            _ => {
                let decl = self.add_decl(written.name, sort, 0);
                self.bind_type(written.name, TypeName::Decl(decl), false);
                decl
            }
        };
        if decl.module != self.module.id {
            return Some((decl, false));
        }
        let is_empty = matches!(written.body.value, ast::Type::Union(tags, None) if tags.items.is_empty());
        if is_empty && self.library.as_ref()?.defined.contains(&decl) {
            return Some((decl, false));
        } else if !self.library.as_mut()?.defined.insert(decl) && self.info(decl).tags != Some(Vec::new()) {
            self.report(Diagnostic::error(format!("`{name}` has a backing already"), written.name.span));
        }
        let params = vec![Default::default(); ast::items_of(written.params).len()];
        self.module.decls[decl.decl].span = written.name.span;
        let info = self.info_mut(decl);
        (info.sort, info.params, info.tags) = (sort, params, None);
        Some((decl, true))
    }

    fn type_at(&self, path: &str) -> Option<DeclRef> {
        let mut names = path.split('.');
        let first = self.find_type(names.next()?)?.meaning;
        match names.try_fold(first, |ty, name| self.nested_type(ty, name))? {
            TypeName::Decl(decl) => Some(decl),
            TypeName::Var(_) | TypeName::Broken => None,
        }
    }

    fn publish_types(&mut self, span: Span) {
        let binding = |decl| Binding { meaning: TypeName::Decl(decl), span };
        for path in PUBLIC.split(' ').chain(number_names()).chain(["Builtin"]) {
            let Some(decl) = self.type_at(path).or_else(|| self.type_at(&format!("Num.{path}"))) else { continue };
            let name = path.rsplit('.').next().unwrap_or(path);
            self.exports.provided.types.insert(name.into(), binding(decl));
            let is_in_num = IN_NUM.split(' ').chain(number_names()).any(|it| it == name);
            for namespace in ["Builtin"].into_iter().chain(is_in_num.then_some("Num")) {
                let namespace = self.type_at(namespace).expect("the namespaces are declared first");
                self.info_mut(namespace).members.types.insert(name.into(), binding(decl));
            }
        }
        let library = self.library.as_ref().expect("the library is being read");
        let undeclared =
            v01::ALL.iter().filter(|name| !self.type_at(name).is_some_and(|it| library.defined.contains(&it)));
        let mut missing: Vec<String> =
            undeclared.map(|name| name.to_string()).chain(library.reserved.keys().cloned()).collect();
        missing.sort();
        for name in missing {
            self.report(Diagnostic::error(format!("stdlib/v01 must define `{name}`"), span));
        }
    }

    /// The type at a path that the table gives. `None` has been reported.
    fn table_type(&mut self, path: &str, span: Span) -> Option<DeclRef> {
        let found = self.type_at(path);
        if found.is_none() {
            self.problems.report_unknown(Diagnostic::error(format!("stdlib/v01 must declare `{path}`"), span));
        }
        found
    }

    /// A definition with the family's signature, whose first variables are the placeholders that are also given back.
    fn row_def(&mut self, family: &[&V01Name], signature: &ast::Signature<'a>) -> (DefId, Vec<&'static str>) {
        let (first, span) = (family[0], signature.name.span);
        // The signature `_` means that of the definition.
        if let (ast::Type::Inferred, Some(index)) = (signature.annotation.ty.value, first.symbol.v01_index()) {
            return (DefId(index as u32), Vec::new());
        }
        let is_used =
            |placeholder: &&str| first.written.split(|it: char| !it.is_alphanumeric()).any(|word| word == *placeholder);
        let used: Vec<&str> =
            first.placeholders.iter().map(|it| it.0).filter(|it| is_shared(family) && is_used(it)).collect();
        let place = Place { file: 0, owner: self.table_type(first.owner, span) };
        let annotation = self.at(place, |this| {
            let mut reader = TypeReader::new(Reading::Annotation);
            for &placeholder in &used {
                let variable = this.bind_type_variable(Loc::new(span, placeholder));
                this.scope.types.insert(Name::new(placeholder), Binding { meaning: TypeName::Var(variable), span });
                reader.variables.push(variable);
            }
            this.annotation_with(&signature.annotation, reader)
        });
        let name = if family.len() == 1 { qualified_name(first.owner, first.name) } else { first.name.to_owned() };
        let id = self.add_def(Name::new(&name), span, DefOrigin::Source);
        let def = &mut self.module.defs[id];
        (def.annotation, def.body, def.generalized, def.exposed) =
            (Some(annotation), DefBody::Row(first.symbol), true, true);
        (id, used)
    }

    fn define_family(&mut self, family: &[&V01Name], signature: &ast::Signature<'a>) {
        let ((id, used), span) = (self.row_def(family, signature), signature.name.span);
        for member in family {
            let Some(owner) = self.table_type(member.owner, span) else { continue };
            let meanings = member.placeholders.iter().filter(|(placeholder, _)| used.contains(placeholder));
            let types: Vec<_> = meanings.filter_map(|(_, ty)| self.table_type(ty, span).map(as_owner)).collect();
            let meaning = match types.is_empty() {
                true => Value::Global(self.module.global(id)),
                false => Value::Method(owner, Name::new(member.name)),
            };
            // The family's one definition may be an item of one of its types.
            if is_definition(member) {
                self.info_mut(owner).members.values.remove(member.name);
            }
            self.at(Place { file: 0, owner: Some(owner) }, |this| {
                this.bind_member(Loc::new(span, member.name), meaning)
            });
            self.add_item(owner, member.name, Item::Defined { def: id, family: types });
        }
    }

    fn check_row(&mut self, name: &V01Name, signature: &ast::Signature<'a>) {
        let place = Place { file: 0, owner: self.table_type(name.owner, signature.name.span) };
        let row_type = self.at(place, |this| this.annotation(&signature.annotation, Reading::Annotation));
        let id = DefId(name.symbol.v01_index().expect("it is defined in these files") as u32);
        let def = &self.module.defs[id];
        if name.signature != "_"
            && !def.annotation.as_ref().is_some_and(|own| roc_lower::same_annotation(&self.module, own, &row_type))
        {
            let problem = Diagnostic::error(
                format!("The definition of `{name}` needs its row's type as its annotation"),
                def.span,
            );
            self.report(problem.note(format!("The row is at {}:\n    {name} : {}", name.location, name.signature)));
        }
    }

    /// Programs can name only what the table documents, and the methods that a type derives. They cannot name `Derived`,
    /// whose items generated code calls.
    fn hide_items_without_rows(&mut self) {
        let documented: rustc_hash::FxHashSet<_> =
            V01_NAMES.iter().map(|name| (self.type_at(name.owner), name.name)).collect();
        for (&decl, info) in self.exports.types.iter_mut().filter(|(decl, _)| **decl != v01::DERIVED) {
            let is_public =
                |name: &str, meaning| matches!(meaning, Value::Method(..)) || documented.contains(&(Some(decl), name));
            info.members.values.retain(|name, binding| is_public(name, binding.meaning));
        }
    }

    /// `Classic.Int` or `Classic.Hash.TableHasher`, in the library.
    pub(crate) fn classic_type(&mut self, path: Path) -> Option<TypeName> {
        let library = self.library.as_ref().filter(|_| path.0[0].value == "Classic")?;
        let found = library.classic_types.get(&Name::new(path.last().value)).copied();
        if found.is_none() {
            self.report(Diagnostic::error("The classic library has no such type", path.span()));
        }
        Some(found.map_or(TypeName::Broken, TypeName::Decl))
    }

    /// `Classic.List.#getUnsafe`, in the library. The inner `None` has been reported.
    pub(crate) fn classic_row(&mut self, path: Path, name: ast::Name) -> Option<Option<Symbol>> {
        self.library.as_ref().filter(|_| path.0[0].value == "Classic")?;
        let module = roc_registry::Module::lookup(path.last().value);
        let found = module.and_then(|module| Symbol::lookup(module, name.value));
        if found.is_none() {
            self.report(Diagnostic::error("The classic library has no such row", path.span().to(name.span)));
        }
        Some(found)
    }
}
