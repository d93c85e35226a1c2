//! Types as written.

use roc_can::{Annotation, FieldKind, FieldType, Name, Node, TagType, Type, TypeId, TypeVarId};
use roc_lower::{Build, arguments, repeats, without_repeats};
use roc_report::{Diagnostic, Loc, Span};
use roc_syntax::limits::with_stack;
use roc_v01_syntax::ast;

use crate::Lowerer;
use crate::exports::{Polarity, TypeName};
use crate::type_decl::has_defaults;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reading {
    Annotation,
    /// What a platform requires, where `..` stands for whatever the app adds.
    Required,
    /// The body of a type, whose variables are its parameters.
    Declaration,
    /// The body of a `where` alias.
    Constraints,
}

pub(crate) struct TypeReader {
    reading: Reading,
    /// The variables that this has introduced.
    pub variables: Vec<TypeVarId>,
    /// The record that directly backs a nominal type, which may have defaults and padding.
    pub nominal_record: Option<Span>,
    /// How many entries its `where` clause has, with those of aliases.
    pub methods: usize,
    pub has_failed: bool,
}

impl TypeReader {
    pub fn new(reading: Reading) -> TypeReader {
        TypeReader { reading, variables: Vec::new(), nominal_record: None, methods: 0, has_failed: false }
    }
}

impl<'a> Lowerer<'a> {
    /// Its new variables stay in scope.
    pub(crate) fn annotation(&mut self, written: &ast::Annotation<'a>, reading: Reading) -> Annotation {
        self.annotation_with(written, TypeReader::new(reading))
    }

    pub(crate) fn annotation_with(&mut self, written: &ast::Annotation<'a>, mut reader: TypeReader) -> Annotation {
        let ty = self.ty(&written.ty, Polarity::OUTPUT, &mut reader);
        let in_type = reader.variables.len();
        let mut methods = written.constraints.map(|constraints| self.where_clause(constraints, &mut reader));
        if let Some(clause) = methods.filter(|_| !reader.has_failed) {
            methods = self.are_reachable(clause, &reader.variables[in_type..]).then_some(clause);
        }
        Annotation { ty, variables: reader.variables, constraints: Vec::new(), methods }
    }

    pub(crate) fn bind_type_variable(&mut self, name: ast::Name) -> TypeVarId {
        let text = name.value;
        if text.starts_with('$') || text.ends_with('_') {
            let problem = Diagnostic::warning("The name of a type variable should be a plain word", name.span);
            self.report(problem.hint("Leave out a `$` at its start, or a `_` at its end."));
        }
        let variable = self.module.type_vars.push(Node { kind: Name::new(text), span: name.span });
        self.scope.type_vars.insert(Name::new(text), variable);
        variable
    }

    pub(crate) fn type_variable(&mut self, name: ast::Name, reader: &mut TypeReader) -> TypeId {
        let ast::Name { span, value: text } = name;
        let kind = match self.scope.type_vars.get(text) {
            Some(variable) => {
                if text.starts_with('_') && reader.variables.first().is_some_and(|&first| first <= variable) {
                    let problem = Diagnostic::warning(format!("`{text}` is used more than once"), span);
                    self.report(problem.hint("A `_` in front says that a variable occurs only once. Remove it."));
                }
                Type::Var(variable)
            }
            None if reader.reading == Reading::Declaration => {
                let problem = Diagnostic::error(format!("Unknown type variable `{text}`"), span)
                    .note("A declaration can use only its own parameters.")
                    .hint(format!("Add it after the type's name, as in `Name({text})`."));
                self.problems.report_unknown(problem);
                reader.has_failed = true;
                Type::Error
            }
            None => {
                reader.variables.push(self.bind_type_variable(name));
                Type::Var(reader.variables[reader.variables.len() - 1])
            }
        };
        self.add_type(kind, span)
    }

