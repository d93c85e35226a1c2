//! `--watch`: runs a command again whenever a file that went into it changes.
//!
//! Each run is a process of its own, with the same arguments but for the flag. So it behaves as it does alone, and a
//! program that is still running can be stopped.

use crate::files::roc_files;
use crate::flags::Common;
use crate::output;
use notify::{Event, RecursiveMode, Watcher};
use roc_pipeline::{Compiler, Error, Input, Options};
use std::collections::BTreeMap;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

const FLAG: &str = "--watch";

/// A save is over when no file has been touched for this long.
const SETTLING_TIME: Duration = Duration::from_millis(30);

/// How often a run is asked whether it has ended.
const POLL: Duration = Duration::from_millis(50);

/// How long a program may take to end when it is asked to.
const GRACE: Duration = Duration::from_secs(1);

/// `paths` are the files and folders that the command was given. Only an error or a signal ends this.
pub fn watch(paths: &[PathBuf], common: &Common) -> Result<u8, Error> {
    loop {
        // This comes before the run, so that no change can fall between the two.
        let snapshot = Snapshot::take(paths, common);
        let (sender, events) = mpsc::channel();
        // Reading the files must not count as touching them.
        let on_event = move |event: notify::Result<Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                let _ = sender.send(());
            }
        };
        let mut watcher = notify::recommended_watcher(on_event).map_err(Error::cannot("watch files"))?;
        for (folder, mode) in snapshot.folders() {
            watcher.watch(&folder, mode).map_err(Error::cannot(format_args!("watch {}", folder.display())))?;
        }
        if snapshot.is_current() {
            let mut run = Some(Run::start()?);
            wait_for_change(&snapshot, &events, &mut run);
            drop(run);
            output::complain("\nA file has changed.\n");
        }
    }
}

fn wait_for_change(snapshot: &Snapshot<'_>, events: &Receiver<()>, run: &mut Option<Run>) {
    loop {
        if run.take_if(|run| run.has_ended()).is_some() {
            output::complain("Watching for changes. Ctrl-C stops.\n");
        }
        if events.recv_timeout(POLL).is_ok() {
            // A program that keeps writing a file beside its source must not put off the next run for ever.
            let start = Instant::now();
            while events.recv_timeout(SETTLING_TIME).is_ok() && start.elapsed() < 10 * SETTLING_TIME {}
            if !snapshot.is_current() {
                return;
            }
        }
    }
}

/// What a run depends on.
struct Snapshot<'a> {
    paths: &'a [PathBuf],
    roots: Vec<PathBuf>,
    inputs: Vec<Input>,
}

impl<'a> Snapshot<'a> {
    fn take(paths: &'a [PathBuf], common: &Common) -> Self {
        let roots = roc_files(paths).unwrap_or_default();
        let compiler = Compiler::new(Options::default()).with_main(common.main.clone());
        Self { paths, inputs: compiler.with_packages(common.packages()).inputs(&roots), roots }
    }

    fn is_current(&self) -> bool {
        self.inputs.iter().all(Input::is_unchanged) && roc_files(self.paths).unwrap_or_default() == self.roots
    }

    /// Editors save by renaming, so it is a file's folder that is watched: or, if that is missing, where it would appear.
    fn folders(&self) -> BTreeMap<PathBuf, RecursiveMode> {
        let folder_of = |path: &Path| {
            let path = std::path::absolute(path).ok()?;
            path.ancestors().skip(1).find(|folder| folder.is_dir())?.canonicalize().ok()
        };
        let files = self.inputs.iter().flat_map(Input::paths);
        let mut folders: BTreeMap<_, _> =
            files.filter_map(folder_of).map(|folder| (folder, RecursiveMode::NonRecursive)).collect();
        let here = self.paths.is_empty().then_some(Path::new("."));
        let searched = self.paths.iter().map(PathBuf::as_path).filter(|path| path.is_dir()).chain(here);
        folders.extend(searched.filter_map(|path| Some((path.canonicalize().ok()?, RecursiveMode::Recursive))));
        folders
    }
}

/// One run of the command, which is stopped when this is dropped.
struct Run(Child);

impl Run {
    fn start() -> Result<Run, Error> {
        let mut args: Vec<_> = std::env::args_os().skip(1).collect();
        // Any later one is the program's own.
        args.remove(args.iter().position(|arg| arg == FLAG).expect("the flag has no other spelling"));
        let mut command = Command::new(std::env::current_exe().map_err(Error::cannot("find `roc` itself"))?);
        let end_with_this_process = || {
            // SAFETY: it takes no pointer.
            unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGTERM) };
            Ok(())
        };
        // SAFETY: the closure makes one system call, which is allowed between `fork` and `exec`.
        unsafe { command.pre_exec(end_with_this_process) };
        command.args(args).spawn().map(Run).map_err(Error::cannot("start `roc` again"))
    }

    fn has_ended(&mut self) -> bool {
        !matches!(self.0.try_wait(), Ok(None))
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        if !self.has_ended() {
            // SAFETY: it takes no pointer. The id is still the child's, which has not been waited for.
            unsafe { libc::kill(self.0.id() as libc::pid_t, libc::SIGTERM) };
            let start = Instant::now();
            while !self.has_ended() && start.elapsed() < GRACE {
                std::thread::sleep(POLL / 10);
            }
            let _ = self.0.kill().and_then(|()| self.0.wait());
        }
    }
}
