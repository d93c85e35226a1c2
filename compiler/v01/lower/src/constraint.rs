//! `where` clauses and `where` aliases, which become the types that [`roc_can::Annotation::methods`] describes.

use roc_can::{DeclId, DeclKind, Name, Node, TagType, Type, TypeId, TypeVarId};
use roc_lower::Build;
use roc_report::Diagnostic;
use roc_syntax::limits::with_stack;
use roc_v01_syntax::ast::{self, Constraint};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Lowerer;
use crate::annotation::{Reading, TypeReader};
use crate::exports::{Polarity, Sort, TypeName};

/// A use of an alias stands for all its methods and variables, so aliases of aliases can double them.
const LARGEST_ALIAS: usize = 1_000;

impl<'a> Lowerer<'a> {
    pub(crate) fn where_clause(&mut self, written: &ast::Where<'a>, reader: &mut TypeReader) -> TypeId {
        let elements = written.items.iter().filter_map(|constraint| self.constraint(constraint, reader)).collect();
        self.add_type(Type::Tuple { elements, extension: None }, written.span)
    }

    fn constraint(&mut self, written: &Constraint<'a>, reader: &mut TypeReader) -> Option<TypeId> {
        match *written {
            Constraint::Method { variable, name, signature } => {
                let payload = vec![self.type_variable(variable, reader), self.ty(&signature, Polarity::OUTPUT, reader)];
                reader.methods += 1;
                let tags = vec![TagType { name: Name::new(name.value), name_span: name.span, payload }];
                Some(self.add_type(Type::Union { tags, extension: None }, variable.span.to(signature.span)))
            }
            Constraint::Alias { variable, alias, args } => {
                let span = variable.span.to(args.map_or(alias.span(), |args| args.span));
                let mut all = vec![self.type_variable(variable, reader)];
                let both_ways = Polarity { output: true, input: true };
                all.extend(self.types(ast::items_of(args), both_ways, reader));
                let found = self.where_alias(alias).filter(|&(decl, _)| {
                    let wanted = self.info(decl).params.len();
                    self.has_arity(alias, wanted, all.len() - 1, span)
                });
                reader.has_failed |= found.is_none();
                let (decl, (hidden, size)) = found?;
                reader.methods += 1 + size;
                for _ in 0..hidden {
                    let variable = self.module.type_vars.push(Node { kind: Name::new("_"), span });
                    reader.variables.push(variable);
                    all.push(self.add_type(Type::Var(variable), span));
                }
                Some(self.add_type(Type::Apply { decl, args: all }, span))
            }
        }
    }

    /// With the numbers of its hidden parameters and of its methods. `None` has been reported.
    fn where_alias(&mut self, path: ast::Path) -> Option<(roc_can::DeclRef, (usize, usize))> {
        let name = self.declaration(path);
        if let TypeName::Decl(decl) = name
            && decl.module == self.module.id
        {
            if let Some(None) = self.waiting_aliases.get(&decl.decl) {
                self.report(Diagnostic::error(format!("`{path}` is defined in terms of itself"), path.span()));
                return None;
            }
            self.define_where_alias(decl.decl);
        }
        match name {
            TypeName::Broken => return None,
            TypeName::Decl(decl) => match self.info(decl).sort {
                Sort::WhereAlias { hidden, methods } => return Some((decl, (hidden, methods))),
                Sort::Broken => return None,
                _ => {}
            },
            TypeName::Var(_) => {}
        }
        let problem = Diagnostic::error(format!("`{path}` is a type, not a set of methods"), path.span());
        self.report(problem.hint("A set of methods is declared with `a.Name : where [a.method : a -> Str]`."));
        None
    }

    /// Does nothing if it is defined already.
    pub(crate) fn define_where_alias(&mut self, decl: DeclId) {
        let Some((place, written)) = self.waiting_aliases.get_mut(&decl).and_then(Option::take) else { return };
        let mut reader = TypeReader::new(Reading::Constraints);
        let (mut params, body) = self.at(place, |this| {
            let names: Vec<_> = [written.receiver].iter().chain(ast::items_of(written.params)).copied().collect();
            (this.type_parameters(&names), with_stack(|| this.where_clause(written.constraints, &mut reader)))
        });
        let (hidden, methods) = (reader.variables.len(), reader.methods);
        if hidden.max(methods) > LARGEST_ALIAS {
            let note =
                format!("The limit is {LARGEST_ALIAS} entries or variables, with those of the sets that it uses.");
            self.report(Diagnostic::error("This set of methods is too large", written.name.span).note(note));
            reader.has_failed = true;
        }
        let sort = if reader.has_failed { Sort::Broken } else { Sort::WhereAlias { hidden, methods } };
        self.info_mut(self.module.decl_ref(decl)).sort = sort;
        params.extend(reader.variables);
        (self.module.decls[decl].params, self.module.decls[decl].kind) = (params, DeclKind::Alias(body));
        self.waiting_aliases.remove(&decl);
    }

    /// Whether each variable with a constraint is decided by the type, or by a constraint on one that is.
    /// `in_clause` are those that only the clause mentions.
    pub(crate) fn are_reachable(&mut self, clause: TypeId, in_clause: &[TypeVarId]) -> bool {
        let Type::Tuple { elements, .. } = &self.module.types[clause].kind else { return true };
        let mut leads_to: FxHashMap<TypeVarId, Vec<TypeVarId>> = FxHashMap::default();
        for &entry in elements {
            let mut mentioned = Vec::new();
            self.visit_type(entry, &mut |ty, _| {
                if let Type::Var(variable) = self.module.types[ty].kind {
                    mentioned.push(variable);
                }
            });
            leads_to.entry(mentioned[0]).or_default().extend(&mentioned[1..]);
        }
        let undecided: FxHashSet<TypeVarId> = in_clause.iter().copied().collect();
        let mut decided: Vec<TypeVarId> = leads_to.keys().copied().filter(|it| !undecided.contains(it)).collect();
        while let Some(variable) = decided.pop() {
            decided.extend(leads_to.remove(&variable).unwrap_or_default());
        }
        let Some(stray) = leads_to.into_keys().min() else { return true };
        let Node { kind: name, span } = self.module.type_vars[stray];
        let problem = Diagnostic::error(format!("The type variable `{name}` is only in the `where` clause"), span);
        self.report(problem.note("No use of this definition could tell which type it is."));
        false
    }
}
