//! Filling in the module's [`roc_can::Index`].

use roc_can::{Name, Named};
use roc_classic_syntax::ast::StmtKind;
use roc_report::Span;

use crate::Lowerer;
use crate::items::NamedDef;
use crate::scope::{Qualifier, Value};

pub(crate) fn of_value(value: Value) -> Option<Named> {
    match value {
        Value::Local(local) => Some(Named::Local(local)),
        Value::Global(global) => Some(Named::Value(global)),
        Value::Imported(value, _) => Some(Named::Value(value.global)),
        Value::Parameter(_) | Value::Broken => None,
    }
}

impl Lowerer<'_> {
    pub(crate) fn mention(&mut self, span: Span, named: Option<Named>) {
        named.into_iter().for_each(|named| self.module.index.mention(span, named));
    }

    pub(crate) fn of_qualifier(&self, qualifier: &Qualifier) -> Option<Named> {
        match qualifier {
            Qualifier::Builtin(name) => roc_registry::Module::lookup(name).map(Named::BuiltinModule),
            Qualifier::Module { exports, .. } => exports.module.map(Named::Module),
            Qualifier::Own => Some(Named::Module(self.module.id)),
            Qualifier::Broken => None,
        }
    }

    pub(crate) fn mention_annotated(&mut self, def: NamedDef, named: Named) {
        if let StmtKind::Annotation(signature) = def.stmts[0].kind {
            self.mention(signature.name.span, Some(named));
        }
    }

    pub(crate) fn index_top_level(&mut self) {
        let values = self.top.values.iter().map(|(&name, it)| (name, of_value(it.meaning)));
        let modules = self.top.qualifiers.iter().map(|(&name, it)| (name, self.of_qualifier(&it.meaning)));
        let types = self.top.types.iter().map(|(&name, it)| (name, it.meaning.as_ref().map(|it| Named::Type(it.decl))));
        let builtin_modules = roc_registry::Module::ALL.iter().map(|&it| (it.name(), Some(Named::BuiltinModule(it))));
        let names = values.chain(modules).chain(types).chain(builtin_modules);
        let builtin_types = self.environment.library.decls().filter(|(name, _)| crate::lookup::is_reserved(name));
        self.module.index.scope = (names.filter_map(|(name, named)| Some((Name::new(name), named?))))
            .chain(builtin_types.map(|(name, decl)| (name, Named::Type(decl))))
            .collect();
    }
}
