//! `roc docs` and `lsp`, which each have a crate of their own.

use crate::args::Docs;
use crate::output;
use roc_docs::Site;
use roc_explain::Verdict;
use roc_load::Loaded;
use roc_lsp::{Backend, CopySite};
use roc_pipeline::{Checked, Compiler, Disk, Error, Options};
use roc_report::Diagnostic;

pub fn docs(args: &Docs) -> Result<u8, Error> {
    let mut compiler = Compiler::new(Options::default());
    let checked = if args.stdlib { None } else { Some(compiler.load_and_type(&args.file, &Disk)?) };
    let index = compiler.stage("docs", || {
        let site = checked.as_deref().map_or_else(|| Site::of_builtins(args.dialect.into()), Site::of_program);
        site.write(&args.output).map_err(Error::cannot(format_args!("write to {}", args.output.display())))
    })?;
    output::print(&format!("Wrote {}\n", index.display()))?;
    Ok(0)
}

pub fn lsp() -> u8 {
    // Without these the editor still gets all else, so a failure here is only logged.
    fn logged<T>(found: Result<Vec<T>, Error>) -> Vec<T> {
        found.inspect_err(|error| _ = output::report(error)).unwrap_or_default()
    }
    let backend = Backend { copies: |it| logged(copies(it)), broken_promises: |it| logged(broken_promises(it)) };
    roc_lsp::serve(std::io::stdin(), std::io::stdout(), backend)
}

fn without_warnings(loaded: &Loaded) -> Result<Checked, Error> {
    Checked::new(Loaded { diagnostics: Vec::new(), ..loaded.clone() })
}

fn copies(loaded: &Loaded) -> Result<Vec<CopySite>, Error> {
    let sites = Compiler::new(Options::default()).explain(&without_warnings(loaded)?)?.sites.into_iter();
    let copy = |site: roc_explain::Site| CopySite {
        span: site.span,
        certain: site.verdict == Verdict::Copies,
        reason: site.reason,
    };
    Ok(sites.filter(|site| site.verdict != Verdict::InPlace).map(copy).collect())
}

fn broken_promises(loaded: &Loaded) -> Result<Vec<Diagnostic>, Error> {
    match Compiler::new(Options::default()).check_promises(without_warnings(loaded)?) {
        Ok(_) => Ok(Vec::new()),
        Err(Error::Compile(problems)) => Ok(problems.diagnostics),
        Err(other) => Err(other),
    }
}
