//! A coverage-guided fuzzer for the front end. `fuzz/run` builds and starts it.
//!
//! For any text, of either dialect, loading it, rendering its problems and printing its types must neither panic nor hang. If there is no
//! error, the module must also specialise to IR that the verifier accepts.

#![no_main]

mod mutate;
mod words;

use roc_load::Loaded;
use roc_mono::{Entry, InlineExpects, Root};

/// The compiler's passes count on a large stack, which the driver gives them.
const STACK_BYTES: usize = 1 << 30;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Ok(text) = std::str::from_utf8(data) {
        stacker::grow(STACK_BYTES, || compile(text));
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    match mutate::by_tokens(&data[..size], seed).filter(|text| text.len() <= max_size) {
        Some(text) => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
});

fn compile(text: &str) {
    let loaded = roc_load::load_text(text);
    roc_report::render_all(&loaded.sources, &loaded.diagnostics, roc_report::Style::Plain);
    let Some(checked) = loaded.program.get(loaded.root) else { return };
    for def in checked.module.defs.ids() {
        loaded.type_of(checked.module.global(def));
    }
    if !loaded.has_errors() {
        specialize(&loaded);
    }
}

fn specialize(loaded: &Loaded) {
    let module = &loaded.root_module().module;
    let definitions = module.defs.ids().map(|def| Entry::Definition(module.global(def)));
    let expects =
        (0..module.expects.len()).flat_map(|n| [Entry::Expect(module.id, n), Entry::ExpectDetails(module.id, n)]);
    let entry = loaded.entry.map(Entry::Definition);
    let roots =
        definitions.chain(expects).chain(entry).enumerate().map(|(n, entry)| Root { name: format!("root{n}"), entry });
    let options = roc_mono::Options { inline_expects: InlineExpects::Detailed, library: &[] };
    // The specialiser may refuse a program for passing one of its limits.
    if let Ok(program) = roc_mono::specialize(&loaded.program, &loaded.sources, &roots.collect::<Vec<_>>(), &options) {
        roc_ir::verify(&program, roc_ir::Form::Pure).expect("what checks, specialises to valid IR");
    }
}
