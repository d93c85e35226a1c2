//! The terminal's raw mode, which is undone when the program ends, however it ends.

use std::fs::File;
use std::io::{self, IsTerminal, stdin};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::sync::OnceLock;

/// The terminal and the settings to go back to, once raw mode has been asked for. A signal handler reads them too.
static NORMAL_MODE: OnceLock<Option<(OwnedFd, libc::termios)>> = OnceLock::new();

/// `None` if the process has no terminal.
fn find_normal_mode() -> Option<(OwnedFd, libc::termios)> {
    let opened = if stdin().is_terminal() {
        stdin().as_fd().try_clone_to_owned()
    } else {
        File::open("/dev/tty").map(Into::into)
    };
    let terminal = opened.ok()?;
    // SAFETY: zeroes are a valid `termios`, and the descriptor is open.
    unsafe {
        let mut normal = std::mem::zeroed();
        (libc::tcgetattr(terminal.as_raw_fd(), &mut normal) == 0).then_some((terminal, normal))
    }
}

pub(crate) fn restore_normal_mode() {
    if let Some(Some((terminal, normal))) = NORMAL_MODE.get() {
        // SAFETY: the descriptor is open, and the settings came from it.
        unsafe { libc::tcsetattr(terminal.as_raw_fd(), libc::TCSANOW, normal) };
    }
}

#[derive(Default)]
pub struct Terminal {
    is_raw: bool,
}

impl Terminal {
    pub fn make_raw(&mut self) -> io::Result<()> {
        let found = NORMAL_MODE.get_or_init(find_normal_mode).as_ref();
        let (terminal, normal) = found.ok_or_else(|| io::Error::other("the program has no terminal"))?;
        let mut raw = *normal;
        // SAFETY: the descriptor is open, and the settings came from it.
        self.is_raw = unsafe {
            libc::cfmakeraw(&mut raw);
            libc::tcsetattr(terminal.as_raw_fd(), libc::TCSANOW, &raw) == 0
        };
        if self.is_raw { Ok(()) } else { Err(io::Error::last_os_error()) }
    }

    pub fn restore(&mut self) {
        if std::mem::take(&mut self.is_raw) {
            restore_normal_mode();
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.restore();
    }
}
