//! Runs the `roc` command, and what it builds, in a scratch folder with caches of its own.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

/// The same program as `roc`. Cargo only hands a test the binaries of its own package.
pub const ROC: &str = env!("CARGO_BIN_EXE_roc_under_test");

/// A path under the root of the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().join(path)
}

pub struct Sandbox {
    scratch: TempDir,
    working_folder: PathBuf,
    stdin: Vec<u8>,
    variables: Vec<(String, String)>,
}

#[derive(Debug)]
pub struct Outcome {
    /// `None` if a signal ended the process.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Sandbox {
        let scratch = TempDir::new().unwrap();
        let working_folder = scratch.path().join("files");
        fs::create_dir(&working_folder).unwrap();
        Sandbox { scratch, working_folder, stdin: Vec::new(), variables: Vec::new() }
    }

    /// A sandbox whose `main.roc` is an app that imports `Stdout` and goes on with `body`, from line 3.
    pub fn with_app(body: &str) -> Sandbox {
        Sandbox::new().file("main.roc", format!("app [main!] {{ pf: platform \"cli\" }}\nimport pf.Stdout\n{body}\n"))
    }

    /// Runs commands elsewhere than in the scratch folder.
    pub fn working_in(self, folder: &Path) -> Sandbox {
        Sandbox { working_folder: folder.to_owned(), ..self }
    }

    /// What every command reads.
    pub fn stdin(self, bytes: impl Into<Vec<u8>>) -> Sandbox {
        Sandbox { stdin: bytes.into(), ..self }
    }

    pub fn env(mut self, name: &str, value: &str) -> Sandbox {
        self.variables.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn file(self, name: &str, contents: impl AsRef<[u8]>) -> Sandbox {
        self.write(name, contents);
        self
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A path in the scratch folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join("files").join(name)
    }

    /// Stands in for the user's cache folder.
    pub fn cache_home(&self) -> PathBuf {
        self.scratch.path().join("cache")
    }

    pub fn roc(&self, args: &[&str]) -> Outcome {
        self.run(ROC, args)
    }

    pub fn run(&self, program: impl AsRef<OsStr>, args: &[&str]) -> Outcome {
        let mut command = self.command(program, args);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // A program need not read its input.
            scope.spawn(move || stdin.write_all(&self.stdin).ok());
            child.wait_with_output().unwrap()
        });
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Outcome { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    /// For a test that needs to connect or start the process by itself.
    pub fn command(&self, program: impl AsRef<OsStr>, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(&self.working_folder);
        command.env_remove("ROC_BUILD_CACHE").env_remove("NO_COLOR").env("XDG_CACHE_HOME", self.cache_home());
        command.envs(self.variables.iter().cloned());
        command
    }
}

impl Outcome {
    #[track_caller]
    pub fn exits(self, code: i32) -> Outcome {
        assert_eq!(self.code, Some(code), "wrong exit code\n--- stdout\n{}--- stderr\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts all of stdout.
    #[track_caller]
    pub fn prints(self, expected: &str) -> Outcome {
        pretty_assertions::assert_str_eq!(self.stdout, expected, "stderr:\n{}", self.stderr);
        self
    }

    /// Asserts a part of stdout.
    #[track_caller]
    pub fn mentions(self, text: &str) -> Outcome {
        assert!(self.stdout.contains(text), "stdout lacks {text:?}:\n{}", self.stdout);
        self
    }

    /// Asserts a part of stderr.
    #[track_caller]
    pub fn complains(self, text: &str) -> Outcome {
        assert!(self.stderr.contains(text), "stderr lacks {text:?}:\n{}", self.stderr);
        self
    }
}
