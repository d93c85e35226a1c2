//! A child process and its pipes.
//!
//! No thread watches a child. Each call that waits for one moves all of its pipes along, so that neither side can
//! block the other, and enforces its limits.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, PipeReader, Read, Write};
use std::os::fd::{AsFd, FromRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{self, ChildStdin, Command, ExitStatus, Stdio};

use crate::waiting::{Deadline, NANOS_BETWEEN_CHECKS, is_transient, set_nonblocking, watch};

/// The tuple that `Cmd.roc` passes. Its streams are the constants below.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Settings {
    pub stdin: u64,
    pub stdout: u64,
    pub stderr: u64,
    /// In nanoseconds.
    pub timeout: u64,
    pub output_limit: usize,
    pub pending_limit: usize,
    /// Not zero if the child leads a process group, all of which is killed with it.
    pub manages_tree: u64,
}

pub(crate) const INHERIT: u64 = 0;
pub(crate) const NULL: u64 = 1;
/// For standard input, the bytes that were given and then the end.
pub(crate) const CAPTURE: u64 = 2;
const PIPE: u64 = 3;
const TEE: u64 = 4;
/// Standard output goes to our standard error, or standard error goes where standard output does.
const OTHER_STREAM: u64 = 5;

/// Why a child was killed before its time.
#[derive(Clone, Copy)]
pub(crate) enum Overrun {
    Time,
    Output,
}

pub(crate) struct Child {
    process: process::Child,
    /// Readable once the process has ended.
    exit_notice: Option<OwnedFd>,
    settings: Settings,
    deadline: Deadline,
    input: Option<ChildStdin>,
    unsent: VecDeque<u8>,
    closes_input_once_sent: bool,
    /// Standard output and standard error, until each ends.
    outputs: [Option<PipeReader>; 2],
    pub captured: [Vec<u8>; 2],
    /// Piped chunks that the program has not read, each with the index of its stream.
    pub pending: VecDeque<(usize, Vec<u8>)>,
    pub status: Option<ExitStatus>,
    pub overrun: Option<Overrun>,
    was_killed: bool,
}

/// Where an output of the child goes, if not to its usual place, and our end of it.
fn connect(mode: u64) -> io::Result<(Option<OwnedFd>, Option<PipeReader>)> {
    Ok(match mode {
        INHERIT => (None, None),
        NULL => (Some(std::fs::File::options().write(true).open("/dev/null")?.into()), None),
        OTHER_STREAM => (Some(io::stderr().as_fd().try_clone_to_owned()?), None),
        _ => {
            let (reader, writer) = io::pipe()?;
            set_nonblocking(&reader)?;
            (Some(writer.into()), Some(reader))
        }
    })
}

