//! The standard library: the files of `stdlib/` and the registry's rows, as one module.
//!
//! Every row gets the definition whose id is its symbol's index. An op or a runtime function takes its type from the
//! row. A row that is written in Roc must be defined in its module's file, with the row's type as its annotation.

use roc_classic_syntax::ast;
use roc_lower::Build;
use roc_registry::{Implementation, Symbol};
use roc_report::{Diagnostic, Loc, Span};
use rustc_hash::FxHashMap;

use crate::exports::{DeclInfo, DeclSort, Exports};
use crate::scope::{Binding, TopScope, Value};
use crate::{Canonical, Environment, Lowerer, Source};
use roc_can::builtin_types::{self, Definition};
use roc_can::{Annotation, DeclId, DeclKind, DeclRef, DefBody, DefId, DefOrigin, Global, Module, ModuleId, Name, Type};

/// The public declarations that the compiler has no need to know by id.
const OTHER_PUBLIC_TYPES: [(&str, &str); 3] =
    [("Str", "Utf8Problem"), ("Decode", "DecodeError"), ("Decode", "DecodeResult")];

/// The module that a public builtin declaration belongs to.
pub(crate) fn home(name: &str) -> Option<&'static str> {
    let known = builtin_types::ALL.iter().map(|builtin| (builtin.module, builtin.name));
    known.chain(OTHER_PUBLIC_TYPES).find(|&(_, public)| public == name).map(|(module, _)| module)
}

pub(crate) struct Library {
    pub exports: Exports,
    /// The top level of each file but the one being read.
    pub scopes: FxHashMap<&'static str, TopScope>,
    current: Name,
    /// For each row, whether a file has defined it.
    defined: Vec<bool>,
}

/// The types of all rows as the text of a module: one annotation a row, in the order of their symbols.
pub fn row_signatures() -> String {
    let line = |symbol: Symbol| {
        let row = symbol.row();
        format!("# The row of {symbol}\n{} : {}\n\n", row.name, row.signature)
    };
    "module []\n\n".to_owned() + &Symbol::classic().map(line).collect::<String>()
}

/// `rows` is [`row_signatures`], parsed. Neither it nor any of `files` has a syntax error.
pub fn canonicalize_library(rows: Source, files: &[Source]) -> Canonical {
    let no_exports = Exports::default();
    let environment = Environment::new(&no_exports);
    let mut lowerer = Lowerer::new(Module::new(ModuleId::STDLIB, Name::new("stdlib")), &environment);
    let signatures = rows.tree.stmts.iter().map(|stmt| match stmt.kind {
        ast::StmtKind::Annotation(signature) => signature,
        _ => unreachable!("the text holds only annotations"),
    });
    let signatures: Vec<&ast::Signature> = signatures.collect();
    let (exports, scopes, defined) = (Exports::default(), FxHashMap::default(), vec![false; signatures.len()]);
    lowerer.library = Some(Library { exports, scopes, current: rows.name, defined });
    lowerer.declare_builtin_types(rows.tree.header.span);
    lowerer.declare_rows(&signatures);

    let declared: Vec<_> =
        files.iter().map(|file| lowerer.in_file(file.name, |it| it.declare_file(file.tree.stmts))).collect();
    lowerer.check_builtin_types_are_declared();
    for (file, declared) in files.iter().zip(&declared) {
        lowerer.in_file(file.name, |it| it.define_type_bodies(&declared.decls));
    }
    lowerer.check_recursive_types(0);
    for (file, declared) in files.iter().zip(&declared) {
        lowerer.text = file.text;
        lowerer.in_file(file.name, |it| it.define_values(declared, false));
    }
    for (symbol, signature) in Symbol::classic().zip(signatures) {
        lowerer.in_file(Name::new(symbol.row().module.name()), |it| it.check_row(symbol, signature));
    }
    lowerer.sort_defs();
    let exports = std::mem::take(&mut lowerer.library().exports);
    lowerer.finish(exports, None)
}

