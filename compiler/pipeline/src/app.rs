//! A compiled app: found in the cache or made afresh, and then run in this process unless it is to be linked.

use crate::cache::{Cache, Key};
use crate::host::is_target_of_this_machine;
use crate::inputs::{Input, Recorder};
use crate::instance::Instance;
use crate::objects::{Objects, Unit};
use crate::{Compiler, Conventions, Error};
use roc_can::Dialect;
use roc_llvm::Digest;
use roc_load::Output;
use roc_report::Style;
use roc_runtime::{Console, Stats, Wording, abi};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

pub struct App {
    pub code: Code,
    /// Rendered, so that a cached program warns as a fresh one does.
    pub warnings: String,
    dialect: Dialect,
}

pub enum Code {
    /// For a built-in platform.
    Objects(Objects),
    /// For someone's own platform: the whole file, with the host in it.
    Linked(Output, Vec<u8>),
}

/// An app in the cache, where its units are entries of their own. It holds only while its inputs are as they were.
#[derive(Serialize, Deserialize)]
struct Entry<'a> {
    inputs: Vec<Input>,
    units: Vec<Digest>,
    /// The index of the units, or else the linked file.
    bytes: &'a [u8],
    linked: Option<Output>,
    warnings: &'a str,
    dialect: Dialect,
}

impl App {
    pub fn conventions(&self) -> Conventions {
        Conventions::of(self.dialect)
    }

    fn fetch(cache: &Cache, key: &Key) -> Option<App> {
        let bytes = cache.fetch(key)?;
        let entry = postcard::from_bytes(&bytes).ok();
        let Entry { units, bytes, linked, warnings, dialect, .. } =
            entry.filter(|entry: &Entry<'_>| entry.inputs.iter().all(Input::is_unchanged))?;
        let units = units.into_iter().map(|key| Unit::fetch(cache, key)).collect::<Option<_>>()?;
        let code = match linked {
            Some(output) => Code::Linked(output, bytes.into()),
            None => Code::Objects(Objects { units, index: bytes.into() }),
        };
        Some(App { code, warnings: warnings.into(), dialect })
    }

    fn store(&self, cache: &Cache, key: &Key, inputs: Vec<Input>) {
        let App { code, warnings, dialect } = self;
        let (units, bytes, linked) = match code {
            Code::Objects(Objects { units, index }) => (units.iter().map(|unit| unit.key).collect(), index, None),
            Code::Linked(output, bytes) => (Vec::new(), bytes, Some(*output)),
        };
        if let Ok(bytes) = postcard::to_stdvec(&Entry { inputs, units, bytes, linked, warnings, dialect: *dialect }) {
            cache.store(key, &bytes);
        }
    }
}

/// An app that is about to run.
pub struct LoadedApp {
    instance: Instance,
    main: abi::Root,
}

impl Compiler {
    /// `guest` is the runtime's object for an app on someone's own platform.
    pub fn app(&mut self, path: &Path, style: Style, guest: &[u8]) -> Result<App, Error> {
        let slot = self.cache.clone().zip(self.key(path, style));
        if let Some(app) = self.stage("cache", || Ok(slot.as_ref().and_then(|(cache, key)| App::fetch(cache, key))))? {
            return Ok(app);
        }
        let files = Recorder::default();
        let checked = self.check(path, &files)?;
        let code = match (checked.own_platform(), &self.target_name) {
            (Some(platform), _) => {
                let (output, bytes) = self.link_with_host(&checked, platform, &files, guest)?;
                Code::Linked(output, bytes)
            }
            (None, Some(name)) if !is_target_of_this_machine(name) => {
                return Err(Error::Refused(format!(
                    "the built-in platform is only for this machine, not for `{name}`"
                )));
            }
            (None, _) => Code::Objects(self.compile(&checked, &[checked.main_root()?], self.inline_expects())?),
        };
        let app = App { code, warnings: checked.warnings().render(style), dialect: checked.dialect() };
        if let Some(((cache, key), inputs)) = slot.zip(files.finish()) {
            self.stage("cache", || {
                app.store(&cache, &key, inputs);
                Ok(())
            })?;
        }
        Ok(app)
    }

    /// All that decides the result, besides the compiler, the CPU and the contents of files.
    fn key(&self, path: &Path, style: Style) -> Option<Key> {
        let (folder, packages) = (std::env::current_dir().ok()?, roc_load::cache_folder());
        let paths = [Some(&*folder), Some(path), self.main.as_deref(), packages.as_deref()];
        let paths = paths.map(|path| path.map(|path| path.as_os_str().as_bytes()));
        self.cache.as_ref()?.key(&(
            paths,
            &self.packages,
            self.options,
            self.target,
            &self.target_name,
            style == Style::Colour,
        ))
    }

    /// The first argument is the program's name.
    pub fn load_app(
        &mut self,
        objects: &Objects,
        wording: Wording,
        arguments: Vec<OsString>,
    ) -> Result<LoadedApp, Error> {
        let console = Console::of_process(arguments).printing_failed_expects().worded(wording);
        let instance = self.load(objects, console)?;
        Ok(LoadedApp { main: instance.root(abi::MAIN_SYMBOL)?, instance })
    }
}

impl LoadedApp {
    /// Runs on this process's streams, where it also reports a crash. Gives the exit code, and the counters if any.
    pub fn run(&mut self) -> (i32, Option<Stats>) {
        roc_runtime::catch_termination();
        roc_runtime::keep_idle_memory();
        // SAFETY: the platform's entry point takes `{}` and gives an `I32`, and nothing runs after a fault.
        let outcome = unsafe { self.instance.call::<i32>(self.main) };
        let ended_normally = outcome.is_ok();
        let outcome = outcome.and_then(|code| self.instance.audit().map(|()| code));
        let code = self.instance.console.finish(outcome);
        // What a crash abandons is no leak.
        let stats =
            self.instance.stats().map(|stats| if ended_normally { stats } else { Stats { leaked: 0, ..stats } });
        (code, stats)
    }
}
