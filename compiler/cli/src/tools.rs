//! `roc docs` and `lsp`, which each have a crate of their own.

use crate::args::Docs;
use crate::{classic_only, output};
use roc_docs::Site;
use roc_explain::Verdict;
use roc_load::Loaded;
use roc_lsp::{CopySite, Updates};
use roc_pipeline::{Checked, Compiler, Disk, Error, Options};

pub fn docs(args: &Docs) -> Result<u8, Error> {
    if !args.stdlib {
        classic_only::require("docs", &args.file)?;
    }
    let mut compiler = Compiler::new(Options::default());
    let checked = if args.stdlib { None } else { Some(compiler.load_and_type(&args.file, &Disk)?) };
    let index = compiler.stage("docs", || {
        let site = checked.as_deref().map_or_else(Site::of_builtins, Site::of_program);
        site.write(&args.output).map_err(Error::cannot(format_args!("write to {}", args.output.display())))
    })?;
    output::print(&format!("Wrote {}\n", index.display()))?;
    Ok(0)
}

pub fn lsp() -> u8 {
    // Without these the editor still gets all else, so a failure here is only logged.
    roc_lsp::run(|loaded| updates(loaded).inspect_err(|error| _ = output::report(error)).unwrap_or_default())
}

fn updates(loaded: &Loaded) -> Result<Updates, Error> {
    let mut compiler = Compiler::new(Options::default());
    let checked = Checked::new(Loaded { diagnostics: Vec::new(), ..loaded.clone() })?;
    let sites = compiler.explain(&checked)?.sites.into_iter().filter(|site| site.verdict != Verdict::InPlace);
    let copies =
        sites.map(|site| CopySite { span: site.span, certain: site.verdict == Verdict::Copies, reason: site.reason });
    let broken_promises = match compiler.check_promises(checked) {
        Ok(_) => Vec::new(),
        Err(Error::Compile(problems)) => problems.diagnostics,
        Err(other) => return Err(other),
    };
    Ok(Updates { copies: copies.collect(), broken_promises })
}
