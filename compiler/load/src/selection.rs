//! Choosing the bundles of a build in Roc 0.1, from the headers alone.
//!
//! Of each series of compatible releases the build uses the highest that a chosen package mentions. What is chosen
//! decides what is mentioned, so the graph is walked until the choice stays the same. Say the root needs `a` 1.0 and
//! `b`, and `b` needs `a` 1.1. The first walk reads `a` 1.0 and finds 1.1 mentioned. The second reads `a` 1.1 instead,
//! and what only 1.0 needed drops out. Only the problems of the last walk are reported.
//!
//! An app's own entries are exact: they are never raised, and a higher mention is an error. A platform is always the
//! very one that is named, and its size counts only towards all that its entry brings in.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use roc_report::{Diagnostic, Loc, Span};
use roc_v01_syntax::Bump;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::bundle_url::{Series, Version};
use crate::files;
use crate::loader::Loader;
use crate::locate::limit_in_bytes;
use crate::package::PackageId;
use crate::source::FileKind;
use crate::url::{self, PackageUrl};

type Choice = BTreeMap<Series, PackageUrl>;

#[derive(Clone)]
pub(crate) struct Selection {
    choice: Choice,
    /// By hash. A bundle that is absent could not be had, which has been reported.
    folders: FxHashMap<String, PathBuf>,
}

impl Selection {
    /// That of the bundle which the build uses for this one.
    pub fn folder(&self, url: &PackageUrl) -> Option<PathBuf> {
        self.folders.get(&chosen(&self.choice, url).unwrap_or(url).hash).cloned()
    }
}

fn chosen<'c>(choice: &'c Choice, url: &PackageUrl) -> Option<&'c PackageUrl> {
    choice.get(&url.release.as_ref()?.series)
}

fn version(url: &PackageUrl) -> Option<Version> {
    url.release.as_ref().map(|release| release.version)
}

/// Chooses this release, unless one as high is chosen.
fn raise(choice: &mut Choice, url: &PackageUrl) {
    if let Some(release) = &url.release
        && chosen(choice, url).is_none_or(|known| version(known) < version(url))
    {
        choice.insert(release.series.clone(), url.clone());
    }
}

#[derive(Clone)]
enum Target {
    Path(PathBuf),
    Bundle(Box<PackageUrl>),
}

/// A package as a header names it, and how that header was reached.
#[derive(Clone)]
struct Mention {
    target: Target,
    /// Of the root's entry that leads here.
    span: Span,
    /// The packages between the root and this one, as they are shown.
    through: Rc<[String]>,
    is_platform: bool,
}

impl Mention {
    fn url(&self) -> Option<&PackageUrl> {
        if let Target::Bundle(url) = &self.target { Some(url) } else { None }
    }

    /// Says how the root comes to need `url`.
    fn chain(&self, url: &PackageUrl) -> String {
        let links: Vec<&str> = self.through.iter().chain([&url.address]).map(String::as_str).collect();
        format!("The header needs:\n    {}", links.join("\n    which needs "))
    }
}

/// What one walk over the graph has found.
#[derive(Default)]
struct Walk {
    mentions: Vec<Mention>,
    highest: Choice,
    folders: FxHashMap<String, PathBuf>,
    failed: FxHashSet<String>,
    problems: Vec<Diagnostic>,
}

impl Walk {
    fn note(&mut self, mention: &Mention) {
        if let Some(url) = mention.url() {
            raise(&mut self.highest, url);
            self.mentions.push(mention.clone());
        }
    }
}

struct Selector<'a> {
    loader: &'a Loader<'a>,
    /// By hash, so that nothing is tried twice: the folder, and the size of all the files.
    fetched: FxHashMap<String, Result<(PathBuf, u64), Box<Diagnostic>>>,
    used_replacements: FxHashSet<usize>,
}

impl Loader<'_> {
    /// It is made when first needed, which downloads the bundles and reports what is wrong with them.
    pub fn selection(&mut self) -> &Selection {
        let selection = self.state.selection.take().unwrap_or_else(|| {
            let selector =
                Selector { loader: self, fetched: FxHashMap::default(), used_replacements: FxHashSet::default() };
            let (selection, problems) = selector.select();
            self.diagnostics.extend(problems);
            selection
        });
        self.state.selection.insert(selection)
    }
}

