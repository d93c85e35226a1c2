//! The hosted functions of `Env`, the clocks, `Sleep`, `Signal` and `Random`.

use std::sync::LazyLock;
use std::time::{Instant, SystemTime};
use std::{env, io};

use crate::Outcome;
use crate::files::{Bytes, as_path, path_bytes};
use crate::outcome::answer;
use crate::waiting::Deadline;
use roc_runtime::{Out, Pair, RocList, RocStr, caught, exports, shielded, with_console};

exports! {
    pub extern "C" fn roc_fx_env_var(out: Out<Outcome<Bytes>>, name: &Bytes) {
        answer(out, |_| env::var_os(as_path(name)).map(path_bytes).ok_or(io::ErrorKind::NotFound.into()));
    }

    pub extern "C" fn roc_fx_env_vars(out: Out<RocList<Pair<Bytes>>>) {
        out.write(shielded(|| env::vars_os().map(|(name, value)| Pair(path_bytes(name), path_bytes(value))).collect()));
    }

    pub extern "C" fn roc_fx_env_cwd(out: Out<Outcome<Bytes>>) {
        answer(out, |_| env::current_dir().map(path_bytes));
    }

    pub extern "C" fn roc_fx_env_set_cwd(out: Out<Outcome<()>>, path: &Bytes) {
        answer(out, |_| env::set_current_dir(as_path(path)));
    }

    pub extern "C" fn roc_fx_env_exe_path(out: Out<Outcome<Bytes>>) {
        answer(out, |_| env::current_exe().map(path_bytes));
    }

    pub extern "C" fn roc_fx_env_temp_dir(out: Out<Bytes>) {
        out.write(shielded(|| path_bytes(env::temp_dir())));
    }

    pub extern "C" fn roc_fx_env_platform(out: Out<Pair<RocStr>>) {
        out.write(Pair(env::consts::ARCH.into(), env::consts::OS.into()));
    }

    pub extern "C" fn roc_fx_now(out: Out<Nanos>) {
        out.write(nanos_since_epoch(SystemTime::now()));
    }

    /// Nanoseconds since the first call.
    pub extern "C" fn roc_fx_monotonic_now() -> u64 {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        shielded(|| START.elapsed().as_nanos() as u64)
    }

    /// A caught signal ends it early.
    pub extern "C" fn roc_fx_sleep(milliseconds: u64, more_nanos: u64) {
        with_console(|console| console.flush_quietly());
        let deadline = Deadline::after(milliseconds.saturating_mul(1_000_000).saturating_add(more_nanos));
        // Not shielded: it holds nothing, and Ctrl-C should not wait for it.
        while !deadline.has_passed() && deadline.poll(&mut []).is_ok() {}
    }

    /// A set of signals is as the runtime's `caught` has it.
    pub extern "C" fn roc_fx_signal_catch(set: u8) {
        caught::catch(set);
    }

    pub extern "C" fn roc_fx_signal_take() -> u8 {
        caught::take()
    }

    pub extern "C" fn roc_fx_signal_is_pending() -> bool {
        caught::is_pending()
    }

    pub extern "C" fn roc_fx_random(out: Out<Outcome<u64>>) {
        answer(out, |_| {
            let mut bytes = [0u8; 8];
            // SAFETY: the array has that many bytes.
            let is_filled = unsafe { libc::getentropy(bytes.as_mut_ptr().cast(), bytes.len()) } == 0;
            if is_filled { Ok(u64::from_ne_bytes(bytes)) } else { Err(io::Error::last_os_error()) }
        });
    }
}

/// An `I128`, which Roc aligns to a word only.
#[repr(C, packed(8))]
#[derive(Default)]
pub struct Nanos(i128);

pub(crate) fn nanos_since_epoch(time: SystemTime) -> Nanos {
    Nanos(match time.duration_since(SystemTime::UNIX_EPOCH) {
        Ok(after) => after.as_nanos().cast_signed(),
        Err(before) => -before.duration().as_nanos().cast_signed(),
    })
}