impl Child {
    pub fn start(mut command: Command, settings: Settings, input: &[u8]) -> io::Result<Child> {
        let (stdout, from_stdout) = connect(settings.stdout)?;
        let (stderr, from_stderr) = match (settings.stderr, &stdout) {
            (OTHER_STREAM, Some(shared)) => (Some(shared.try_clone()?), None),
            (OTHER_STREAM, None) => (Some(io::stdout().as_fd().try_clone_to_owned()?), None),
            (mode, _) => connect(mode)?,
        };
        command.stdout(stdout.map_or_else(Stdio::inherit, Stdio::from));
        command.stderr(stderr.map_or_else(Stdio::inherit, Stdio::from));
        command.stdin(match settings.stdin {
            INHERIT => Stdio::inherit(),
            NULL => Stdio::null(),
            _ => Stdio::piped(),
        });
        if settings.manages_tree != 0 {
            command.process_group(0);
        }
        let mut process = command.spawn()?;
        // SAFETY: the call takes no pointers, and a descriptor that it gives is new.
        let exit_notice = unsafe {
            let descriptor = libc::syscall(libc::SYS_pidfd_open, process.id(), 0);
            (descriptor >= 0).then(|| OwnedFd::from_raw_fd(descriptor as i32))
        };
        let mut child = Child {
            input: process.stdin.take(),
            process,
            exit_notice,
            settings,
            deadline: Deadline::after(settings.timeout),
            unsent: input.to_vec().into(),
            closes_input_once_sent: settings.stdin == CAPTURE,
            outputs: [from_stdout, from_stderr],
            captured: Default::default(),
            pending: VecDeque::new(),
            status: None,
            overrun: None,
            was_killed: false,
        };
        child.input.iter().try_for_each(set_nonblocking)?;
        child.send();
        Ok(child)
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    pub fn has_output_left(&self) -> bool {
        self.outputs.iter().any(Option::is_some)
    }

    pub fn is_finished(&self) -> bool {
        self.status.is_some() && !self.has_output_left()
    }

    pub fn kill(&mut self) -> io::Result<()> {
        // Once all of a child is gone, its number may be another's.
        if self.settings.manages_tree != 0 && !self.is_finished() {
            // SAFETY: the call takes no pointers.
            unsafe { libc::killpg(self.id().cast_signed(), libc::SIGKILL) };
        }
        self.was_killed = true;
        self.process.kill()
    }

    pub fn close_input(&mut self) {
        self.closes_input_once_sent = true;
        self.send();
    }

    /// What a timeout leaves unsent is dropped.
    pub fn write(&mut self, bytes: &[u8], deadline: Deadline) -> io::Result<()> {
        if self.input.is_none() || self.closes_input_once_sent {
            return Err(ErrorKind::BrokenPipe.into());
        }
        self.unsent.extend(bytes);
        let outcome = self.advance_until(deadline, |child| child.unsent.is_empty() || child.input.is_none());
        let is_sent = std::mem::take(&mut self.unsent).is_empty();
        outcome
            .and_then(|()| if is_sent || self.overrun.is_some() { Ok(()) } else { Err(ErrorKind::BrokenPipe.into()) })
    }

    /// Fails with `TimedOut` at `deadline`, which leaves the child alone.
    pub fn advance_until(&mut self, deadline: Deadline, is_done: impl Fn(&Child) -> bool) -> io::Result<()> {
        while !is_done(self) {
            self.advance()?;
            if is_done(self) {
                break;
            } else if deadline.has_passed() {
                return Err(ErrorKind::TimedOut.into());
            }
            self.wait_for_news(deadline)?;
        }
        Ok(())
    }

    fn wait_for_news(&self, mut deadline: Deadline) -> io::Result<()> {
        let mut watched: Vec<_> = self.outputs.iter().flatten().map(|pipe| watch(pipe, libc::POLLIN)).collect();
        watched.extend(self.input.iter().filter(|_| !self.unsent.is_empty()).map(|pipe| watch(pipe, libc::POLLOUT)));
        match (self.status, &self.exit_notice) {
            (Some(_), _) if self.was_killed => return Ok(()),
            (Some(_), _) => {}
            (None, Some(notice)) => watched.push(watch(notice, libc::POLLIN)),
            (None, None) => deadline = deadline.or_sooner(Deadline::after(NANOS_BETWEEN_CHECKS)),
        }
        if self.was_killed { deadline } else { deadline.or_sooner(self.deadline) }.poll(&mut watched)
    }

    /// Does what can be done without waiting.
    fn advance(&mut self) -> io::Result<()> {
        // Asked first, so that all that a finished child wrote is there to be read.
        self.status = self.process.try_wait()?;
        self.send();
        for stream in 0..self.outputs.len() {
            // A second read finds the end of a pipe whose last bytes the first took.
            let has_more = self.receive(stream)? && self.receive(stream)?;
            // What a killed child started may hold its pipes open for ever.
            if self.was_killed && self.status.is_some() && (!has_more || self.overrun.is_some()) {
                self.outputs[stream] = None;
            }
        }
        if self.is_finished() {
            self.input = None;
        }
        let captured: usize = self.captured.iter().map(Vec::len).sum();
        let pending: usize = self.pending.iter().map(|(_, chunk)| chunk.len()).sum();
        if self.overrun.is_none() {
            let is_too_much = captured > self.settings.output_limit || pending > self.settings.pending_limit;
            let is_late = !self.is_finished() && !self.was_killed && self.deadline.has_passed();
            self.overrun = is_too_much.then_some(Overrun::Output).or(is_late.then_some(Overrun::Time));
            if self.overrun.is_some() {
                self.kill()?;
            }
        }
        Ok(())
    }

    fn send(&mut self) {
        while let Some(pipe) = self.input.as_mut().filter(|_| !self.unsent.is_empty()) {
            match pipe.write(self.unsent.as_slices().0) {
                Ok(count) => drop(self.unsent.drain(..count)),
                Err(error) if is_transient(&error) => return,
                // A child need not read its input.
                Err(_) => self.input = None,
            }
        }
        if self.closes_input_once_sent {
            self.input = None;
        }
    }

    /// Says whether there were any bytes.
    fn receive(&mut self, stream: usize) -> io::Result<bool> {
        let Some(pipe) = &mut self.outputs[stream] else { return Ok(false) };
        let mut chunk = vec![0; 64 << 10];
        let count = match pipe.read(&mut chunk) {
            Err(error) if is_transient(&error) => return Ok(false),
            count => count?,
        };
        let chunk = &chunk[..count];
        match [self.settings.stdout, self.settings.stderr][stream] {
            _ if count == 0 => self.outputs[stream] = None,
            PIPE => self.pending.push_back((stream, chunk.to_vec())),
            mode => {
                self.captured[stream].extend(chunk);
                if mode == TEE {
                    pass_on(stream, chunk);
                }
            }
        }
        Ok(count > 0)
    }
}

/// Passes bytes on to our standard output (0) or standard error (1).
fn pass_on(stream: usize, bytes: &[u8]) {
    let mut stdout = io::stdout();
    // The bytes are captured all the same, so a reader that has left is no failure of the command.
    let _ =
        if stream == 0 { stdout.write_all(bytes).and_then(|()| stdout.flush()) } else { io::stderr().write_all(bytes) };
}

impl Drop for Child {
    fn drop(&mut self) {
        if !self.is_finished() && self.kill().is_ok() {
            // Waiting is what keeps it from staying a zombie; there is nobody to tell of a failure.
            let _ = self.process.wait();
        }
    }
}
