//! The command line, and the text of `--help`.

use crate::flags::{Common, Speed};
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum, ValueHint};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

pub const DEFAULT_FILE: &str = "main.roc";

#[derive(Parser)]
#[command(name = "roc", bin_name = "roc", version, about = "A compiler for the Roc language")]
#[command(
    override_usage = "roc <COMMAND>\n       roc <FILE> [ARGS]...",
    after_help = "\
Examples:
  roc main.roc input.txt    Run a program with an argument
  roc test                  Run the expects in this folder
  roc build main.roc        Make an executable
  roc help run              Learn more about a command"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Never use colour, as with NO_COLOR
    #[arg(long, global = true)]
    pub no_color: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start an app or a package in Roc 0.1, with a test
    #[command(after_help = "Examples:\n  roc new hello\n  roc new --package geometry")]
    New(crate::new::New),
    /// Compile a program, optimised, and run it
    #[command(after_help = "\
Examples:
  roc run                         Run main.roc
  roc run diff.roc -u old new     All that follows the file is the program's
  roc run --stats main.roc        See which lines copy the most")]
    Run(Run),
    /// Compile a program as quickly as possible, and run it with inline expects on
    #[command(after_help = "Examples:\n  roc dev\n  roc dev server.roc --port 8000")]
    Dev(Run),
    /// Make an executable, or a library for C
    #[command(after_help = "\
Examples:
  roc build main.roc --output app
  roc build --lib Geometry.roc        Writes libgeometry.so and geometry.h
  roc build --emit ir main.roc        Prints the IR")]
    Build(Build),
    /// Report problems without running anything
    #[command(after_help = "Exits 0 if there are none, 1 on an error, and 2 on warnings alone.\n\n\
Examples:
  roc check Parser.roc            The file, and all that it imports
  roc check .                     Every .roc file under this folder
  roc check --format json")]
    Check(Check),
    /// Run the top-level expects
    #[command(after_help = "Exits 0 if all pass, 1 on a failure or an error, and 2 if there is no expect.\n\n\
Examples:
  roc test Parser.roc                 The file, and what it imports from its own package
  roc test src                        Every .roc file under a folder
  roc test --filter parse_number      Only the expects that mention this")]
    Test(Test),
    /// Show which updates happen in place, and why the others copy
    #[command(after_help = "Examples:\n  roc explain Grid.roc\n  roc explain --format json main.roc")]
    Explain(Explain),
    /// Rewrite source files in the conventional style
    #[command(
        visible_alias = "fmt",
        after_help = "\
Examples:
  roc format                  Every .roc file under this folder
  roc format --check src      Show a diff, and change nothing
  roc format --stdin <A.roc"
    )]
    Format(Format),
    /// Evaluate Roc at a prompt
    #[command(after_help = "Examples:\n  roc repl --dialect 0.1\n  echo 'List.sum([1, 2, 3])' | roc repl")]
    Repl {
        #[arg(long, default_value = "classic")]
        dialect: Dialect,
    },
    /// Write a searchable site for a module, a package or the standard library
    #[command(after_help = "Examples:\n  roc docs package/main.roc\n  roc docs --stdlib --dialect 0.1 --output site")]
    Docs(Docs),
    /// Pack a package of Roc 0.1 into HASH.tar.zst, to publish it
    #[command(after_help = "\
