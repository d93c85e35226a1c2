//! The hosted functions of `Cmd`. Timeouts are in nanoseconds.

use std::io::{self, ErrorKind};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command;

use crate::Outcome;
use crate::child::{CAPTURE, Child, INHERIT, NULL, Overrun, Settings};
use crate::files::{Bytes, as_path};
use crate::outcome::{answer, answer_waiting, resource};
use crate::waiting::{Deadline, NO_TIMEOUT};
use roc_runtime::abi::RawList;
use roc_runtime::{Console, Out, Pair, RocList, exports};

/// `(List U8, List U8, U64, I32)`: what a child wrote, a [`State`], and its exit code or signal.
#[repr(C)]
#[derive(Default)]
pub struct Report {
    stdout: Bytes,
    stderr: Bytes,
    state: u64,
    number: i32,
}

enum State {
    Running,
    Exited,
    Signaled,
    TimedOut,
    OverLimit,
}

/// `(List U8, U64)`
#[repr(C)]
#[derive(Default)]
pub struct Numbered<T>(T, u64);

fn report(child: &mut Child) -> Report {
    let (state, number) = match (child.overrun, child.status.filter(|_| child.is_finished())) {
        (_, None) => return Report { state: State::Running as u64, ..Report::default() },
        (Some(Overrun::Time), _) => (State::TimedOut, 0),
        (Some(Overrun::Output), _) => (State::OverLimit, 0),
        (None, Some(status)) => match status.code() {
            Some(code) => (State::Exited, code),
            None => (State::Signaled, status.signal().unwrap_or_default()),
        },
    };
    let [stdout, stderr] = child.captured.each_ref().map(|bytes| bytes[..].into());
    Report { stdout, stderr, state: state as u64, number }
}

fn wait(child: &mut Child) -> io::Result<Report> {
    child.close_input();
    child.advance_until(Deadline::after(NO_TIMEOUT), Child::is_finished)?;
    Ok(report(child))
}

/// `words` are the program and its arguments.
fn command(words: &[Bytes], variables: &[Pair<Bytes>], inherits_nothing: bool) -> Command {
    let mut command = Command::new(as_path(&words[0]));
    if inherits_nothing {
        command.env_clear();
    }
    command.args(words[1..].iter().map(as_path));
    command.envs(variables.iter().map(|Pair(name, value)| (as_path(name), as_path(value))));
    command
}

/// The child may write to our streams, or be waiting for what we wrote.
fn child<'a>(console: &'a mut Console, handle: &RawList) -> io::Result<&'a mut Child> {
    console.flush_quietly();
    resource(console, handle)
}

exports! {
    /// Starts a child and waits for it, with no limits.
    pub extern "C" fn roc_fx_command_run(
        out: Out<Outcome<Report>>,
        words: &RocList<Bytes>,
        variables: &RocList<Pair<Bytes>>,
        inherits_nothing: bool,
        captures: bool,
    ) {
        answer(out, |console| {
            console.flush_quietly();
            let (stdin, stdout) = if captures { (NULL, CAPTURE) } else { (INHERIT, INHERIT) };
            let (output_limit, pending_limit) = (usize::MAX, usize::MAX);
            let settings =
                Settings { stdin, stdout, stderr: stdout, timeout: NO_TIMEOUT, output_limit, pending_limit, manages_tree: 0 };
            wait(&mut Child::start(command(words, variables, inherits_nothing), settings, &[])?)
        });
    }

    /// `folder` has one path or none. Gives the handle and the process's number.
    pub extern "C" fn roc_fx_child_start(
        out: Out<Outcome<Numbered<RawList>>>,
        words: &RocList<Bytes>,
        variables: &RocList<Pair<Bytes>>,
        inherits_nothing: bool,
        folder: &RocList<Bytes>,
        input: &Bytes,
        settings: &Settings,
    ) {
        answer_waiting(out, |console| {
            console.flush_quietly();
            let mut command = command(words, variables, inherits_nothing);
            if let Some(folder) = folder.first() {
                command.current_dir(as_path(folder));
            }
            let child = Child::start(command, *settings, input)?;
            let id = child.id().into();
            Ok(Numbered(console.handles.open(child), id))
        });
    }

    pub extern "C" fn roc_fx_child_wait(out: Out<Outcome<Report>>, handle: &RawList) {
        answer_waiting(out, |console| wait(child(console, handle)?));
    }

    pub extern "C" fn roc_fx_child_poll(out: Out<Outcome<Report>>, handle: &RawList) {
        answer(out, |console| {
            let child = child(console, handle)?;
            match child.advance_until(Deadline::after(0), Child::is_finished) {
                Err(error) if error.kind() != ErrorKind::TimedOut => Err(error),
                _ => Ok(report(child)),
            }
        });
    }

    /// A chunk of standard output (0) or standard error (1), the end of both (2), or 3 if the child overran a limit.
    pub extern "C" fn roc_fx_child_read(out: Out<Outcome<Numbered<Bytes>>>, handle: &RawList, timeout: u64) {
        answer_waiting(out, |console| {
            let child = child(console, handle)?;
            child.advance_until(Deadline::after(timeout), |it| !it.pending.is_empty() || !it.has_output_left())?;
            Ok(match child.pending.pop_front() {
                Some((stream, chunk)) => Numbered(chunk[..].into(), stream as u64),
                None => Numbered(Bytes::new(), if child.overrun.is_some() { 3 } else { 2 }),
            })
        });
    }

    /// Gives 1 if the child overran a limit, and else 0.
    pub extern "C" fn roc_fx_child_write(out: Out<Outcome<u64>>, handle: &RawList, content: &Bytes, timeout: u64) {
        answer_waiting(out, |console| {
            let child = child(console, handle)?;
            child.write(content, Deadline::after(timeout))?;
            Ok(child.overrun.is_some().into())
        });
    }

    pub extern "C" fn roc_fx_child_close_stdin(out: Out<Outcome<()>>, handle: &RawList) {
        answer(out, |console| child(console, handle).map(Child::close_input));
    }

    pub extern "C" fn roc_fx_child_kill(out: Out<Outcome<()>>, handle: &RawList) {
        answer(out, |console| child(console, handle)?.kill());
    }

    /// Replaces this process, and so returns only a failure. `file` has a `/`, so it is not searched for.
    pub extern "C" fn roc_fx_command_replace(out: Out<Outcome<()>>, file: &Bytes, words: &RocList<Bytes>) {
        answer_waiting(out, |console| {
            console.flush_quietly();
            console.terminal.restore();
            let error = Command::new(as_path(file)).arg0(as_path(&words[0])).args(words[1..].iter().map(as_path)).exec();
            // SAFETY: the call has no preconditions. It undoes what `exec` set for the new program.
            unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
            Err(error)
        });
    }
}
