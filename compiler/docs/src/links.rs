//! Where a name in a signature or a doc comment leads.

use crate::{Page, Site};
use std::collections::HashMap;

pub(crate) struct Links {
    /// By `Module`, by `Module.name`, and by the bare name of a type that only one module has.
    addresses: HashMap<String, Option<String>>,
}

/// Where a name is mentioned.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scope<'a> {
    pub module: &'a str,
    pub entry: &'a str,
}

impl Scope<'_> {
    pub(crate) fn of(page: &Page) -> Scope<'_> {
        Scope { module: &page.module, entry: "" }
    }
}

/// A module on its own is named after its file, which may be called anything.
pub(crate) fn file_name(page: &Page) -> String {
    page.module.replace(|letter: char| !letter.is_alphanumeric() && letter != '.', "_") + ".html"
}

impl Links {
    pub(crate) fn new(site: &Site) -> Links {
        let mut addresses = HashMap::new();
        for page in &site.pages {
            for entry in &page.entries {
                let address = Some(format!("{}#{}", file_name(page), entry.name));
                addresses.insert(format!("{}.{}", page.module, entry.name), address.clone());
                if entry.name.starts_with(char::is_uppercase) {
                    addresses.entry(entry.name.clone()).and_modify(|ambiguous| *ambiguous = None).or_insert(address);
                }
            }
        }
        for page in &site.pages {
            addresses.entry(page.module.clone()).or_insert(Some(file_name(page)));
        }
        Links { addresses }
    }

    /// A name is looked for in the types around the entry, in its module, anywhere, and then beside the module.
    pub(crate) fn address(&self, name: &str, Scope { module, entry }: Scope) -> Option<&str> {
        let nested = owners(entry).map(|owner| format!("{module}.{owner}.{name}"));
        let neighbours = owners(module).skip(1).map(|owner| format!("{owner}.{name}"));
        let mut candidates = nested.chain([format!("{module}.{name}"), name.to_owned()]).chain(neighbours);
        candidates.find_map(|candidate| self.addresses.get(&candidate)?.as_deref())
    }
}

/// `A.B.C`, `A.B` and `A`.
fn owners(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| Some(path.rsplit_once('.')?.0))
}
