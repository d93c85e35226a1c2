//! Gives the app's object the symbols that its platform's header names, and no others.
//!
//! Until now those had a prefix, so that a header may use any name, even one of the runtime's.

use super::inputs::Inputs;
use object::build::elf::{Builder, Symbol};
use object::elf::{STB_GLOBAL, STB_LOCAL, STB_WEAK, STT_NOTYPE, STV_DEFAULT, STV_HIDDEN};
use roc_ir::Boundary;
use roc_load::{HOST_RUNTIME_SYMBOLS, HostTarget, Output, Platform};
use roc_report::Diagnostic;

const WELL_FORMED: &str = "the linker has just written the object";

/// The linker defines this one itself.
const OFFSET_TABLE: &[u8] = b"_GLOBAL_OFFSET_TABLE_";

pub(super) fn expose(
    joined: &[u8],
    platform: &Platform,
    target: &HostTarget,
    inputs: &Inputs,
) -> Result<Vec<u8>, Box<Diagnostic>> {
    let mut object = Builder::read(joined).expect(WELL_FORMED);
    let mut needed = Vec::new();
    for symbol in object.symbols.iter_mut().filter(|symbol| symbol.st_bind() != STB_LOCAL) {
        let named = symbol.name.strip_prefix(Boundary::PREFIX.as_bytes()).map(<[u8]>::to_vec);
        match (named, symbol.section) {
            (Some(name), _) => symbol.name = name.into(),
            (None, Some(_)) if is_of_c_library(&symbol.name) && inputs.defined.contains(&*symbol.name) => {
                undefine(symbol)
            }
            (None, Some(_)) => symbol.set_st_info(STB_LOCAL, symbol.st_type()),
            (None, None) => {}
        }
        if symbol.section.is_none() && symbol.st_bind() == STB_GLOBAL && *symbol.name != *OFFSET_TABLE {
            needed.push(String::from_utf8_lossy(&symbol.name).into_owned());
        }
    }
    // Whoever links an archive may still bring them.
    needed.retain(|name| target.output != Output::Archive && !inputs.defined.contains(name.as_bytes()));
    if !needed.is_empty() {
        return Err(Box::new(missing(&needed, platform, target)));
    }
    if target.output == Output::Shared {
        let hosted = platform.interface.hosted.iter().map(|linked| linked.symbol.as_str());
        hosted.chain(HOST_RUNTIME_SYMBOLS).for_each(|name| hide(&mut object, name));
    }
    let mut bytes = Vec::new();
    object.write(&mut bytes).expect(WELL_FORMED);
    Ok(bytes)
}

/// The runtime's own symbols, and the program's, all have a `_` or a `.` in them.
fn is_of_c_library(name: &[u8]) -> bool {
    name.iter().all(u8::is_ascii_alphanumeric)
}

fn undefine(symbol: &mut Symbol<'_>) {
    (symbol.section, symbol.st_shndx, symbol.st_value, symbol.st_size, symbol.st_other) = (None, 0, 0, 0, STV_DEFAULT);
    symbol.set_st_info(STB_GLOBAL, STT_NOTYPE);
}

/// Keeps a function of the host out of what a shared library exports. A weak mention does not bring it into the link.
fn hide(object: &mut Builder<'_>, name: &str) {
    let symbol = object.symbols.add();
    (symbol.name, symbol.st_other) = (name.as_bytes().to_vec().into(), STV_HIDDEN);
    symbol.set_st_info(STB_WEAK, STT_NOTYPE);
}

fn missing(names: &[String], platform: &Platform, target: &HostTarget) -> Diagnostic {
    let listed = platform.interface.hosted.iter().find(|linked| linked.symbol == names[0]);
    let span = listed.map_or(target.span, |linked| linked.span);
    let mut problem = Diagnostic::error(format!("The host does not define `{}`", names[0]), span)
        .note(format!("The app needs it, and it is in none of the inputs of `{}`.", target.name));
    if let [_, others @ ..] = names
        && !others.is_empty()
    {
        problem = problem.note(format!("These are missing too: `{}`.", others.join("`, `")));
    }
    problem.hint("Build the host again, from the same version of the platform as this header.")
}
