//! The standard library and the built-in platform, as the build script checked them. Each part is decoded when first needed.
//!
//! Their files have the first ids of every source map, and their modules the first ids of every program.

use std::sync::{Arc, OnceLock};

use roc_can::{Dialect, ModuleId};
use roc_report::{FileId, SourceMap};
use roc_types::{CheckedModule, Interface};

use crate::exports::Exports;

pub(crate) struct Embedded {
    pub name: &'static str,
    pub file: FileId,
    pub imports: &'static [ModuleId],
    outline: &'static [u8],
    body: &'static [u8],
}

include!(concat!(env!("OUT_DIR"), "/index.rs"));

/// What an importer needs of a checked module.
#[derive(Clone)]
pub(crate) struct Outline {
    pub exports: Exports,
    pub interface: Arc<Interface>,
}

fn decode<T: serde::Deserialize<'static>>(bytes: &'static [u8]) -> T {
    postcard::from_bytes(bytes).expect("the build script encoded this very type")
}

pub(crate) fn outline(id: ModuleId) -> &'static Outline {
    static DECODED: [OnceLock<Outline>; MODULES.len()] = [const { OnceLock::new() }; MODULES.len()];
    DECODED[id.index()].get_or_init(|| {
        let (exports, interface) = decode(MODULES[id.index()].outline);
        Outline { exports, interface }
    })
}

pub(crate) fn body(id: ModuleId) -> &'static Arc<CheckedModule> {
    static DECODED: [OnceLock<Arc<CheckedModule>>; MODULES.len()] = [const { OnceLock::new() }; MODULES.len()];
    DECODED[id.index()].get_or_init(|| decode(MODULES[id.index()].body))
}

/// The checked standard library.
pub fn stdlib() -> &'static CheckedModule {
    body(ModuleId::STDLIB)
}

/// A source map with the files of the standard library and the platform, and no others.
pub fn builtin_sources() -> SourceMap {
    let mut sources = SourceMap::new();
    for &(name, text) in SOURCES {
        sources.add(name, text);
    }
    sources
}

/// Whether the file is part of the standard library or of the built-in platform.
pub fn is_builtin_file(file: FileId) -> bool {
    (file.0 as usize) < SOURCES.len()
}

/// The modules of `platform "cli"` that an app may import.
pub(crate) fn platform_exposes(dialect: Dialect) -> &'static [&'static str] {
    match dialect {
        Dialect::Classic => PLATFORM_EXPOSES,
        Dialect::V01 => V01_CLI_EXPOSES,
    }
}

/// The modules of the built-in platforms that an app can use, each with whether it has to import it.
pub fn platform_modules(dialect: Dialect) -> impl Iterator<Item = (&'static CheckedModule, bool)> {
    let exposed =
        platform_exposes(dialect).iter().filter_map(move |name| Some((platform_module(dialect, name)?, true)));
    let echo = (dialect == Dialect::V01).then_some((V01_ECHO, false));
    exposed.chain(echo).map(|(id, is_imported)| (&**body(id), is_imported))
}

/// A module of `platform "cli"`. Those of classic Roc come before `Echo`, and those of Roc 0.1 after it.
pub(crate) fn platform_module(dialect: Dialect, name: &str) -> Option<ModuleId> {
    let ids = match dialect {
        Dialect::Classic => 0..V01_ECHO.0,
        Dialect::V01 => V01_ECHO.0 + 1..MODULES.len() as u32,
    };
    ids.map(ModuleId).find(|id| !id.is_stdlib() && MODULES[id.index()].name == name)
}
