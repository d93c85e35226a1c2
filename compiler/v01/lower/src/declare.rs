//! The first step: giving every name of a file's top level, and of its types' items, a meaning.

use std::sync::Arc;

use roc_can::{Decl, DeclId, DeclKind, DeclRef, DefId, DefOrigin, Item, Name, PROTOCOL, Type};
use roc_lower::Build;
use roc_report::{Diagnostic, Loc, Span};
use roc_syntax::limits::with_stack;
use roc_v01_syntax::ast::{self, Stmt, StmtKind, TypeKind};
use rustc_hash::FxHashMap;

use crate::exports::{Binding, Members, Sort, TypeInfo, TypeName, Value};
use crate::scope::Place;
use crate::{Lowerer, Source, pattern};

/// What is in scope, and yet to be defined.
#[derive(Default)]
pub(crate) struct Declared<'a> {
    /// The place of each is among its own items.
    pub types: Vec<(Place, DeclId, ast::TypeDecl<'a>)>,
    pub where_aliases: Vec<DeclId>,
    pub values: Vec<(Place, Waiting<'a>)>,
}

#[derive(Clone, Copy)]
pub(crate) struct Annotated<'a> {
    pub stmt: &'a Stmt<'a>,
    pub signature: &'a ast::Signature<'a>,
}

pub(crate) enum Waiting<'a> {
    Named {
        def: DefId,
        annotation: Option<Annotated<'a>>,
        stmt: &'a Stmt<'a>,
        body: &'a Loc<ast::Expr<'a>>,
    },
    Hosted(DefId, Annotated<'a>),
    /// The method that literals call, in place of a `from_interpolation` that takes the pieces and the values at once.
    InTwoStages {
        method: DefId,
        written: DefId,
    },
    /// The hidden record of all that the pattern binds, and a definition for each name.
    Parts {
        whole: DefId,
        parts: Vec<(DefId, Option<Annotated<'a>>)>,
        pattern: &'a Loc<ast::Pattern<'a>>,
        body: &'a Loc<ast::Expr<'a>>,
    },
    File(DefId, &'a ast::ImportFile<'a>),
    /// The default of a field of a type with these parameters.
    Default(DefId, &'a [ast::Name<'a>], &'a ast::FieldType<'a>),
    Expect(&'a Loc<ast::Expr<'a>>, Span),
}

/// Annotations that wait for their definitions.
#[derive(Default)]
pub(crate) struct Annotations<'a> {
    by_name: FxHashMap<&'a str, Annotated<'a>>,
    /// Those that a second one has replaced.
    replaced: Vec<Annotated<'a>>,
}

impl<'a> Annotations<'a> {
    pub fn add(&mut self, stmt: &'a Stmt<'a>, signature: &'a ast::Signature<'a>) {
        self.replaced.extend(self.by_name.insert(signature.name.value, Annotated { stmt, signature }));
    }

    pub fn take(&mut self, name: &str) -> Option<Annotated<'a>> {
        if self.by_name.is_empty() { None } else { self.by_name.remove(name) }
    }

    /// In source order.
    pub fn left_over(mut self) -> Vec<Annotated<'a>> {
        self.replaced.extend(self.by_name.into_values());
        self.replaced.sort_by_key(|annotated| annotated.stmt.span.start);
        self.replaced
    }
}

pub(crate) fn lonely_annotation(name: ast::Name) -> Diagnostic {
    Diagnostic::warning(format!("`{}` has an annotation, but no definition", name.value), name.span)
        .hint(format!("Write `{} = ...` below it, or check that the two names are the same.", name.value))
}

impl<'a> Lowerer<'a> {
    pub(crate) fn declare_file(&mut self, source: Source<'a>, declared: &mut Declared<'a>) {
        self.place = Place { file: self.files.len(), owner: None };
        self.files.push((source.text, Members::default()));
        // Imports come first, so that a clash is reported at the declaration.
        for stmt in source.tree.stmts {
            if let StmtKind::Import(import) = stmt.kind {
                self.import(import);
                self.mention_import(import);
                self.last_import = stmt.span;
            }
        }
        self.declare_all(source.tree.stmts, declared);
    }

