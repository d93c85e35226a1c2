//! The `roc` command under another name, so that `cargo test -p test_gen` always runs a fresh build of it.

fn main() -> std::process::ExitCode {
    roc_cli::main()
}
