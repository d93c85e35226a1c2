//! The IR's text form holds all of a program: what is printed at any stage can be read back, and compiled on.

use crate::sandbox::repository;
use pretty_assertions::assert_str_eq;
use roc_ir::{Form, Program, verify};
use roc_pipeline::{Compiler, InlineExpects, Level, Stage};
use test_gen::{checked, succeed};

#[track_caller]
fn read_back(text: &str, form: Form) -> Program {
    let program: Program = text.parse().unwrap_or_else(|error| panic!("{error}:\n{text}"));
    verify(&program, form).unwrap_or_else(|fault| panic!("{fault}"));
    program
}

fn check_folder(folder: &str) {
    let paths = std::fs::read_dir(repository(folder)).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|extension| extension == "roc")).collect();
    assert!(!paths.is_empty(), "{folder} has no programs");
    for source in paths.iter().map(|path| std::fs::read_to_string(path).unwrap()) {
        if source.contains("# error:") {
            continue;
        }
        let mut compiler = Compiler::new(checked(Level::Full));
        let checked = succeed(compiler.check_text(&source), &source);
        let roots = checked.main_root().map_or_else(|_| checked.exposed_roots(), |main| vec![main]);
        let mut program = succeed(compiler.specialise(&checked, &roots, InlineExpects::Detailed), &source);
        let with_positions = format!("{program:#}");
        let copy = read_back(&with_positions, Form::Pure);
        assert_str_eq!(format!("{copy:#}"), with_positions);
        for (stage, form) in [(Stage::Mono, Form::Pure), (Stage::Opt, Form::Pure), (Stage::Ir, Form::Counted)] {
            let text = succeed(compiler.emit(program.clone(), stage), &source);
            assert_str_eq!(read_back(&text, form).to_string(), text);
            if stage == Stage::Opt {
                // This would show anything that the optimiser reads and the text lacks.
                assert_str_eq!(succeed(compiler.emit(copy.clone(), stage), &source), text);
            }
        }
        succeed(compiler.lower(&mut program), &source);
        let with_positions = format!("{program:#}");
        assert_str_eq!(format!("{:#}", read_back(&with_positions, Form::Counted)), with_positions);
    }
}

#[test]
fn programs_that_update_in_place_are_read_back() {
    check_folder("test_gen/cases/uniqueness");
}

#[test]
fn programs_that_are_hard_to_generate_code_for_are_read_back() {
    check_folder("test_gen/cases/codegen");
}
