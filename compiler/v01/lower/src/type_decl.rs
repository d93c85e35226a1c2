//! The second step: the bodies of declared types.

use roc_can::{DeclId, DeclKind, Name, PROTOCOL, Placed, Type, TypeVarId};
use roc_lower::Build;
use roc_report::Diagnostic;
use roc_v01_syntax::ast::{self, Stmt, StmtKind, TypeKind};

use crate::Lowerer;
use crate::annotation::{Reading, TypeReader};
use crate::declare::{Declared, Waiting};
use crate::exports::{Polarity, Sort, TypeName};
use crate::scope::Place;

/// An alias of a record with defaults is a nominal type that has the methods of a record.
pub(crate) fn kind_of(written: &ast::TypeDecl) -> TypeKind {
    if written.kind == TypeKind::Alias && has_defaults(&written.body) { TypeKind::Nominal } else { written.kind }
}

pub(crate) fn has_defaults(ty: &ast::Loc<ast::Type>) -> bool {
    matches!(ty.value, ast::Type::Record(fields, None) if fields.items.iter().any(|field| field.default.is_some()))
}

impl<'a> Lowerer<'a> {
    /// It adds the defaults of fields to the values that wait.
    pub(crate) fn define_types(&mut self, declared: &mut Declared<'a>) {
        for &(place, decl, written) in &declared.types {
            let defaults = self.at(place, |this| this.define_type(decl, &written));
            declared.values.extend(defaults.into_iter().map(|default| (place, default)));
        }
        self.check_type_graph(declared.types.iter().map(|&(_, decl, _)| decl).collect());
        declared.where_aliases.iter().for_each(|&alias| self.define_where_alias(alias));
    }

