//! Importing from `platform "cli"`, which is built in for both dialects.

use roc_can::{Dialect, ModuleId};
use roc_report::{Diagnostic, Loc};

use crate::embedded;
use crate::loader::Loader;
use crate::package::PackageId;

/// What a header calls it.
pub(crate) const CLI: &str = "cli";

/// The modules of basic-cli that the built-in platform lacks.
fn unsupported(dialect: Dialect) -> &'static [&'static str] {
    match dialect {
        Dialect::Classic => &["Sqlite"],
        Dialect::V01 => &["Signal", "Sqlite", "UnixSocket"],
    }
}

impl Loader<'_> {
    /// `None` has been reported.
    pub fn platform_module(&mut self, importer: PackageId, name: Loc<&str>) -> Option<ModuleId> {
        let dialect = self.state.dialect;
        let exposed = embedded::platform_exposes(dialect);
        let is_visible = importer == PackageId::PLATFORM || exposed.contains(&name.value);
        if let Some(id) = embedded::platform_module(dialect, name.value).filter(|_| is_visible) {
            self.state.add_embedded(id);
            return Some(id);
        }
        let problem = if unsupported(dialect).contains(&name.value) {
            Diagnostic::error(format!("`{}` is not supported", name.value), name.span)
                .note("It is part of basic-cli, but the built-in platform does not have it.")
        } else {
            Diagnostic::error(format!("The platform has no module `{}`", name.value), name.span)
                .note(format!("Its modules are {}.", exposed.join(", ")))
                .suggest(name.value, exposed)
        };
        self.diagnostics.push(problem);
        None
    }
}
