//! The header of someone's own platform: what passes between the program and the host, and what to link with.

use std::path::{Path, PathBuf};

use roc_can::{DefBody, Exposed, Global, HostInterface, Linked, ModuleId};
use roc_report::{Diagnostic, Loc, Span};
use roc_v01_syntax::ast::{self, PlatformHeader};
use rustc_hash::FxHashMap;

use crate::loader::{Loader, Site};
use crate::targets::{self, HostInput, HostTarget};
use crate::v01;

/// What every host defines, whatever its platform's header says.
pub const HOST_RUNTIME_SYMBOLS: [&str; 6] =
    ["roc_alloc", "roc_realloc", "roc_dealloc", "roc_dbg", "roc_expect_failed", "roc_crashed"];

const RESERVED_PREFIX: &str = "roc__";

#[derive(Clone, Debug)]
pub struct Platform {
    pub interface: HostInterface,
    pub targets: Vec<HostTarget>,
    /// Where the app names it, or without an app, its own name.
    pub span: Span,
}

impl Loader<'_> {
    /// Reads the header of the platform's own module, which has been checked as `main`.
    pub fn read_platform(&mut self, site: Site, tree: &ast::Module, main: ModuleId, span: Span) -> Option<Platform> {
        let ast::Header::Platform(header) = tree.header.value else { return None };
        let package = &self.state.packages[site.package];
        let (root, mut problems) = (package.root.clone(), symbol_problems(header));
        let targets = targets::read(header, &root, &mut problems);
        for input in targets.iter().flat_map(|target| &target.inputs) {
            let HostInput::File(path, span) = input else { continue };
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            problems.extend(package.may_read(path, Loc::new(*span, &name)).err().map(|problem| *problem));
        }
        self.diagnostics.extend(problems);

        let files = v01::module_files(&root, tree);
        let listed = ast::items_of(header.hosted).iter();
        let hosted: Vec<Linked> = listed.filter_map(|entry| self.hosted(site, main, entry, &files)).collect();
        self.check_all_listed(site, &hosted, header);
        let module = &self.state.program.module(main).module;
        let provided = header.provides.items.iter().filter_map(|entry| {
            let def = module.find_def(entry.name.value).filter(|&def| module.exposed.contains(&Exposed::Value(def)))?;
            Some(linked(entry, module.global(def)))
        });
        let declared = header.requires.items.iter().flat_map(|required| ast::items_of(required.types));
        let sealed = declared.filter_map(|(name, _)| module.decls.iter().find(|(_, decl)| decl.span == name.span));
        let sealed = sealed.map(|(id, _)| module.decl_ref(id)).collect();
        Some(Platform { interface: HostInterface { provided: provided.collect(), hosted, sealed }, targets, span })
    }

    /// `None` has been reported.
    fn hosted(
        &mut self,
        site: Site,
        main: ModuleId,
        entry: &ast::Linked,
        file_of: &impl Fn(&str) -> PathBuf,
    ) -> Option<Linked> {
        let (module, name) = match entry.owner {
            None => (main, entry.name.value.to_owned()),
            Some(path) => {
                let file = file_of(path.0[0].value);
                let own_name = Path::file_stem(&file).unwrap_or_default().to_string_lossy();
                let rest = path.0[1..].iter().chain([&entry.name]).map(|part| part.value);
                let name = [&*own_name].into_iter().chain(rest).collect::<Vec<_>>().join(".");
                (self.module_at(site.package, &file, path.0[0], |_| None)?, name)
            }
        };
        let module = &self.state.program.module(module).module;
        let problem = match module.find_def(&name) {
            Some(def) if module.defs[def].body == DefBody::Hosted => return Some(linked(entry, module.global(def))),
            Some(def) => Diagnostic::error(format!("`{name}` cannot be the host's"), entry.name.span)
                .also(module.defs[def].span, "it is defined here")
                .hint("A function of the host has an annotation and no definition."),
            None => {
                let hosted = module.defs.values().filter(|def| def.body == DefBody::Hosted);
                Diagnostic::error(format!("The platform has no function `{name}`"), entry.name.span)
                    .suggest(&name, hosted.map(|def| def.name.as_str()))
            }
        };
        self.diagnostics.push(problem);
        None
    }

    fn check_all_listed(&mut self, site: Site, hosted: &[Linked], header: &PlatformHeader) {
        let mut symbols = FxHashMap::default();
        for linked in hosted {
            if let Some(first) = symbols.insert(linked.def, linked.span) {
                let problem = Diagnostic::error("A function of the host can have only one symbol", linked.span);
                self.diagnostics.push(problem.also(first, "here is its first"));
            }
        }
        // After a slip in the list, the function that is left over is the one that was meant.
        if hosted.len() < ast::items_of(header.hosted).len() {
            return;
        }
        for id in self.state.modules_of(site.package) {
            let module = &self.state.program.module(id).module;
            for (id, def) in module.defs.iter().filter(|(_, def)| def.body == DefBody::Hosted) {
                if !symbols.contains_key(&module.global(id)) {
                    self.diagnostics.push(
                        Diagnostic::error(
                            format!("`{}` has no definition, and no symbol in the host", def.name),
                            def.span,
                        )
                        .hint(format!(
                            "Define it, or add `\"SYMBOL\": {}` to `hosted` in the platform's header.",
                            def.name
                        )),
                    );
                }
            }
        }
    }
}

fn linked(entry: &ast::Linked, def: Global) -> Linked {
    Linked { symbol: entry.symbol.value.to_owned(), span: entry.symbol.span, def }
}

fn symbol_problems(header: &PlatformHeader) -> Vec<Diagnostic> {
    let mut seen = FxHashMap::default();
    let problem = |entry: &ast::Linked<'_>| {
        let Loc { span, value: symbol } = entry.symbol;
        let error = |title: String| Some(Diagnostic::error(title, span));
        if let Some(first) = seen.insert(symbol.to_owned(), span) {
            error(format!("The symbol `{symbol}` is here twice")).map(|it| it.also(first, "here is the first"))
        } else if symbol.is_empty() || symbol.contains(|letter: char| letter.is_control() || letter == '@') {
            // To a linker, what follows an `@` is a version.
            error("A symbol cannot be empty, or have an `@` or a control character in it".to_owned())
        } else if symbol.starts_with(RESERVED_PREFIX) || HOST_RUNTIME_SYMBOLS.contains(&symbol) {
            error(format!("The symbol `{symbol}` is reserved")).map(|it| it.hint("Choose another."))
        } else {
            None
        }
    };
    header.provides.items.iter().chain(ast::items_of(header.hosted)).filter_map(problem).collect()
}
