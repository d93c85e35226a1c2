//! The terminal's raw mode, which is undone when the program ends, however it ends.

use std::fs::File;
use std::io::{IsTerminal, stdin};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};

use crate::entry::with_console;
use crate::exports;

/// While raw mode is on, the terminal and the settings to go back to.
#[derive(Default)]
pub(super) struct Terminal(Option<(OwnedFd, libc::termios)>);

impl Terminal {
    /// Does nothing if the process has no terminal.
    fn make_raw(&mut self) {
        if self.0.is_some() {
            return;
        }
        let opened = if stdin().is_terminal() {
            stdin().as_fd().try_clone_to_owned()
        } else {
            File::open("/dev/tty").map(Into::into)
        };
        let Ok(terminal) = opened else { return };
        // SAFETY: zeroes are a valid `termios`, and the descriptor is open.
        unsafe {
            let mut normal = std::mem::zeroed();
            if libc::tcgetattr(terminal.as_raw_fd(), &mut normal) == 0 {
                let mut raw = normal;
                libc::cfmakeraw(&mut raw);
                libc::tcsetattr(terminal.as_raw_fd(), libc::TCSANOW, &raw);
                self.0 = Some((terminal, normal));
            }
        }
    }

    pub fn restore(&mut self) {
        if let Some((terminal, normal)) = self.0.take() {
            // SAFETY: the descriptor is open, and the settings came from it.
            unsafe { libc::tcsetattr(terminal.as_raw_fd(), libc::TCSANOW, &normal) };
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.restore();
    }
}

exports! {
    pub extern "C" fn roc_fx_set_raw_mode(is_raw: bool) {
        with_console(|console| if is_raw { console.terminal.make_raw() } else { console.terminal.restore() });
    }
}
