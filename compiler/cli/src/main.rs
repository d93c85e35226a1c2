//! The `roc` command.

fn main() -> std::process::ExitCode {
    roc_cli::main()
}