impl Selector<'_> {
    fn select(mut self) -> (Selection, Vec<Diagnostic>) {
        let root = &self.loader.state.packages[PackageId::ROOT];
        let entries: Vec<Mention> = root
            .locations()
            .filter_map(|(at, is_platform)| self.mention(at, is_platform, &root.root, Rc::default()))
            .collect();
        let is_app = root.kind == FileKind::App;
        let mut exact = Choice::new();
        entries.iter().filter(|_| is_app).filter_map(Mention::url).for_each(|url| raise(&mut exact, url));

        let (mut choice, mut tried, mut only_rises) = (exact.clone(), Vec::new(), false);
        let mut walk = loop {
            let mut walk = Walk::default();
            entries.iter().for_each(|entry| walk.note(entry));
            entries.iter().for_each(|entry| self.walk_from(entry, &choice, &mut walk));
            // A release may be all that brings in the mention that displaces it. Then no choice meets the rule, and the
            // walks would go round for ever. The higher release is kept, which still suits every mention.
            only_rises |= tried.contains(&choice);
            let mut next = if only_rises { choice.clone() } else { Choice::new() };
            walk.highest.values().for_each(|url| raise(&mut next, url));
            next.extend(exact.clone());
            if next == choice {
                break walk;
            }
            tried.push(std::mem::replace(&mut choice, next));
        };

        let own_entries = if is_app { &entries[..] } else { &[] };
        walk.problems.extend(conflicts(&walk.mentions, own_entries, &choice));
        let replacements = self.loader.options.packages.replacements.iter().enumerate();
        // A package that could not be read may be the one that names it.
        let unused = replacements.filter(|(index, _)| !self.used_replacements.contains(index));
        if let Some((first, _)) = root.locations().next().filter(|_| walk.problems.is_empty()) {
            walk.problems.extend(unused.map(|(_, [old, _])| {
                Diagnostic::warning("`--replace-dep` replaces nothing", first.span)
                    .note(format!("Neither this header nor that of a package that it needs names:\n    {old}"))
            }));
        }
        (Selection { choice, folders: walk.folders }, walk.problems)
    }

    /// `None` for a URL that is no bundle's, which the loader reports where it is written.
    fn mention(
        &mut self,
        written: Loc<&str>,
        is_platform: bool,
        folder: &Path,
        through: Rc<[String]>,
    ) -> Option<Mention> {
        let (location, replacement) = self.loader.options.packages.replace(written.value, folder);
        self.used_replacements.extend(replacement);
        let target = match url::is_url(&location) {
            true => {
                let url = PackageUrl::parse(&location).ok().filter(PackageUrl::is_bundle)?;
                Target::Bundle(Box::new(PackageUrl { release: url.release.filter(|_| !is_platform), ..url }))
            }
            false => Target::Path(files::normalize(&folder.join(location))),
        };
        Some(Mention { target, span: written.span, through, is_platform })
    }

    /// Visits all that one of the root's entries brings in, the nearest first, until that is over the limit.
    fn walk_from(&mut self, entry: &Mention, choice: &Choice, walk: &mut Walk) {
        let limit = self.loader.options.packages.max_transitive_mb;
        let (mut queue, mut total) = (VecDeque::from([entry.clone()]), 0_u64);
        let mut seen: FxHashSet<PathBuf> = self.loader.state.packages[PackageId::ROOT].main.iter().cloned().collect();
        while let Some(mention) = queue.pop_front() {
            let (main, size, shown) = match &mention.target {
                Target::Path(main) => (main.clone(), 0, self.loader.show(main)),
                Target::Bundle(url) => {
                    let url = chosen(choice, url).or(chosen(&walk.highest, url)).unwrap_or(url).clone();
                    let Some((folder, size)) = self.bundle(&url, &mention, walk) else { continue };
                    (folder.join(&url.main_file), size, url.address)
                }
            };
            if !seen.insert(main.clone()) {
                continue;
            }
            total = total.saturating_add(size);
            if total > limit_in_bytes(limit) {
                let problem = Diagnostic::error("This package brings in too much", entry.span)
                    .note(format!("With all that it needs, it is larger than the limit of {limit} MB."));
                return walk.problems.push(problem.hint("`--max-transitive-mb` sets the limit."));
            }
            // The loader reports a header that cannot be read, where it is named.
            let Ok(bytes) = self.loader.options.files.read(&main) else { continue };
            let (arena, text) = (Bump::new(), String::from_utf8_lossy(&bytes));
            let through: Rc<[String]> = mention.through.iter().cloned().chain([shown]).collect();
            let listed = roc_v01_syntax::parse_header(&arena, &text).packages();
            for package in
                listed.iter().filter(|package| !package.is_pin() && package.location.value != crate::platform::CLI)
            {
                let written = Loc { span: entry.span, value: package.location.value };
                if let Some(next) =
                    self.mention(written, package.is_platform, main.parent().unwrap_or(&main), through.clone())
                {
                    walk.note(&next);
                    queue.push_back(next);
                }
            }
        }
    }

    /// Its folder and its size. `None` is among the walk's problems.
    fn bundle(&mut self, url: &PackageUrl, mention: &Mention, walk: &mut Walk) -> Option<(PathBuf, u64)> {
        let (loader, options) = (self.loader, self.loader.options.packages);
        let limit = if mention.is_platform { options.max_transitive_mb } else { options.max_package_mb };
        let fetched = self.fetched.entry(url.hash.clone()).or_insert_with(|| {
            let folder = loader.cached(url, mention.span, limit_in_bytes(limit))?;
            let size = loader.options.files.size_under(&folder);
            if size > limit_in_bytes(limit) && !mention.is_platform {
                let problem = Diagnostic::error("This package is too large", mention.span)
                    .note(format!("It is larger than the limit of {limit} MB."));
                return Err(problem.hint("`--max-package-mb` sets the limit.").into());
            }
            Ok((folder, size))
        });
        match fetched {
            Ok((folder, _)) => drop(walk.folders.insert(url.hash.clone(), folder.clone())),
            Err(problem) if walk.failed.insert(url.hash.clone()) => {
                let mut problem = (**problem).clone();
                if !mention.through.is_empty() || mention.url() != Some(url) {
                    problem.notes.insert(0, mention.chain(url));
                }
                walk.problems.push(problem);
            }
            Err(_) => {}
        }
        fetched.clone().ok()
    }
}