    fn define_type(&mut self, decl: DeclId, written: &ast::TypeDecl<'a>) -> Vec<Waiting<'a>> {
        let params = self.type_parameters(ast::items_of(written.params));
        let mut reader = TypeReader::new(Reading::Declaration);
        if kind_of(written) == TypeKind::Alias {
            self.reveal_outer_type(decl, written.name.value);
        }
        let mut backing = &written.body;
        while let ast::Type::Parens(inner) = backing.value {
            backing = inner;
        }
        let mut with_defaults: &[ast::FieldType] = &[];
        if let (ast::Type::Record(fields, _), TypeKind::Nominal | TypeKind::Opaque) = (backing.value, kind_of(written))
        {
            (reader.nominal_record, with_defaults) = (Some(backing.span), fields.items);
        }
        let body = self.ty(backing, Polarity::OUTPUT, &mut reader);

        let (mut defaults, mut waiting) = (Vec::new(), Vec::new());
        // After an error in the backing, a default would only report it again.
        for field in with_defaults.iter().filter(|field| !reader.has_failed && !field.name.value.starts_with('_')) {
            if let Some(default) = field.default {
                let def =
                    self.add_generated_def(&format!("#{}.{}", written.name.value, field.name.value), default.span);
                defaults.push((Name::new(field.name.value), def));
                waiting.push(Waiting::Default(def, ast::items_of(written.params), field));
            }
        }
        let (own, order) = (self.module.decl_ref(decl), self.declared_order(with_defaults, &params));
        self.module.decls[decl].params = params;
        self.module.decls[decl].kind = match kind_of(written) {
            TypeKind::Alias => {
                self.info_mut(own).sort = match self.module.types[body].kind {
                    Type::Apply { decl: target, .. } => Sort::Alias(Some(target)),
                    Type::Error => Sort::Broken,
                    _ => Sort::Alias(None),
                };
                DeclKind::Alias(body)
            }
            kind => DeclKind::Nominal { backing: body, opaque: kind == TypeKind::Opaque, defaults, order },
        };
        waiting
    }

    /// The fields of a nominal record, if any of them is padding.
    fn declared_order(&mut self, fields: &[ast::FieldType<'a>], params: &[TypeVarId]) -> Vec<Placed> {
        let is_padding = |field: &ast::FieldType| field.name.value.starts_with('_');
        if !fields.iter().any(is_padding) {
            return Vec::new();
        }
        let place = |field: &ast::FieldType<'a>| {
            if !is_padding(field) {
                return Placed::Field(Name::new(field.name.value));
            }
            let body = self.ty(&field.ty, Polarity::OUTPUT, &mut TypeReader::new(Reading::Declaration));
            let alias = self.add_decl(ast::Loc::new(field.name.span, "#padding"), Sort::Alias(None), params.len()).decl;
            (self.module.decls[alias].params, self.module.decls[alias].kind) = (params.to_vec(), DeclKind::Alias(body));
            Placed::Padding(alias)
        };
        fields.iter().map(place).collect()
    }

    /// An alias cannot contain itself, so among items `Shape : Shape` makes a private type public.
    fn reveal_outer_type(&mut self, alias: DeclId, name: &str) {
        let Some(parent) = self.info(self.module.decl_ref(alias)).parent else { return };
        let outside = Place { owner: self.info(parent).parent, ..self.place };
        if let Some(outer) = self.at(outside, |this| this.find_type(name)) {
            self.scope.types.insert(Name::new(name), outer);
        }
    }

    /// Puts them in scope.
    pub(crate) fn type_parameters(&mut self, names: &[ast::Name]) -> Vec<TypeVarId> {
        for (first, again) in roc_lower::repeats(names.iter().copied()) {
            let problem = Diagnostic::error(format!("Two parameters have the name `{}`", names[first].value), again);
            self.report(problem.also(names[first].span, "here is the first"));
        }
        names.iter().map(|&name| self.bind_type_variable(name)).collect()
    }

    /// A record with defaults in an annotation is like an alias of it that nothing else can name.
    pub(crate) fn unnamed_type(&mut self, record: ast::Loc<ast::Type<'a>>) -> roc_can::DeclRef {
        let fields = if let ast::Type::Record(fields, _) = record.value { fields.items } else { &[] };
        let names: Vec<&str> = fields.iter().map(|field| field.name.value).collect();
        let name = ast::Loc::new(record.span, Name::new(&format!("{{ {} }}", names.join(", "))).as_str());
        let written = ast::TypeDecl { name, params: None, kind: TypeKind::Alias, body: record, items: None };
        let (decl, mut declared) = (self.add_decl(name, Sort::Nominal { opaque: false }, 0), Declared::default());
        self.derive_as_a_record(decl, record.span);
        declared.types.push((Place { owner: Some(decl), ..self.place }, decl.decl, written));
        self.define_types(&mut declared);
        self.define_values(declared);
        decl
    }

    pub(crate) fn derive_as_a_record(&mut self, decl: roc_can::DeclRef, span: roc_report::Span) {
        for method in [PROTOCOL.is_eq, PROTOCOL.to_hash, PROTOCOL.parser_for, PROTOCOL.encoder_for] {
            let inside = Place { owner: Some(decl), ..self.place };
            self.at(inside, |this| this.declare_derived(decl, ast::Loc::new(span, method.as_str())));
        }
    }

    /// A declaration in a block.
    pub(crate) fn local_type(&mut self, stmt: &'a Stmt<'a>) {
        let mut declared = Declared::default();
        match stmt.kind {
            StmtKind::Type(&ast::TypeDecl { name, params: None, kind: TypeKind::Alias, body, .. })
                if matches!(body.value, ast::Type::Var(_)) =>
            {
                let variable = self.enclosing_variable(body);
                return self.bind_type(name, variable, true);
            }
            StmtKind::Type(written) => self.declare_type(stmt, written, true, &mut declared),
            StmtKind::WhereAlias(written) => self.declare_where_alias(stmt, written, true, &mut declared),
            _ => {}
        }
        self.define_types(&mut declared);
        self.define_values(declared);
    }

    /// The `a` of `T : a`.
    fn enclosing_variable(&mut self, written: ast::Loc<ast::Type>) -> TypeName {
        let ast::Type::Var(name) = written.value else { return TypeName::Broken };
        self.scope.type_vars.get(name).map(TypeName::Var).unwrap_or_else(|| {
            let problem = Diagnostic::error(format!("Unknown type variable `{name}`"), written.span)
                .note("It must come from the annotation of a function around this block.")
                .suggest(name, self.scope.type_vars.names());
            self.report(problem);
            TypeName::Broken
        })
    }
}
