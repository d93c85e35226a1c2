//! Line tables, by which debuggers and profilers show Roc source.

use crate::Level;
use crate::code::{Code, Llvm};
use inkwell::debug_info::{
    AsDIScope, DIFile, DIFlags, DIFlagsConstants, DISubprogram, DWARFEmissionKind, DWARFSourceLanguage,
    DebugInfoBuilder, debug_metadata_version,
};
use inkwell::module::{FlagBehavior, Module};
use roc_ir::{Function, Position, Program};

/// Stands in for the file of code that has no position.
const LIBRARY_FILE: &str = "<standard library>";

pub struct DebugInfo {
    /// Completes the metadata when it is dropped.
    builder: DebugInfoBuilder<'static>,
    files: Vec<DIFile<'static>>,
    library: DIFile<'static>,
    optimized: bool,
}

impl DebugInfo {
    pub fn new(llvm: Llvm, module: &Module<'static>, program: &Program, level: Level) -> Self {
        let version = llvm.i32_type().const_int(debug_metadata_version().into(), false);
        module.add_basic_value_flag("Debug Info Version", FlagBehavior::Warning, version);
        let main = program.files.first().map_or(LIBRARY_FILE, |file| file);
        let optimized = level == Level::Optimized;
        // DWARF has no number for Roc. Full emission makes a unit that gdb reads, though it holds only lines.
        let (language, kind) = (DWARFSourceLanguage::C, DWARFEmissionKind::Full);
        let (builder, _) = module.create_debug_info_builder(
            true, language, main, ".", "roc", optimized, "", 0, "", kind, 0, false, false, "", "",
        );
        let files = program.files.iter().map(|path| builder.create_file(path, ".")).collect();
        Self { library: builder.create_file(LIBRARY_FILE, "."), builder, files, optimized }
    }

    fn file(&self, at: Position) -> DIFile<'static> {
        *self.files.get(at.file as usize).filter(|_| !at.is_none()).unwrap_or(&self.library)
    }

    /// Describes the function that `code` is about to write.
    pub fn start(&self, code: &Code<'_>, function: &Function) {
        let (file, line) = (self.file(function.at), function.at.line);
        let ty = self.builder.create_subroutine_type(file, None, &[], DIFlags::ZERO);
        let (scope, name) = (file.as_debug_info_scope(), &function.name);
        let subprogram: DISubprogram<'_> = self.builder.create_function(
            scope,
            name,
            None,
            file,
            line,
            ty,
            true,
            true,
            line,
            DIFlags::ZERO,
            self.optimized,
        );
        code.function.set_subprogram(subprogram);
        self.locate(code, function, function.at);
    }

    /// Puts the instructions that follow at a position, which inlining may have brought from another file.
    pub fn locate(&self, code: &Code<'_>, function: &Function, at: Position) {
        let at = at.or(function.at);
        let mut scope = code.function.get_subprogram().expect("the function has been started").as_debug_info_scope();
        if self.file(at) != self.file(function.at) {
            scope = self.builder.create_lexical_block(scope, self.file(at), at.line, at.column).as_debug_info_scope();
        }
        code.builder
            .set_current_debug_location(self.builder.create_debug_location(code.llvm, at.line, at.column, scope, None));
    }
}