    fn declare_all(&mut self, stmts: &'a [Stmt<'a>], declared: &mut Declared<'a>) {
        let (place, mut annotations) = (self.place, Annotations::default());
        for stmt in stmts {
            let waiting = match stmt.kind {
                StmtKind::Def(pattern, body) => self.declare_definition(stmt, pattern, body, &mut annotations),
                StmtKind::ImportFile(file) => Waiting::File(self.declare_def(file.name), file),
                StmtKind::Expect(condition) => Waiting::Expect(condition, stmt.span),
                StmtKind::Annotation(signature) => {
                    annotations.add(stmt, signature);
                    continue;
                }
                StmtKind::Type(decl) => {
                    self.declare_type(stmt, decl, false, declared);
                    continue;
                }
                StmtKind::WhereAlias(alias) => {
                    self.declare_where_alias(stmt, alias, false, declared);
                    continue;
                }
                StmtKind::Import(_) | StmtKind::Malformed(_) => continue,
                StmtKind::Var(..) | StmtKind::VarAnnotation(_) => continue,
                // Only input to a session has these.
                StmtKind::Expr(body) => {
                    let def = self.add_generated_def("#value", body.span);
                    self.input.value = stmts.last().is_some_and(|last| last.span == stmt.span).then_some(def);
                    Waiting::Named { def, annotation: None, stmt, body }
                }
            };
            declared.values.extend(self.interpolation_in_two_stages(&waiting).map(|method| (place, method)));
            declared.values.push((place, waiting));
        }
        for stmt in stmts {
            if let StmtKind::Malformed(names) = stmt.kind {
                names.iter().for_each(|&name| self.declare_broken(name));
            }
        }
        for annotated in annotations.left_over() {
            declared.values.extend(self.declare_without_body(annotated).map(|waiting| (place, waiting)));
        }
    }

    fn declare_definition(
        &mut self,
        stmt: &'a Stmt<'a>,
        pattern: &'a Loc<ast::Pattern<'a>>,
        body: &'a Loc<ast::Expr<'a>>,
        annotations: &mut Annotations<'a>,
    ) -> Waiting<'a> {
        if let Some(name) = pattern::plain_name(pattern) {
            return Waiting::Named {
                def: self.declare_def(name),
                annotation: annotations.take(name.value),
                stmt,
                body,
            };
        }
        let whole = self.add_generated_def("#parts", pattern.span);
        let names = pattern::bound_names(pattern).into_iter();
        let parts = names.map(|name| (self.declare_def(name), annotations.take(name.value))).collect();
        Waiting::Parts { whole, parts, pattern, body }
    }

    fn interpolation_in_two_stages(&mut self, waiting: &Waiting<'a>) -> Option<Waiting<'a>> {
        let (&Waiting::Named { def: written, body, .. }, owner) = (waiting, self.place.owner?) else { return None };
        let name = PROTOCOL.from_interpolation;
        let takes_two = matches!(ast::ungrouped(body).value, ast::Expr::Lambda(params, _) if params.items.len() == 2);
        (takes_two && self.module.defs[written].name == self.qualified(name.as_str())).then(|| {
            let method = self.add_generated_def("#from_interpolation", self.module.defs[written].span);
            self.module.defs[method].exposed = true;
            self.add_item(owner, name.as_str(), Item::Defined { def: method, family: Vec::new() });
            Waiting::InTwoStages { method, written }
        })
    }

    pub(crate) fn declare_def(&mut self, name: ast::Name) -> DefId {
        let full_name = self.qualified(name.value);
        let def = self.reserved_def(full_name).unwrap_or_else(|| self.add_def(full_name, name.span, DefOrigin::Source));
        self.module.defs[def].span = name.span;
        self.check_dollar(name, false);
        if self.bind_member(name, Value::Global(self.module.global(def)))
            && let Some(owner) = self.place.owner
        {
            self.module.defs[def].exposed = true;
            self.add_item(owner, name.value, Item::Defined { def, family: Vec::new() });
        }
        def
    }

    pub(crate) fn add_item(&mut self, owner: DeclRef, name: &str, item: Item) {
        Arc::make_mut(&mut self.module.items).insert((crate::library::as_owner(owner), Name::new(name)), item);
    }

    /// An item whose first parameter is annotated as a type nested in its own is a method of that type too, unless it
    /// has one of that name.
    pub(crate) fn lend_items_to_nested_types(&mut self) {
        let module = &self.module;
        let lent = module.items.iter().filter_map(|(&(owner, name), item)| {
            let &Item::Defined { def, .. } = item else { return None };
            let Type::Function { params, .. } = &module.types[module.defs[def].annotation.as_ref()?.ty].kind else {
                return None;
            };
            let Type::Apply { decl, .. } = module.types[*params.first()?].kind else { return None };
            let is_nested = matches!(self.info(decl), TypeInfo { parent, sort: Sort::Nominal { .. }, .. } if *parent == Some(owner));
            // Every type can be inspected, so that one would change what a valid program prints.
            (is_nested && name != PROTOCOL.to_inspect).then(|| ((decl, name), item.clone()))
        });
        for (key, item) in lent.collect::<Vec<_>>() {
            Arc::make_mut(&mut self.module.items).entry(key).or_insert(item);
        }
    }

    /// The name, after that of the enclosing type.
    fn qualified(&self, name: &str) -> Name {
        match self.place.owner {
            Some(owner) => Name::new(&format!("{}.{name}", self.info(owner).name)),
            None => Name::new(name),
        }
    }

    /// Whether the name was free.
    pub(crate) fn bind_member(&mut self, name: ast::Name, meaning: Value) -> bool {
        let values = &mut self.members_mut(false).values;
        let Some(&earlier) = values.get(name.value) else {
            values.insert(name.value.into(), Binding { meaning, span: name.span });
            return true;
        };
        if earlier.meaning != meaning {
            let problem = Diagnostic::error(format!("`{}` is defined twice", name.value), name.span);
            self.report(problem.also(earlier.span, "here is the first").hint("Rename one of them."));
        }
        false
    }

    fn declare_broken(&mut self, name: ast::Name) {
        let span = name.span;
        if name.value.starts_with(char::is_uppercase) {
            self.members_mut(true)
                .types
                .entry(name.value.into())
                .or_insert(Binding { meaning: TypeName::Broken, span });
        } else {
            self.members_mut(false).values.entry(name.value.into()).or_insert(Binding { meaning: Value::Broken, span });
        }
    }

    /// An annotation alone is a derived method, a function of the host, or a mistake.
    fn declare_without_body(&mut self, annotated: Annotated<'a>) -> Option<Waiting<'a>> {
        let ast::Signature { name, annotation } = *annotated.signature;
        let method = Name::new(name.value);
        match (self.place.owner, annotation.ty.value) {
            (Some(owner), ast::Type::Inferred) if PROTOCOL.is_derivable(method) => {
                self.declare_derived(owner, name);
                return None;
            }
            (Some(_), ast::Type::Inferred) => self.report(
                Diagnostic::warning(format!("`{method}` cannot be derived"), name.span)
                    .note("The methods that can are `is_eq`, `to_hash`, `parser_for`, `encoder_for`, `map` and `map!`.")
                    .hint("Write its definition below this line."),
            ),
            (_, ast::Type::Malformed) => self.declare_broken(name),
            _ if self.environment.is_in_platform => {
                return Some(Waiting::Hosted(self.declare_def(name), annotated));
            }
            _ if self.find_value(name.value).is_some_and(|known| known.meaning == Value::Broken) => {}
            _ => self.report(lonely_annotation(name)),
        }
        let undefined = Binding { meaning: Value::Undefined, span: name.span };
        self.members_mut(false).values.entry(name.value.into()).or_insert(undefined);
        None
    }

    pub(crate) fn declare_derived(&mut self, owner: DeclRef, name: ast::Name) {
        if self.bind_member(name, Value::Method(owner, Name::new(name.value))) {
            self.add_item(owner, name.value, Item::Derived);
        }
    }

    pub(crate) fn add_decl(&mut self, name: ast::Name, sort: Sort, arity: usize) -> DeclRef {
        let decl = self.module.decls.push(Decl {
            name: Name::new(name.value),
            span: name.span,
            parent: self.place.owner,
            params: Vec::new(),
            constraints: Vec::new(),
            kind: DeclKind::Primitive,
            recursive: false,
            doc: None,
        });
        let (decl, info) =
            (self.module.decl_ref(decl), TypeInfo::new(self.qualified(name.value), self.place.owner, sort, arity));
        self.exports.types.insert(decl, info);
        decl
    }

    pub(crate) fn declare_type(
        &mut self,
        stmt: &Stmt,
        written: &'a ast::TypeDecl<'a>,
        is_local: bool,
        declared: &mut Declared<'a>,
    ) {
        let sort = match crate::type_decl::kind_of(written) {
            TypeKind::Alias => Sort::Alias(None),
            kind => Sort::Nominal { opaque: kind == TypeKind::Opaque },
        };
        let arity = ast::items_of(written.params).len();
        let (decl, has_body) = self.reopened_type(written, sort).unwrap_or_else(|| {
            let decl = self.add_decl(written.name, sort, arity);
            self.bind_type(written.name, TypeName::Decl(decl), is_local);
            (decl, true)
        });
        if self.library.is_none()
            && self.place.owner.is_some_and(|owner| self.info(owner).parent.is_none())
            && self.blocks.is_empty()
        {
            self.nested_types.entry(written.name.value).or_insert(TypeName::Decl(decl));
        }
        let inside = Place { owner: Some(decl), ..self.place };
        if has_body {
            if let (ast::Type::Union(tags, None), Sort::Nominal { .. }) = (written.body.value, sort) {
                let mut names: Vec<Name> = tags.items.iter().map(|tag| Name::new(tag.name.value)).collect();
                names.sort_unstable();
                self.info_mut(decl).tags = Some(names);
            }
            self.module.decls[decl.decl].doc = stmt.docs();
            declared.types.push((inside, decl.decl, *written));
        }
        if written.kind == TypeKind::Alias && sort != Sort::Alias(None) {
            self.derive_as_a_record(decl, written.name.span);
        }
        if let Some(items) = written.items {
            self.at(inside, |this| with_stack(|| this.declare_all(items.value, declared)));
        }
    }

    pub(crate) fn declare_where_alias(
        &mut self,
        stmt: &Stmt,
        written: &'a ast::WhereAlias<'a>,
        is_local: bool,
        declared: &mut Declared<'a>,
    ) {
        let decl = self.add_decl(
            written.name,
            Sort::WhereAlias { hidden: 0, methods: 0 },
            ast::items_of(written.params).len(),
        );
        self.module.decls[decl.decl].doc = stmt.docs();
        self.bind_type(written.name, TypeName::Decl(decl), is_local);
        self.waiting_aliases.insert(decl.decl, Some((self.place, written)));
        declared.where_aliases.push(decl.decl);
    }

    /// A local name is one of the present block.
    pub(crate) fn bind_type(&mut self, name: ast::Name, meaning: TypeName, is_local: bool) {
        let block_start = self.blocks.last().and_then(|stmts| stmts.first()).map_or(0, |first| first.span.start);
        let beside = match is_local {
            true => self.scope.types.get(name.value).filter(|earlier| earlier.span.start >= block_start),
            false => self.members_mut(true).types.get(name.value).copied(),
        };
        let (ast::Name { span, value: text }, is_item) = (name, self.place.owner.is_some() && !is_local);
        match (beside, self.find_type(text)) {
            (Some(earlier), _) if earlier.meaning == meaning => {
                let problem = Diagnostic::warning(format!("`{text}` is imported twice"), span);
                return self.report(problem.also(earlier.span, "here is the first").hint("Remove one of the imports."));
            }
            (Some(earlier), _) => {
                let problem = Diagnostic::error(format!("Two types have the name `{text}`"), span);
                let hint = "Rename one of them. An import can be given another name with `as`.";
                return self.report(problem.also(earlier.span, "here is the first").hint(hint));
            }
            // An item is told from an outer type by its path.
            (None, Some(hidden)) if self.library.is_none() && hidden.meaning != TypeName::Broken && !is_item => {
                let problem = match hidden.span.file == span.file {
                    true => Diagnostic::warning(format!("`{text}` hides another type of that name"), span)
                        .also(hidden.span, "the other one"),
                    false => Diagnostic::warning(format!("`{text}` hides the builtin type of that name"), span),
                };
                self.report(problem.hint("Rename it, unless the other one is not needed here."));
            }
            (None, _) => {}
        }
        match is_local {
            true => self.scope.types.insert(Name::new(text), Binding { meaning, span }),
            false => drop(self.members_mut(true).types.insert(text.into(), Binding { meaning, span })),
        }
    }
}
