//! A line on the terminal that tells how far a long build has come.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// A build that ends sooner shows nothing.
const QUIET_TIME: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// What a stage is doing, in a user's words. The others are short, or may write to the terminal themselves.
fn activity(stage: &str) -> Option<&'static str> {
    match stage {
        "mono" | "opt" | "uniq" | "explain" => Some("Analysing"),
        "llvm" => Some("Compiling"),
        "link" => Some("Linking"),
        _ => None,
    }
}

/// Shows `bar` while a stage runs, once the build has taken long enough. It is gone again when this returns, and so is
/// the thread that drew it. The work may give the bar a length, and move it along.
pub(crate) fn showing<T>(bar: &ProgressBar, stage: &str, spent: Duration, work: impl FnOnce() -> T) -> T {
    let Some(activity) = activity(stage) else { return work() };
    let template = if stage == "llvm" { "{spinner} {msg} {bar:40} {percent}%" } else { "{spinner} {msg}" };
    bar.set_style(ProgressStyle::with_template(template).expect("both are valid"));
    bar.set_message(activity);
    thread::scope(|scope| {
        let (running, ended) = mpsc::channel::<()>();
        let draw = move || {
            let outlasts = |time| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if outlasts(QUIET_TIME.saturating_sub(spent).max(TICK / 10)) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.tick();
                while outlasts(TICK) {
                    bar.tick();
                }
                bar.finish_and_clear();
                bar.set_draw_target(ProgressDrawTarget::hidden());
                bar.reset();
            }
        };
        // A build can do without it.
        let _ = thread::Builder::new().spawn_scoped(scope, draw);
        let outcome = work();
        drop(running);
        outcome
    })
}
