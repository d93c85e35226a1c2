//! Importing from `platform "cli"`, which is built in for both dialects.

use roc_can::ModuleId;
use roc_report::{Diagnostic, Loc};

use crate::embedded;
use crate::loader::Loader;
use crate::package::PackageId;

/// What a header calls it.
pub(crate) const CLI: &str = "cli";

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
        let problem = Diagnostic::error(format!("The platform has no module `{}`", name.value), name.span)
            .note(format!("Its modules are {}.", exposed.join(", ")))
            .suggest(name.value, exposed);
        self.diagnostics.push(problem);
        None
    }
}
