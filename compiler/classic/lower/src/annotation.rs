//! Types as written: in an annotation, or as the body of a declaration.

use roc_classic_syntax::ast;
use roc_lower::Build;
use roc_report::{Diagnostic, Loc, Span};

use crate::exports::{DeclInfo, DeclSort};
use crate::scope::Binding;
use crate::{Lowerer, arguments, repeats, with_stack, without_repeats};
use roc_can::{
    Annotation, Constraint, DeclId, DeclKind, DeclRef, FieldKind, FieldType, Name, Node, TagType, Type, TypeId,
    TypeVarId, builtin_types,
};
use roc_lower::Reference;

/// What the type being read belongs to.
pub(crate) enum Owner {
    /// An annotation, with the variables that it has introduced so far.
    Annotation(Vec<TypeVarId>),
    Decl(DeclId),
}

impl Lowerer<'_> {
    /// Leaves the annotation's variables in scope, for the annotations nested in its definition.
    pub(crate) fn annotation(&mut self, annotation: &ast::Annotation) -> Annotation {
        let mut owner = Owner::Annotation(Vec::new());
        let first_reference = self.decl_references.len();
        let ty = self.ty(&annotation.ty, &mut owner);
        self.check_recursive_types(first_reference);
        let Owner::Annotation(variables) = owner else { unreachable!("the owner keeps its kind") };
        let constraints = self.constraints(annotation.constraints, &variables);
        Annotation { ty, variables, constraints, methods: None }
    }

    /// A `where` clause on some of `variables`, which are in scope.
    pub(crate) fn constraints(&mut self, clauses: &[ast::Constraint], variables: &[TypeVarId]) -> Vec<Constraint> {
        for (first, again) in repeats(clauses.iter().map(|clause| clause.variable)) {
            let name = clauses[first].variable;
            let problem = Diagnostic::error(format!("This `where` names `{}` twice", name.value), again)
                .also(name.span, "first here")
                .hint(format!("Join the abilities with `&`, as in `{} implements Hash & Eq`.", name.value));
            self.report(problem);
        }
        let mut constraints = Vec::new();
        for clause in clauses {
            // Variables are numbered as they are introduced, and an enclosing definition's come earlier. A clause on
            // such a one, or on none at all, asks for nothing: alpha4 accepts it, and packages have them.
            let variable = self.scope.type_vars.get(clause.variable.value).copied();
            let own = variable.filter(|variable| variables.first().is_some_and(|first| first <= variable));
            for name in clause.abilities {
                if let (Some((ability, _)), Some(variable)) = (self.use_ability(name), own) {
                    constraints.push(Constraint { variable, ability, span: name.span });
                }
            }
        }
        constraints
    }

    pub(crate) fn ty(&mut self, ty: &Loc<ast::Type>, owner: &mut Owner) -> TypeId {
        let span = ty.span;
        if let ast::Type::Parens(inner) = ty.value {
            return with_stack(|| self.ty(inner, owner));
        }
        let kind = with_stack(|| match ty.value {
            ast::Type::Var(name) => self.type_variable(Loc::new(span, name), owner),
            ast::Type::Wildcard => self.unnamed_variable(Type::Wildcard, "*", span, owner),
            ast::Type::Inferred => self.unnamed_variable(Type::Infer, "_", span, owner),
            ast::Type::Apply { name, args } => self.type_application(name, args, span, owner),
            ast::Type::Function { params, effectful, result } => {
                Type::Function { params: self.types(params, owner), result: self.ty(result, owner), effectful }
            }
            ast::Type::Record { fields, extension } => {
                let lower = |field: &ast::FieldType| FieldType {
                    name: Name::new(field.name.value),
                    name_span: field.name.span,
                    ty: self.ty(&field.ty, owner),
                    kind: if field.optional { FieldKind::Omissible } else { FieldKind::Required },
                };
                let lowered = fields.iter().map(lower).collect();
                let fields = self.distinct(lowered, "field", fields.iter().map(|field| field.name));
                Type::Record { fields, extension: extension.map(|extension| self.ty(extension, owner)) }
            }
            ast::Type::Tuple { elements, extension } => Type::Tuple {
                elements: self.types(elements, owner),
                extension: extension.map(|extension| self.ty(extension, owner)),
            },
            ast::Type::TagUnion { tags, extension } => {
                let lower = |tag: &ast::TagType| TagType {
                    name: Name::new(tag.name.value),
                    name_span: tag.name.span,
                    payload: self.types(tag.payloads, owner),
                };
                let lowered = tags.iter().map(lower).collect();
                let tags = self.distinct(lowered, "tag", tags.iter().map(|tag| tag.name));
                Type::Union { tags, extension: extension.map(|extension| self.ty(extension, owner)) }
            }
            ast::Type::As(body, header) => self.inline_alias(body, header, owner),
            ast::Type::Parens(_) | ast::Type::Malformed => Type::Error,
        });
        let id = self.add_type(kind, span);
        if let (Owner::Decl(from), Type::Apply { decl, .. }) = (&*owner, &self.module.types[id].kind)
            && decl.module == self.module.id
        {
            self.decl_references.push(Reference { from: *from, to: decl.decl, at: id });
        }
        id
    }

    fn types(&mut self, types: &[Loc<ast::Type>], owner: &mut Owner) -> Vec<TypeId> {
        types.iter().map(|ty| self.ty(ty, owner)).collect()
    }

    fn distinct<'n, T>(
        &mut self,
        items: Vec<T>,
        what: &str,
        names: impl ExactSizeIterator<Item = ast::Name<'n>> + Clone,
    ) -> Vec<T> {
        let repeated = repeats(names.clone());
        let names: Vec<_> = if repeated.is_empty() { Vec::new() } else { names.collect() };
        for &(first, again) in &repeated {
            let title = format!("This type has the {what} `{}` twice", names[first].value);
            self.report(Diagnostic::error(title, again).also(names[first].span, "first here"));
        }
        without_repeats(items, &repeated)
    }

    pub(crate) fn add_type_variable(&mut self, name: ast::Name) -> TypeVarId {
        self.module.type_vars.push(Node { kind: Name::new(name.value), span: name.span })
    }

    fn type_variable(&mut self, name: ast::Name, owner: &mut Owner) -> Type {
        if let Some(&known) = self.scope.type_vars.get(name.value) {
            return Type::Var(known);
        }
        match owner {
            Owner::Annotation(introduced) => {
                let variable = self.add_type_variable(name);
                self.scope.type_vars.insert(Name::new(name.value), variable);
                introduced.push(variable);
                Type::Var(variable)
            }
            Owner::Decl(decl) => {
                let decl = &self.module.decls[*decl];
                let params: Vec<&str> =
                    decl.params.iter().map(|&param| self.module.type_vars[param].kind.as_str()).collect();
                let header = [&[decl.name.as_str()], &params[..], &[name.value]].concat().join(" ");
                let problem =
                    Diagnostic::error(format!("The type variable `{}` is not declared", name.value), name.span)
                        .hint(format!("List it after the type's name: `{header}`."))
                        .suggest(name.value, params);
                self.report(problem);
                Type::Error
            }
        }
    }

    fn unnamed_variable(&mut self, ty: Type, sign: &str, span: Span, owner: &Owner) -> Type {
        let Owner::Decl(decl) = *owner else { return ty };
        let name = self.module.decls[decl].name;
        let problem = Diagnostic::error(format!("A type declaration cannot contain `{sign}`"), span)
            .hint(format!("Use a named variable, and list it after the type's name, as in `{name} a`."));
        self.report(problem);
        Type::Error
    }

    fn type_application(
        &mut self,
        name: &Loc<ast::Qualified>,
        written: &[Loc<ast::Type>],
        span: Span,
        owner: &mut Owner,
    ) -> Type {
        let before_args = self.problems.list.len();
        let args = self.types(written, owner);
        let Some(DeclInfo { decl, arity, sort }) = self.use_type(name) else { return Type::Error };
        let name = name.value.name;
        if let DeclSort::Ability(_) = sort {
            let problem = Diagnostic::error(format!("`{name}` is an ability, not a type"), span)
                .hint(format!("Use a variable, and end the annotation with `where a implements {name}`."));
            self.report(problem);
            return Type::Error;
        }
        if decl == builtin_types::INT && args.is_empty() {
            return match owner {
                Owner::Annotation(_) => Type::Apply { decl, args: vec![self.add_type(Type::Infer, span)] },
                Owner::Decl(_) => Type::Apply { decl: builtin_types::I64, args },
            };
        }
        if args.len() == arity {
            return Type::Apply { decl, args };
        }
        let mut problem =
            Diagnostic::error(format!("The type `{name}` takes {}, but has {}", arguments(arity), args.len()), span);
        if matches!(written, [Loc { value: ast::Type::Tuple { elements, .. }, .. }] if elements.len() == arity) {
            problem = problem.hint(format!(
                "Separate a type's arguments with spaces, as in `{name} a b`: parentheses make a tuple."
            ));
        } else if args.len() > arity && arity > 0 {
            // The same slip has left an argument without its own.
            self.problems.list.truncate(before_args);
            problem =
                problem.hint("An argument that has arguments of its own needs parentheses, as in `List (List U8)`.");
        }
        self.report(problem);
        Type::Error
    }

    /// `body as Name a b` declares an alias, and applies it to the variables `a` and `b` of the enclosing type.
    fn inline_alias(&mut self, body: &Loc<ast::Type>, header: &ast::TypeHeader, owner: &mut Owner) -> Type {
        let decl = self.add_decl(header.name, None);
        let reference: DeclRef = self.module.decl_ref(decl);
        let info = DeclInfo { decl: reference, arity: header.params.len(), sort: DeclSort::Alias };
        self.scope.types.insert(Name::new(header.name.value), Binding { meaning: Some(info), span: header.name.span });
        let lower = |&param: &ast::Name| {
            let variable = self.type_variable(param, owner);
            self.add_type(variable, param.span)
        };
        let args = header.params.iter().map(lower).collect();
        let outer_variables = std::mem::take(&mut self.scope.type_vars);
        self.declare_params(decl, header.params);
        self.module.decls[decl].kind = DeclKind::Alias(self.ty(body, &mut Owner::Decl(decl)));
        self.scope.type_vars = outer_variables;
        Type::Apply { decl: reference, args }
    }
}