    pub(crate) fn ty(&mut self, written: &Loc<ast::Type<'a>>, polarity: Polarity, reader: &mut TypeReader) -> TypeId {
        let span = written.span;
        let kind = match written.value {
            ast::Type::Var(name) => return self.type_variable(Loc::new(span, name), reader),
            ast::Type::Parens(inner) => return with_stack(|| self.ty(inner, polarity, reader)),
            _ => with_stack(|| self.type_kind(written, polarity, reader)),
        };
        reader.has_failed |= matches!(kind, Type::Error);
        self.add_type(kind, span)
    }

    pub(crate) fn types(
        &mut self,
        written: &[Loc<ast::Type<'a>>],
        polarity: Polarity,
        reader: &mut TypeReader,
    ) -> Vec<TypeId> {
        written.iter().map(|ty| self.ty(ty, polarity, reader)).collect()
    }

    fn type_kind(&mut self, written: &Loc<ast::Type<'a>>, polarity: Polarity, reader: &mut TypeReader) -> Type {
        match written.value {
            ast::Type::Inferred if matches!(reader.reading, Reading::Declaration | Reading::Constraints) => {
                let problem = Diagnostic::error("A declaration cannot have a `_`", written.span);
                self.report(problem.hint("Write the type out, or give the declaration a parameter for it."));
                Type::Error
            }
            ast::Type::Inferred => Type::Infer,
            ast::Type::Apply(path, args) => {
                self.applied_type(path, ast::items_of(args), written.span, polarity, reader)
            }
            ast::Type::Function { params, effectful, result } => {
                let params = self.types(params, polarity.then(Polarity::INPUT), reader);
                Type::Function { params, result: self.ty(result, polarity, reader), effectful }
            }
            ast::Type::Tuple(elements) => {
                Type::Tuple { elements: self.types(elements.items, polarity, reader), extension: None }
            }
            ast::Type::Record(..) if reader.reading == Reading::Annotation && has_defaults(written) => {
                Type::Apply { decl: self.unnamed_type(*written), args: Vec::new() }
            }
            ast::Type::Record(fields, rest) => {
                let backs_nominal = reader.nominal_record == Some(written.span);
                let fields = self.field_types(fields.items, backs_nominal, polarity, reader);
                Type::Record { fields, extension: rest.map(|rest| self.extension(rest, reader)) }
            }
            ast::Type::Union(tags, rest) => {
                let rest = rest.filter(|rest| tags.items.is_empty() || !self.is_redundant(rest, polarity, reader));
                let tags = self.tag_types(tags.items, polarity, reader);
                Type::Union { tags, extension: rest.map(|rest| self.extension(rest, reader)) }
            }
            ast::Type::Var(_) | ast::Type::Parens(_) | ast::Type::Malformed => Type::Error,
        }
    }

    fn applied_type(
        &mut self,
        path: ast::Path,
        written: &[Loc<ast::Type<'a>>],
        span: Span,
        polarity: Polarity,
        reader: &mut TypeReader,
    ) -> Type {
        let name = self.type_named(path);
        let params = if let TypeName::Decl(decl) = name { self.info(decl).params.clone() } else { Vec::new() };
        let polarities = params.iter().map(|param| param.polarity).chain(std::iter::repeat(Polarity::OUTPUT));
        let args =
            written.iter().zip(polarities).map(|(arg, inner)| self.ty(arg, polarity.then(inner), reader)).collect();
        match name {
            TypeName::Broken => Type::Error,
            _ if !self.has_arity(path, params.len(), written.len(), span) => Type::Error,
            TypeName::Decl(decl) => Type::Apply { decl, args },
            TypeName::Var(_) if reader.reading == Reading::Declaration => {
                let problem = Diagnostic::error(format!("`{path}` stands for a type variable"), span);
                self.report(problem.note("A declaration can use only its own parameters."));
                Type::Error
            }
            TypeName::Var(variable) => Type::Var(variable),
        }
    }

    pub(crate) fn has_arity(&mut self, path: ast::Path, wanted: usize, given: usize, span: Span) -> bool {
        if wanted != given {
            let problem =
                Diagnostic::error(format!("`{path}` takes {}, but is given {given}", arguments(wanted)), span);
            self.report(match given {
                0 => problem.hint(format!("Write them in parentheses: `{path}({})`.", vec!["_"; wanted].join(", "))),
                _ => problem,
            });
        }
        wanted == given
    }

    /// A union that values come out of is open whether or not it says so.
    fn is_redundant(&mut self, rest: &ast::Rest, polarity: Polarity, reader: &TypeReader) -> bool {
        let is_open_anyway =
            polarity == Polarity::OUTPUT && matches!(reader.reading, Reading::Annotation | Reading::Constraints);
        if rest.value.is_none() && is_open_anyway {
            let problem = Diagnostic::warning("This `..` changes nothing", rest.span)
                .note("A union in a result is already open: each use may add tags to it.");
            self.report(problem.hint("Remove it."));
        }
        rest.value.is_none() && is_open_anyway
    }

    fn extension(&mut self, rest: &ast::Rest, reader: &mut TypeReader) -> TypeId {
        let kind = match (rest.value, reader.reading) {
            (Some(name), _) => return self.type_variable(name, reader),
            (None, Reading::Annotation) => Type::Wildcard,
            (None, Reading::Required) => Type::Infer,
            (None, Reading::Declaration | Reading::Constraints) => {
                let problem = Diagnostic::error("A declaration cannot have a bare `..`", rest.span);
                self.report(problem.hint("Remove it, or make it a parameter: `Name(others) : [A, ..others]`."));
                reader.has_failed = true;
                Type::Error
            }
        };
        self.add_type(kind, rest.span)
    }

    /// Reports the names that occur twice, and gives the items without the earlier of them.
    pub(crate) fn distinct<'n, T>(
        &mut self,
        what: &str,
        names: impl ExactSizeIterator<Item = ast::Name<'n>> + Clone,
        items: Vec<T>,
    ) -> Vec<T> {
        let repeated = repeats(names.clone());
        let names: Vec<_> = if repeated.is_empty() { Vec::new() } else { names.collect() };
        for &(first, again) in &repeated {
            let problem = Diagnostic::error(format!("The {what} `{}` is here twice", names[first].value), again);
            self.report(problem.also(names[first].span, "here is the first").hint("Remove one of them."));
        }
        without_repeats(items, &repeated)
    }

    fn field_types(
        &mut self,
        written: &[ast::FieldType<'a>],
        backs_nominal: bool,
        polarity: Polarity,
        reader: &mut TypeReader,
    ) -> Vec<FieldType> {
        let (mut fields, mut names) = (Vec::new(), Vec::new());
        // Padding is no part of the type. Only a host's layout has it.
        for field in written.iter().filter(|field| !(backs_nominal && field.name.value.starts_with('_'))) {
            let ty = self.ty(&field.ty, polarity, reader);
            if let Some(default) = field.default.filter(|_| !backs_nominal) {
                let problem = Diagnostic::error("This record cannot have defaults", default.span);
                self.report(problem.hint("Declare it as a type of its own, with `:=` and no `..`, or make the field optional: `name ?: Type`."));
            }
            if field.name.value == "_" {
                self.report(Diagnostic::error("Only the record of a nominal type can have padding", field.name.span));
            } else {
                let kind = if field.optional { FieldKind::Optional } else { FieldKind::Required };
                fields.push(FieldType { name: Name::new(field.name.value), name_span: field.name.span, ty, kind });
                names.push(field.name);
            }
        }
        let count = fields.len();
        let fields = self.distinct("field", names.iter().copied(), fields);
        reader.has_failed |= fields.len() < count;
        fields
    }

    fn tag_types(&mut self, written: &[ast::TagType<'a>], polarity: Polarity, reader: &mut TypeReader) -> Vec<TagType> {
        let tag = |tag: &ast::TagType<'a>| TagType {
            name: Name::new(tag.name.value),
            name_span: tag.name.span,
            payload: self.types(ast::items_of(tag.payload), polarity, reader),
        };
        let tags = written.iter().map(tag).collect();
        self.distinct("tag", written.iter().map(|tag| tag.name), tags)
    }
}