Examples:
  roc bundle                                 main.roc and all that it leads to
  roc bundle geo/main.roc geo/LICENSE --output-dir dist")]
    Bundle(Bundle),
    /// Check a bundle's hash, and unpack it into a folder of its name
    #[command(after_help = "Examples:\n  roc unbundle\n  roc unbundle dist/*.tar.zst")]
    Unbundle(Unbundle),
    /// Serve an editor by the Language Server Protocol, on stdin and stdout
    #[command(alias = "experimental-lsp")]
    Lsp {
        /// Accepted because some editors pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Describe the builtins: type, uniqueness signature, implementation and example
    #[command(after_help = "Examples:\n  roc builtins List.keep_if\n  roc builtins Str")]
    Builtins {
        /// A builtin, a module or an operator [default: all]
        name: Option<String>,
    },
    /// Print a completion script for a shell
    #[command(after_help = "\
Examples:
  roc completions bash >~/.local/share/bash-completion/completions/roc
  roc completions fish >~/.config/fish/completions/roc.fish")]
    Completions { shell: clap_complete::Shell },
    /// Print the compiler's version
    Version,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub speed: Speed,
    /// Count allocations and copies, and list the lines that copied most
    #[arg(long)]
    pub stats: bool,
    /// The app [default: main.roc], then its arguments
    #[arg(value_name = "FILE", trailing_var_arg = true, value_hint = ValueHint::FilePath)]
    pub program: Vec<OsString>,
    /// Start again whenever a source file changes
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Build {
    #[arg(default_value = DEFAULT_FILE)]
    pub file: PathBuf,
    /// Where to write [default: named after the source; in this folder for Roc 0.1, and else beside it]
    #[arg(long, short, value_name = "PATH")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub speed: Speed,
    /// Make a library and a C header of a module's functions: static if the output ends in .a, else shared
    #[arg(long)]
    pub lib: bool,
    /// Keep frame pointers, so that `perf record -g` sees whole stacks
    #[arg(long)]
    pub profiling: bool,
    /// Accepted because 0.1's scripts pass it: there are always line tables
    #[arg(long, hide = true)]
    debug: bool,
    /// Print what a stage made. Nothing is built unless --output is given too
    #[arg(long, value_name = "STAGE")]
    pub emit: Option<Emit>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Emit {
    /// The type of each top-level definition
    Types,
    /// The specialised IR
    Mono,
    /// The IR after inlining and fusion
    Opt,
    /// The final IR, with counts and proofs
    Ir,
    /// LLVM assembly, after LLVM's passes
    Llvm,
}

#[derive(Args)]
pub struct Check {
    /// Files or folders
    #[arg(value_name = "PATH", default_value = DEFAULT_FILE)]
    pub paths: Vec<PathBuf>,
    /// `json` goes to stdout
    #[arg(long, value_enum, default_value = "text")]
    pub format: ReportFormat,
    /// Start again whenever a source file changes
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Test {
    /// Files or folders [default: this folder]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Only the expects whose source, comment above, or FILE:LINE contains this
    #[arg(long, value_name = "TEXT")]
    pub filter: Option<String>,
    #[command(flatten)]
    pub speed: Speed,
    /// Fail an expect that takes more of the processor's time than this
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<std::time::Duration>,
    /// Compile the expects, and stop
    #[arg(long)]
    pub no_run: bool,
    /// Start again whenever a source file changes
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub common: Common,
}

fn seconds(text: &str) -> Result<std::time::Duration, &'static str> {
    let time = text.parse().ok().and_then(|count| std::time::Duration::try_from_secs_f64(count).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above zero, such as 5 or 0.5")
}

#[derive(Args)]
pub struct Explain {
    #[arg(default_value = DEFAULT_FILE)]
    pub file: PathBuf,
    #[arg(long, value_enum, default_value = "text")]
    pub format: ReportFormat,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ReportFormat {
    Text,
    Json,
}

#[derive(Args)]
pub struct Format {
    /// Files or folders [default: this folder]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Change nothing: show a diff, and exit 1 if there is one
    #[arg(long)]
    pub check: bool,
    /// Format stdin to stdout
    #[arg(long, conflicts_with = "paths")]
    pub stdin: bool,
    /// Print the result, and leave the files alone
    #[arg(long, conflicts_with = "check")]
    pub stdout: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Dialect {
    Classic,
    #[value(name = "0.1")]
    V01,
}

impl From<Dialect> for roc_can::Dialect {
    fn from(dialect: Dialect) -> roc_can::Dialect {
        match dialect {
            Dialect::Classic => roc_can::Dialect::Classic,
            Dialect::V01 => roc_can::Dialect::V01,
        }
    }
}

#[derive(Args)]
pub struct Docs {
    /// A module, or the main file of a package or a platform
    #[arg(default_value = DEFAULT_FILE)]
    pub file: PathBuf,
    /// Document the standard library and the platform
    #[arg(long, conflicts_with = "file")]
    pub stdlib: bool,
    /// Whose standard library
    #[arg(long, default_value = "classic", requires = "stdlib")]
    pub dialect: Dialect,
    #[arg(long, short, value_name = "FOLDER", default_value = "generated-docs")]
    pub output: PathBuf,
}

#[derive(Args)]
pub struct Bundle {
    /// Files or folders, with a main.roc among them. What that leads to is added
    #[arg(value_name = "PATH", default_value = DEFAULT_FILE)]
    pub paths: Vec<PathBuf>,
    /// Where to write [default: this folder]
    #[arg(long, value_name = "FOLDER")]
    pub output_dir: Option<PathBuf>,
    /// From 1, the quickest, to 22, the smallest
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(i32).range(1..=22))]
    pub compression: i32,
}

#[derive(Args)]
pub struct Unbundle {
    /// [default: every .tar.zst in this folder]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The most that one bundle may take when unpacked; 0 is no limit
    #[arg(long, value_name = "N", default_value_t = 256)]
    pub max_package_mb: u32,
}

/// Parses this process's arguments. The `program` of a run then starts with a file, followed by just its arguments.
pub fn parse() -> Result<Cli, clap::Error> {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    if words.get(1).is_some_and(|first| means_run(first)) {
        words.insert(1, "run".into());
    }
    let mut cli = Cli::try_parse_from(&words)?;
    if let Command::Run(Run { program, .. }) | Command::Dev(Run { program, .. }) = &mut cli.command {
        // Clap drops a `--` that comes before the first positional argument, and keeps one that comes after.
        if program.is_empty() || words[words.len() - program.len() - 1] == "--" {
            program.insert(0, DEFAULT_FILE.into());
        } else if program.get(1).is_some_and(|word| word == "--") {
            program.remove(1);
        }
    }
    Ok(cli)
}

/// Whether the first argument is a file or a flag of `run`. Any other word is left for Clap to take as a command.
fn means_run(first: &OsStr) -> bool {
    let path = Path::new(first);
    let is_flag = first.as_encoded_bytes().starts_with(b"-");
    if is_flag {
        return !["-h", "--help", "-V", "--version"].iter().any(|flag| first == *flag);
    }
    let is_command = first == "help" || Cli::command().find_subcommand(first).is_some();
    !is_command && (path.extension().is_some_and(|extension| extension == "roc") || path.is_file())
}
