//! Every row's example holds.

use roc_registry::Module;
use std::fs;
use std::path::Path;
use test_gen::assert_expects_pass;

#[test]
fn every_example_holds() {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for module in Module::ALL {
        let fixture = module.example_fixture().map(|path| fs::read_to_string(workspace.join(path)).unwrap());
        let examples = module.symbols().filter_map(|symbol| symbol.row().example);
        let expects: String =
            examples.map(|example| format!("\nexpect\n    {}\n", example.replace('\n', "\n    "))).collect();
        assert_expects_pass(&format!("{}{expects}", fixture.as_deref().unwrap_or("module []\n")));
    }
}
