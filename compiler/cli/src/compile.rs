//! `roc run`, `dev`, `build` and `explain`.

use crate::args::{Build, Emit, Explain, ReportFormat, Run};
use crate::flags::Common;
use crate::linked;
use crate::output::{self, Stream};
use roc_pipeline::{
    Code, Compiler, Conventions, Disk, Error, InlineExpects, Level, Objects, Options, Output, Stage, Target,
};
use std::fs;
use std::path::{Path, PathBuf};

/// Does some work with the compiler that the flags ask for, and then prints its timings if they ask for those.
pub fn with_compiler<T>(
    common: &Common,
    options: Options,
    target: Target,
    work: impl FnOnce(&mut Compiler) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut compiler = Compiler::new(options)
        .targeting(target)
        .with_main(common.main.clone())
        .with_packages(common.packages())
        .with_target_name(common.target.clone())
        .with_jobs(common.jobs)
        .showing_progress()
        .caching(!common.no_cache);
    let outcome = work(&mut compiler);
    if common.time {
        output::complain(&compiler.timings());
    }
    outcome
}

pub fn run(args: Run, default: Level) -> Result<u8, Error> {
    let options = Options { count: args.stats, ..args.common.options(args.speed.level(default)) };
    let (app, loaded) = with_compiler(&args.common, options, Target::ThisProcess, |compiler| {
        let app = compiler.app(Path::new(&args.program[0]), Stream::Stderr.style(), roc_archive::GUEST)?;
        output::complain(&app.warnings);
        let Code::Objects(objects) = &app.code else { return Ok((app, None)) };
        let loaded = compiler.load_app(objects, app.conventions().wording, args.program.clone())?;
        Ok((app, Some(loaded)))
    })?;
    if let Code::Linked(_, executable) = &app.code {
        return Err(linked::run(executable, &args.program));
    }
    drop(app);
    let mut program = loaded.expect("an app that is not linked is loaded");
    let (code, stats) = program.run();
    if let Some(stats) = stats.filter(|_| args.stats) {
        output::complain(&format!("{stats}\n"));
    }
    // The process is about to end, which gives the heap back faster than freeing it would.
    std::mem::forget(program);
    // The system keeps the low byte of an exit code.
    Ok(code as u8)
}

pub fn build(args: &Build) -> Result<u8, Error> {
    let options = Options { frame_pointers: args.profiling, ..args.common.options(args.speed.level(Level::Full)) };
    if options.self_check {
        return Err(Error::Refused("a built program has no self-checks; use `roc run --self-check`".to_owned()));
    }
    with_compiler(&args.common, options, Target::File, |compiler| {
        if let Some(what) = args.emit {
            output::print(&emit(compiler, &args.file, what)?)?;
            if args.output.is_none() {
                return Ok(0);
            }
        }
        let (style, name) = (Stream::Stderr.style(), args.file.file_stem().unwrap_or_default());
        // `--emit` has shown them already.
        let warn = |text: &str| output::complain(if args.emit.is_none() { text } else { "" });
        if args.lib {
            let checked = compiler.check(&args.file, &Disk)?;
            warn(&checked.warnings().render(style));
            let name = format!("lib{}.so", name.to_string_lossy().to_lowercase());
            roc_c_library::build(
                compiler,
                &checked,
                roc_archive::for_executable,
                &output_path(args, name.as_ref(), checked.conventions())?,
            )?;
        } else {
            let app = compiler.app(&args.file, style, roc_archive::GUEST)?;
            warn(&app.warnings);
            let path = |kind| output_path(args, &linked::file_name(kind, name.as_ref()), app.conventions());
            compiler.stage("link", || match &app.code {
                Code::Objects(objects) => link_with_runtime(objects, app.conventions(), &path(Output::Exe)?),
                Code::Linked(kind, bytes) => linked::write(*kind, bytes, &path(*kind)?),
            })?;
        }
        Ok(0)
    })
}

fn link_with_runtime(program: &Objects, conventions: Conventions, output: &Path) -> Result<(), Error> {
    let objects: Vec<_> = program.iter().collect();
    let sqlite = roc_archive::sqlite_for(&objects).map(|object| ("sqlite.o".into(), object));
    let runtime = ("runtime.o".into(), roc_archive::for_executable(&objects));
    let inputs: Vec<_> = program.named().chain([runtime]).chain(sqlite).collect();
    roc_pipeline::link(&inputs, &roc_archive::link_arguments(conventions.wording), output)
}

fn emit(compiler: &mut Compiler, file: &Path, what: Emit) -> Result<String, Error> {
    let checked = compiler.check(file, &Disk)?;
    output::complain(&checked.warnings().render(Stream::Stderr.style()));
    let stage = match what {
        Emit::Types => return compiler.stage("emit", || Ok(checked.signatures())),
        Emit::Mono => Stage::Mono,
        Emit::Opt => Stage::Opt,
        Emit::Ir => Stage::Ir,
        Emit::Llvm => Stage::Llvm,
    };
    let roots =
        Some(checked.entry_roots()).filter(|roots| !roots.is_empty()).unwrap_or_else(|| checked.exposed_roots());
    let program = compiler.specialise_for_host(&checked, &roots, InlineExpects::Off)?;
    compiler.emit(program, stage)
}

/// Where to write, given the file name to use if the user chose none. Its folder then exists.
fn output_path(args: &Build, name: &Path, conventions: Conventions) -> Result<PathBuf, Error> {
    let path = match &args.output {
        Some(folder) if folder.is_dir() || folder.as_os_str().as_encoded_bytes().ends_with(b"/") => folder.join(name),
        Some(path) => path.clone(),
        None if conventions.builds_beside_source => args.file.with_file_name(name),
        None => name.to_owned(),
    };
    let is_source = path.extension().is_some_and(|extension| extension == "roc")
        || path.canonicalize().is_ok_and(|path| args.file.canonicalize().is_ok_and(|source| source == path));
    if is_source || path.is_dir() {
        let kind = if is_source { "source file" } else { "folder" };
        return Err(Error::Refused(format!("the output {} is a {kind}; choose another with --output", path.display())));
    }
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(Error::cannot(format_args!("make the folder {}", folder.display())))?;
    }
    Ok(path)
}

pub fn explain(args: &Explain) -> Result<u8, Error> {
    with_compiler(&args.common, args.common.options(Level::Full), Target::ThisProcess, |compiler| {
        let checked = compiler.load_and_type(&args.file, &Disk)?;
        compiler.evaluate(&checked, false)?;
        output::complain(&checked.warnings().render(Stream::Stderr.style()));
        let explanation = compiler.explain(&checked)?;
        output::print(&match args.format {
            ReportFormat::Text => explanation.text(Stream::Stdout.style()),
            ReportFormat::Json => explanation.json() + "\n",
        })?;
        Ok(0)
    })
}