impl Lowerer<'_> {
    fn library(&mut self) -> &mut Library {
        self.library.as_mut().expect("the standard library is being read")
    }

    /// A module may go on in further files, such as `Num.text`, which share its scope.
    fn in_file<T>(&mut self, file: Name, work: impl FnOnce(&mut Self) -> T) -> T {
        let module = file.as_str().split_once('.').map_or(file, |(module, _)| Name::new(module));
        self.library().current = module;
        self.top = self.library().scopes.remove(module.as_str()).unwrap_or_default();
        let result = work(self);
        let top = std::mem::take(&mut self.top);
        self.library().scopes.insert(module.as_str(), top);
        result
    }

    fn declare_builtin_types(&mut self, span: Span) {
        for builtin in builtin_types::ALL {
            let (params, constraints) = Default::default();
            let name = Name::new(builtin.name);
            let decl = roc_can::Decl {
                name,
                span,
                parent: None,
                params,
                constraints,
                kind: DeclKind::Primitive,
                recursive: false,
                doc: None,
            };
            let id = self.module.decls.push(decl);
            let arity = match builtin.definition {
                Definition::Primitive(arity) => arity,
                Definition::NumberClass(_) => 1,
                Definition::Number(..) => 0,
                Definition::Library => continue,
            };
            let params: Vec<_> = (0..arity).map(|_| self.add_type_variable(Loc::new(span, "a"))).collect();
            let number = match builtin.definition {
                Definition::NumberClass(class) => Some((class, Type::Var(params[0]))),
                Definition::Number(class, marker) => Some((class, Type::Apply { decl: marker, args: Vec::new() })),
                Definition::Primitive(_) | Definition::Library => None,
            };
            let sort = if number.is_some() { DeclSort::Alias } else { DeclSort::Opaque };
            if let Some((class, range)) = number {
                let range = self.add_type(range, span);
                let wrap = |inner, decl: DeclRef| self.add_type(Type::Apply { decl, args: vec![inner] }, span);
                let body = [class, builtin_types::NUM].into_iter().fold(range, wrap);
                self.module.decls[id].kind = DeclKind::Alias(body);
            }
            self.module.decls[id].params = params;
            let info = DeclInfo { decl: self.module.decl_ref(id), arity, sort };
            self.library().exports.decls.insert(name, info);
        }
    }

    fn check_builtin_types_are_declared(&mut self) {
        let names = builtin_types::ALL.iter().map(|builtin| (builtin.module, builtin.name)).chain(OTHER_PUBLIC_TYPES);
        for (module, name) in names {
            if self.builtin_decl(name).is_none() {
                let span = self.module.decls[builtin_types::LIST.decl].span;
                self.report(Diagnostic::error(format!("stdlib/{module}.roc must declare `{name}`"), span));
            }
        }
    }

    /// The id that is kept for a declaration of this name in the current file.
    pub(crate) fn reserved_decl(&self, name: &str) -> Option<DeclId> {
        let current = self.library.as_ref()?.current;
        let is_it = |it: &builtin_types::BuiltinType| {
            (it.module, it.name, it.definition) == (&current, name, Definition::Library)
        };
        builtin_types::ALL.iter().position(is_it).map(|index| DeclId(index as u32))
    }

    /// Makes a declaration of the standard library known everywhere, if it is a public one.
    pub(crate) fn publish_library_decl(&mut self, name: &str, info: &DeclInfo) -> bool {
        let Some(library) = self.library.as_mut().filter(|library| home(name) == Some(&library.current)) else {
            return false;
        };
        library.exports.decls.insert(Name::new(name), info.clone());
        true
    }

    fn declare_rows(&mut self, signatures: &[&ast::Signature]) {
        for (symbol, signature) in Symbol::classic().zip(signatures) {
            let def = self.add_def(Name::new(&symbol.to_string()), signature.name.span, DefOrigin::Source);
            self.module.defs[def].exposed = true;
        }
    }

    /// The definition for a top-level name of the standard library: its row's, or else a new, private one.
    pub(crate) fn library_def(&mut self, name: ast::Name) -> Option<DefId> {
        let module = self.library.as_ref()?.current;
        let Some(symbol) = self.builtin_value(module, name.value) else {
            return Some(self.add_def(Name::new(&format!("{module}.{}", name.value)), name.span, DefOrigin::Source));
        };
        let def = Global::builtin(symbol).def;
        self.library().defined[def.index()] = true;
        self.module.defs[def].span = name.span;
        Some(def)
    }

    /// Inside the standard library, a private definition of any of its files.
    pub(crate) fn library_helper(&self, module: &str, name: &str) -> Option<Global> {
        let library = self.library.as_ref()?;
        let scope = if library.current.as_str() == module { &self.top } else { library.scopes.get(module)? };
        match scope.values.get(name)? {
            Binding { meaning: Value::Global(global), .. } => Some(*global),
            _ => None,
        }
    }

    fn check_row(&mut self, symbol: Symbol, signature: &ast::Signature) {
        let row = symbol.row();
        let id = Global::builtin(symbol).def;
        let row_type = self.scoped(|this| this.annotation(&signature.annotation));
        let is_defined = self.library().defined[id.index()];
        let file = format!("stdlib/{}.roc", row.module.name());
        let def = &self.module.defs[id];
        let title = match (&row.implementation, def.body) {
            (Implementation::Op(..) | Implementation::Runtime(..), _) if is_defined => {
                Some(format!("{file} defines `{symbol}`, but its row says that it is written in Rust"))
            }
            (Implementation::Op(..) | Implementation::Runtime(..), _) => None,
            (Implementation::Stdlib, DefBody::Expr(_)) | (Implementation::Member(_), DefBody::Member { .. }) => {
                match &def.annotation {
                    Some(own) if roc_lower::same_annotation(&self.module, own, &row_type) => None,
                    Some(_) => Some(format!("The definition of `{symbol}` does not have its row's type")),
                    None => Some(format!("The definition of `{symbol}` needs its row's type as an annotation")),
                }
            }
            (Implementation::Member(ability), _) => {
                Some(format!("`{symbol}` has a row, but is no member of `{ability}` in {file}"))
            }
            (Implementation::Stdlib | Implementation::V01Stdlib, _) => {
                Some(format!("`{symbol}` has a row, but no definition in {file}"))
            }
        };
        if let Some(title) = title {
            let own_span = def.annotation.as_ref().map_or(def.span, |own| self.module.types[own.ty].span);
            let problem = Diagnostic::error(title, own_span)
                .note(format!("The row is at {}:\n    {symbol} : {}", row.location, row.signature));
            self.report(problem);
        }
        self.complete_row(id, row_type, row.primitive().is_some() && !is_defined);
    }

    fn complete_row(&mut self, id: DefId, row_type: Annotation, is_primitive: bool) {
        let def = &mut self.module.defs[id];
        def.generalized = true;
        def.annotation.get_or_insert(row_type);
        if is_primitive {
            def.body = DefBody::Builtin;
        }
    }
}
