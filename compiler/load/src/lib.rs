//! Finds, reads and checks the modules of a program, each after those that it imports.
//!
//! [`load`] takes a file; a [`Session`] takes one input after another. Both give a [`Loaded`] whatever is wrong with the
//! source: later stages may use it only if it has no errors. The standard library and the built-in platform were checked
//! when the compiler was built (see `build/`). The file that is loaded decides the dialect of the whole program.

mod bundle_url;
mod classic;
mod contents;
mod dialect;
mod embedded;
mod exports;
mod files;
mod host;
mod importable;
mod loader;
mod locate;
mod memo;
mod package;
mod platform;
mod root;
mod selection;
mod session;
mod source;
mod targets;
mod url;
mod v01;

use std::io;
use std::path::{Path, PathBuf};

pub use bundle_url::{BUNDLE_EXTENSION, hash_in_bundle_name};
pub use contents::package_contents;
pub use embedded::{builtin_sources, is_builtin_file, platform_modules, stdlib};
pub use files::{Disk, Files, MAX_READ_BYTES, Memory, cache_folder, describe as describe_read_error, normalize};
pub use host::{HOST_RUNTIME_SYMBOLS, Platform};
pub use importable::importable;
pub use locate::{PackageOptions, limit_in_bytes};
pub use memo::Memo;
use roc_can::{DefId, Dialect, Global, ModuleId, Name};
use roc_report::{Diagnostic, FileId, SourceMap};
use roc_types::{CheckedModule, Program};
pub use session::{Input, Session, Typing};
pub use targets::{HostInput, HostTarget, Output, target_names};
pub use url::PackageUrl;

/// Puts the package at this URL into this folder, if it takes at most so many bytes, or says in a sentence why it could not.
pub type Download<'a> = &'a dyn Fn(&PackageUrl, &Path, u64) -> Result<(), String>;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub files: &'a dyn Files,
    /// The header to use for a plain module, in place of the nearest `main.roc`.
    pub main: Option<&'a Path>,
    /// `pf` means the built-in platform wherever no header gives it another meaning.
    pub implicit_platform: bool,
    /// Input to a session may name hidden rows, as `stdlib/` does. They are not memory-safe: this is for testing them.
    pub hidden_builtins: bool,
    /// Without it, a package that is not in the cache is an error.
    pub download: Option<Download<'a>>,
    /// Where downloaded packages are kept, if not under [`cache_folder`].
    pub package_cache: Option<&'a Path>,
    pub packages: &'a PackageOptions,
    /// What earlier loads of this program have inferred.
    pub memo: Option<&'a Memo>,
}

impl<'a> Options<'a> {
    pub fn new(files: &'a dyn Files) -> Options<'a> {
        Options {
            files,
            main: None,
            implicit_platform: false,
            hidden_builtins: false,
            download: None,
            package_cache: None,
            packages: const { &PackageOptions::DEFAULT },
            memo: None,
        }
    }
}

/// What the header of the loaded file says that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RootKind {
    App,
    Module,
    /// A platform too.
    Package,
}

/// Where a module came from.
#[derive(Clone, Debug)]
pub struct ModuleFile {
    pub id: ModuleId,
    pub name: Name,
    pub file: FileId,
    /// Absolute. `None` for a module of the built-in platform, and for input to a session.
    pub path: Option<PathBuf>,
    /// Its `expect`s are the root's tests: it is in the root's own package, or in Roc 0.1 in one that is named by path.
    pub own: bool,
}

#[derive(Clone)]
pub struct Loaded {
    pub sources: SourceMap,
    pub program: Program,
    pub diagnostics: Vec<Diagnostic>,
    pub root: ModuleId,
    pub kind: RootKind,
    /// For an app on a built-in platform: its `main_for_host! : {} => I32`.
    pub entry: Option<Global>,
    /// For someone's own platform, and for an app on one.
    pub platform: Option<Platform>,
    /// Every module but the standard library, each after those that it imports.
    pub modules: Vec<ModuleFile>,
    /// For a package: the modules that it exposes.
    pub exposed_modules: Vec<ModuleId>,
}

impl Loaded {
    pub fn has_errors(&self) -> bool {
        roc_report::has_errors(&self.diagnostics)
    }

    pub fn dialect(&self) -> Dialect {
        self.root_module().module.dialect
    }

    pub fn root_module(&self) -> &CheckedModule {
        self.program.module(self.root)
    }

    /// The modules of the root's own package, the root among them.
    pub fn own_modules(&self) -> impl Iterator<Item = &CheckedModule> {
        self.modules.iter().filter(|module| module.own).map(|module| self.program.module(module.id))
    }

    /// Whether any function outside the builtins stands under `# roc: in-place`.
    pub fn has_promises(&self) -> bool {
        let mut written = self.modules.iter().filter(|module| !is_builtin_file(module.file));
        written.any(|module| self.program.module(module.id).module.has_promises)
    }

    /// The type of a top-level value, as a user would write it.
    pub fn type_of(&self, global: Global) -> String {
        self.program.module(global.module).print_def(self.dialect(), global.def)
    }

    /// The root's top-level value of this name.
    pub fn find(&self, name: &str) -> Option<Global> {
        let def: DefId = self.root_module().module.find_def(name)?;
        Some(Global { module: self.root, def })
    }
}

/// The dialect that a file is in, if it is the root of a build. It may read the files that its header names.
/// If those do not tell, the rest of the text does.
pub fn dialect_of(path: &Path, text: &str, files: &dyn Files) -> Dialect {
    dialect::of_root(files, &files::normalize(path), text.as_bytes()).unwrap_or_else(|| dialect::of_body(text, ""))
}

/// Checks the file and all that it imports. It fails only if that file, or `options.main`, cannot be read; the error
/// then names it.
pub fn load(path: &Path, options: Options) -> io::Result<Loaded> {
    loader::Loader::new(loader::State::new(), options).load_root(path)
}

/// Checks one module, `Main.roc`, that can import only the built-in platform, as `pf`.
pub fn load_text(text: &str) -> Loaded {
    let (mut files, path) = (Memory::new(), Path::new("Main.roc"));
    files.insert(path, text);
    load(path, Options { implicit_platform: true, ..Options::new(&files) }).expect("the file is in memory")
}
