//! Which of a platform's targets to build for.

use roc_load::{HostTarget, Output, Platform};
use roc_report::Diagnostic;

/// The processor and the system in the name of a target. The `v1` between them asks for the oldest CPUs, which is what
/// every built program is for.
fn system_on<'a>(processor: &str, name: &'a str) -> Option<&'a str> {
    name.strip_prefix(processor).map(|rest| rest.strip_prefix("v1").unwrap_or(rest))
}

/// Whether `--target` may name this with the built-in platform, which is linked with the system's own C library.
pub fn is_target_of_this_machine(name: &str) -> bool {
    let processor = if cfg!(target_arch = "aarch64") { "arm64" } else { "x64" };
    matches!(system_on(processor, name), Some("glibc" | "linux"))
}

fn is_supported(target: &HostTarget) -> bool {
    cfg!(target_arch = "x86_64") && matches!(system_on("x64", &target.name), Some("musl" | "glibc" | "linux"))
}

/// The one that was asked for, or else the first that this machine can run.
pub(super) fn choose<'a>(
    platform: &'a Platform,
    asked: Option<&str>,
    is_run: bool,
) -> Result<&'a HostTarget, Box<Diagnostic>> {
    let is_wanted = |target: &&HostTarget| asked.map_or_else(|| is_supported(target), |name| target.name == name);
    let names: Vec<&str> = platform.targets.iter().map(|target| target.name.as_str()).collect();
    let listed = format!("Its header lists {}.", if names.is_empty() { "none".to_owned() } else { names.join(", ") });
    let supported =
        "This compiler links with a platform's host on x86-64 Linux, for `x64musl`, `x64glibc` or `x64linux`.";
    let problem = match (platform.targets.iter().find(is_wanted), asked) {
        (None, Some(name)) => {
            Diagnostic::error(format!("The platform has no target `{name}`"), platform.span).note(listed)
        }
        (None, None) => {
            Diagnostic::error("The platform has no target for this machine", platform.span).note(listed).note(supported)
        }
        (Some(target), _) if !is_supported(target) => {
            Diagnostic::error(format!("Cannot build for `{}`", target.name), target.span).note(supported)
        }
        (Some(target), _) if is_run && target.output != Output::Exe => {
            Diagnostic::error(format!("The target `{}` makes a library, which cannot be run", target.name), target.span)
                .hint("Use `roc build`.")
        }
        (Some(target), _) => return Ok(target),
    };
    Err(Box::new(problem))
}
