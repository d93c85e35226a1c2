//! Where a name in a signature or a doc comment leads.

use crate::{Page, Site};
use std::collections::HashMap;

pub(crate) struct Links {
    /// By `Module`, by `Module.name`, and by the bare name of a type that only one module has.
    addresses: HashMap<String, Option<String>>,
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

    /// A name is first looked for in the module that mentions it, and then among that module's neighbours.
    pub(crate) fn address(&self, name: &str, from: &str) -> Option<&str> {
        let neighbour = from.split_once('.').map(|(package, _)| format!("{package}.{name}"));
        let mut candidates = [Some(format!("{from}.{name}")), Some(name.to_string()), neighbour].into_iter().flatten();
        candidates.find_map(|candidate| self.addresses.get(&candidate)?.as_deref())
    }
}
