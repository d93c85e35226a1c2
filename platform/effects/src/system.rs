//! The hosted functions of `Env`, `Utc`, `Sleep` and `Cmd`.

use std::ffi::OsStr;
use std::process::{Command, Output};
use std::time::{Duration, SystemTime};
use std::{env, io};

use crate::Outcome;
use crate::files::{Bytes, as_path, path_bytes};
use crate::outcome::answer;
use roc_runtime::{Out, Pair, RocList, RocStr, exports, shielded, with_console};

exports! {
    pub extern "C" fn roc_fx_env_var(out: Out<Outcome<RocStr>>, name: &RocStr) {
        answer(out, |_| env::var_os(&**name).map(lossy).ok_or(io::ErrorKind::NotFound.into()));
    }

    pub extern "C" fn roc_fx_env_vars(out: Out<RocList<Pair<RocStr>>>) {
        out.write(shielded(|| env::vars_os().map(|(name, value)| Pair(lossy(name), lossy(value))).collect()));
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

    pub extern "C" fn roc_fx_sleep(milliseconds: u64) {
        with_console(|console| console.flush_quietly());
        // Not shielded: it holds nothing, and Ctrl-C should not wait for it.
        std::thread::sleep(Duration::from_millis(milliseconds));
    }

    pub extern "C" fn roc_fx_command_run(
        out: Out<Outcome<Finished>>,
        program: &RocStr,
        arguments: &RocList<RocStr>,
        variables: &RocList<Pair<RocStr>>,
        inherits_nothing: bool,
        captures: bool,
    ) {
        answer(out, |console| {
            console.flush_quietly();
            let mut command = Command::new(&**program);
            if inherits_nothing {
                command.env_clear();
            }
            command.args(arguments.iter().map(|argument| &**argument));
            command.envs(variables.iter().map(|Pair(name, value)| (&**name, &**value)));
            let Output { status, stdout, stderr } = if captures { command.output() } else { command.spawn()?.wait_with_output() }?;
            Ok(Finished { stdout: stdout[..].into(), stderr: stderr[..].into(), exit_code: status.code().unwrap_or(-1) })
        });
    }
}

/// `(List U8, List U8, I32)`
#[repr(C)]
#[derive(Default)]
pub struct Finished {
    stdout: Bytes,
    stderr: Bytes,
    exit_code: i32,
}

/// An `I128`, which Roc aligns to a word only.
#[repr(C, packed(8))]
#[derive(Default)]
pub struct Nanos(i128);

fn lossy(text: impl AsRef<OsStr>) -> RocStr {
    RocStr::from(&*text.as_ref().to_string_lossy())
}

pub(crate) fn nanos_since_epoch(time: SystemTime) -> Nanos {
    Nanos(match time.duration_since(SystemTime::UNIX_EPOCH) {
        Ok(after) => after.as_nanos().cast_signed(),
        Err(before) => -before.duration().as_nanos().cast_signed(),
    })
}