/// The mentions that the choice cannot satisfy. `exact` are the entries of an app.
fn conflicts(mentions: &[Mention], exact: &[Mention], choice: &Choice) -> Vec<Diagnostic> {
    let with_url = |mention| Some((mention, Mention::url(mention)?));
    let is_same_series = |one, other| chosen(choice, one).is_some_and(|it| chosen(choice, other) == Some(it));
    let mut problems = Vec::new();
    for (entry, own) in exact.iter().filter_map(with_url) {
        let rivals = mentions.iter().filter_map(with_url).filter(|(_, url)| is_same_series(own, *url));
        if let Some((mention, url)) = rivals.min_by_key(|(_, url)| std::cmp::Reverse(version(url)))
            && let Some((has, needs)) = version(own).zip(version(url)).filter(|(has, needs)| has < needs)
        {
            let problem = Diagnostic::error(format!("This app names version {has}, but needs {needs}"), entry.span)
                .also(mention.span, format!("this needs {needs}"))
                .note(mention.chain(url))
                .note(
                    "A build has one of a package's compatible versions, and an app gets exactly those that it names.",
                );
            problems.push(problem.hint(format!("Name the URL of {needs} here.")));
        }
    }
    let mut reported = FxHashSet::default();
    for (mention, url) in mentions.iter().filter_map(with_url) {
        let twin = chosen(choice, url).filter(|it| version(it) == version(url) && it.hash != url.hash);
        if let Some(twin) = twin.filter(|_| reported.insert(&url.hash)) {
            let problem = Diagnostic::error("Two different bundles have the same version", mention.span)
                .note(mention.chain(url))
                .note(format!("The other is:\n    {}", twin.address));
            problems.push(problem.hint("Choose one with `--replace-dep OLD NEW`."));
        }
    }
    problems
}
