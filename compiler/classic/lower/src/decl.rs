//! Declarations of aliases and opaque types: first their names, and then their bodies.

use roc_classic_syntax::ast::{self, StmtKind};
use roc_report::Diagnostic;

use crate::annotation::Owner;
use crate::exports::{DeclInfo, DeclSort};
use crate::{Lowerer, repeats, unused};
use roc_can::Names;
use roc_can::{Decl, DeclId, DeclKind, Name};

/// A declaration whose name is in scope, and whose body is yet to be read.
pub(crate) type Declared<'s> = (DeclId, &'s ast::Stmt<'s>);

impl Lowerer<'_> {
    /// Its kind is a placeholder until its body is read.
    pub(crate) fn add_decl(&mut self, name: ast::Name, doc: Option<String>) -> DeclId {
        let (params, constraints) = Default::default();
        let decl = Decl {
            name: Name::new(name.value),
            span: name.span,
            parent: None,
            params,
            constraints,
            kind: DeclKind::Primitive,
            recursive: false,
            doc,
        };
        match self.reserved_decl(name.value) {
            Some(reserved) => {
                self.module.decls[reserved] = decl;
                reserved
            }
            None => self.module.decls.push(decl),
        }
    }

    pub(crate) fn declare_types<'s>(&mut self, stmts: &'s [ast::Stmt<'s>]) -> Vec<Declared<'s>> {
        let mut declared = Vec::new();
        for stmt in stmts {
            let (name, arity) = match stmt.kind {
                StmtKind::Alias { header, .. } | StmtKind::Opaque(ast::OpaqueDef { header, .. }) => {
                    (header.name, header.params.len())
                }
                StmtKind::Ability { name, .. } if self.block_dependencies.is_empty() => (name, 0),
                StmtKind::Ability { name, members } => {
                    self.refuse_local_ability(name, members);
                    continue;
                }
                _ => continue,
            };
            let decl = self.add_decl(name, stmt.docs());
            let sort = match stmt.kind {
                StmtKind::Ability { members, .. } => self.declare_members(decl, members),
                StmtKind::Opaque(_) => DeclSort::Opaque,
                _ => DeclSort::Alias,
            };
            let info = DeclInfo { decl: self.module.decl_ref(decl), arity, sort };
            let has_abilities = matches!(
                stmt.kind,
                StmtKind::Ability { .. } | StmtKind::Opaque(ast::OpaqueDef { abilities: Some(_), .. })
            );
            if !self.publish_library_decl(name.value, &info) && !has_abilities {
                self.usage.watch(unused::Kind::Type, name);
            }
            self.bind_type(name, Some(info));
            declared.push((decl, stmt));
        }
        declared
    }

    pub(crate) fn define_types(&mut self, declared: &[Declared]) {
        let first_reference = self.decl_references.len();
        self.define_type_bodies(declared);
        self.check_recursive_types(first_reference);
    }

    /// The caller checks the cycles that the bodies form.
    pub(crate) fn define_type_bodies(&mut self, declared: &[Declared]) {
        for &(decl, stmt) in declared {
            self.scoped(|this| {
                this.scope.type_vars = Names::default();
                match stmt.kind {
                    StmtKind::Alias { header, annotation } => {
                        let body = this.decl_body(decl, header, annotation);
                        this.module.decls[decl].kind = DeclKind::Alias(body);
                    }
                    StmtKind::Opaque(opaque) => {
                        let payload = this.decl_body(decl, &opaque.header, &opaque.annotation);
                        let implements = this.implementations(opaque);
                        this.module.decls[decl].kind = DeclKind::Opaque { payload, implements };
                    }
                    StmtKind::Ability { members, .. } => this.define_members(decl, members),
                    _ => unreachable!("only declarations are declared"),
                }
            });
        }
    }

    fn decl_body(&mut self, decl: DeclId, header: &ast::TypeHeader, annotation: &ast::Annotation) -> roc_can::TypeId {
        self.declare_params(decl, header.params);
        // A type that only mentions itself is still unused.
        let was_used = self.usage.is_marked(header.name.span);
        let body = self.ty(&annotation.ty, &mut Owner::Decl(decl));
        if !was_used {
            self.usage.unmark(header.name.span);
        }
        let params = self.module.decls[decl].params.clone();
        self.module.decls[decl].constraints = self.constraints(annotation.constraints, &params);
        body
    }

    pub(crate) fn declare_params(&mut self, decl: DeclId, params: &[ast::Name]) {
        for (first, again) in repeats(params.iter().copied()) {
            let title = format!("This type has the parameter `{}` twice", params[first].value);
            self.report(Diagnostic::error(title, again).also(params[first].span, "first here"));
        }
        for &param in params {
            let variable = self.add_type_variable(param);
            self.scope.type_vars.insert(Name::new(param.value), variable);
            self.module.decls[decl].params.push(variable);
        }
    }
}
