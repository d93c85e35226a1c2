//! Filling in the module's [`roc_can::Index`].

use roc_can::{LocalId, Name, Named};
use roc_report::Span;
use roc_v01_syntax::ast::{self, Exposed, Header};

use crate::Lowerer;
use crate::declare::Annotated;
use crate::exports::{TypeName, Value};

fn of_value(value: Value) -> Option<Named> {
    match value {
        Value::Local(local) => Some(Named::Local(local)),
        Value::Global(global) => Some(Named::Value(global)),
        Value::Method(owner, name) => Some(Named::Method(Some(owner), name)),
        Value::Unfinished | Value::Undefined | Value::Broken => None,
    }
}

fn of_type(ty: TypeName) -> Option<Named> {
    if let TypeName::Decl(decl) = ty { Some(Named::Type(decl)) } else { None }
}

impl Lowerer<'_> {
    pub(crate) fn mention_type(&mut self, span: Span, ty: TypeName) {
        of_type(ty).into_iter().for_each(|named| self.module.index.mention(span, named));
    }

    pub(crate) fn mention_annotated(&mut self, annotated: Option<Annotated>, local: LocalId) {
        annotated.into_iter().for_each(|it| self.module.index.mention(it.signature.name.span, Named::Local(local)));
    }

    /// Notes that `name` means what `bound` now does.
    fn mention_as(&mut self, name: ast::Name, bound: ast::Name) {
        let value = self.find_value(bound.value).and_then(|it| of_value(it.meaning));
        if let Some(named) = value.or_else(|| of_type(self.find_type(bound.value)?.meaning)) {
            [name, bound].into_iter().for_each(|it| self.module.index.mention(it.span, named));
        }
    }

    fn mention_listed(&mut self, entries: &[Exposed]) {
        for &entry in entries {
            match entry {
                Exposed::Value(name, alias) => self.mention_as(name, alias.unwrap_or(name)),
                Exposed::Type(path, alias) => self.mention_as(path.last(), alias.unwrap_or(path.last())),
                Exposed::Tags(path) => self.mention_as(path.last(), path.last()),
            }
        }
    }

    /// The import's names must be in scope.
    pub(crate) fn mention_import(&mut self, import: &ast::Import) {
        let main = self.environment.imports.get(&import.span).and_then(|&module| self.exports_of(module).main);
        self.mention_type(import.path.0[0].span, main.map_or(TypeName::Broken, TypeName::Decl));
        self.mention_as(import.path.last(), import.alias.unwrap_or(import.path.last()));
        self.mention_listed(ast::items_of(import.exposing));
    }

    pub(crate) fn index_top_level(&mut self, header: Header) {
        match header {
            Header::Module(listed) | Header::App(listed, _) | Header::Package(listed, _) => {
                self.mention_listed(listed.items);
            }
            Header::Platform(platform) => {
                let linked = platform.provides.items.iter().filter(|linked| linked.owner.is_none());
                linked.for_each(|linked| self.mention_as(linked.name, linked.name));
            }
            Header::None | Header::Malformed => {}
        }
        let names = self.surroundings().flat_map(|members| {
            let values = members.values.iter().map(|(name, it)| (name, of_value(it.meaning)));
            values.chain(members.types.iter().map(|(name, it)| (name, of_type(it.meaning))))
        });
        self.module.index.scope = names.filter_map(|(name, named)| Some((Name::new(name), named?))).collect();
    }
}
