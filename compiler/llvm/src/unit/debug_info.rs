//! The source location of each instruction.
//!
//! With `debug_info` the locations are real, inlined calls included, and debuggers and profilers show Roc source by
//! them. Without it they are all one. Either way a statement that has a place is *marked*: its location has a scope
//! that is that place's alone, which [`super::call_table`] finds again after LLVM's passes.

use crate::Level;
use crate::code::{Code, Llvm};
use crate::plan::Source;
use inkwell::debug_info::{
    AsDIScope, DIFile, DIFlags, DIFlagsConstants, DILocation, DIScope, DISubprogram, DWARFEmissionKind,
    DWARFSourceLanguage, DebugInfoBuilder, debug_metadata_version,
};
use inkwell::llvm_sys::core::LLVMSetCurrentDebugLocation2;
use inkwell::llvm_sys::debuginfo::{LLVMDIBuilderCreateDebugLocation, LLVMDIBuilderCreateLexicalBlockFile};
use inkwell::llvm_sys::prelude::LLVMMetadataRef;
use inkwell::module::{FlagBehavior, Module};
use roc_ir::{Function, Name, Position};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// Stands in for the file of code that has no position.
const LIBRARY_FILE: &str = "<standard library>";

/// The place that each marking scope stands for.
pub type Marks = FxHashMap<LLVMMetadataRef, u32>;

pub struct DebugInfo<'p> {
    /// Completes the metadata when it is dropped.
    builder: DebugInfoBuilder<'static>,
    source: &'p Source,
    files: Vec<DIFile<'static>>,
    library: DIFile<'static>,
    /// The descriptions of functions where they are inlined.
    inlined: RefCell<FxHashMap<(Name, Position), DISubprogram<'static>>>,
    /// Those of the routine that is being written.
    locations: RefCell<FxHashMap<Position, LLVMMetadataRef>>,
    pub marks: RefCell<Marks>,
}

impl<'p> DebugInfo<'p> {
    pub fn new(llvm: Llvm, module: &Module<'static>, source: &'p Source) -> Self {
        let version = llvm.i32_type().const_int(debug_metadata_version().into(), false);
        module.add_basic_value_flag("Debug Info Version", FlagBehavior::Warning, version);
        let main = source.program.files.first().map_or(LIBRARY_FILE, |file| file);
        let optimized = source.options.level == Level::Optimized;
        // DWARF has no number for Roc. Full emission makes a unit that gdb reads, though it holds only lines.
        let kind = if source.options.debug_info { DWARFEmissionKind::Full } else { DWARFEmissionKind::LineTablesOnly };
        let (builder, _) = module.create_debug_info_builder(
            true,
            DWARFSourceLanguage::C,
            main,
            ".",
            "roc",
            optimized,
            "",
            0,
            "",
            kind,
            0,
            false,
            false,
            "",
            "",
        );
        let files = source.program.files.iter().map(|path| builder.create_file(path, ".")).collect();
        let (inlined, locations, marks) = Default::default();
        Self { library: builder.create_file(LIBRARY_FILE, "."), builder, source, files, inlined, locations, marks }
    }

    fn file(&self, at: Position) -> DIFile<'static> {
        *self.files.get(at.file as usize).filter(|_| !at.is_none()).unwrap_or(&self.library)
    }

    fn describe(&self, name: &str, at: Position) -> DISubprogram<'static> {
        let (file, optimized) = (self.file(at), self.source.options.level == Level::Optimized);
        let ty = self.builder.create_subroutine_type(file, None, &[], DIFlags::ZERO);
        let scope = file.as_debug_info_scope();
        self.builder.create_function(
            scope,
            name,
            None,
            file,
            at.line,
            ty,
            true,
            true,
            at.line,
            DIFlags::ZERO,
            optimized,
        )
    }

    /// Describes the routine that `code` is about to write, which is this function or leads to it.
    pub fn start(&self, code: &Code<'_>, function: &Function) {
        let options = self.source.options;
        let mut positions =
            function.stmts().map(|stmt| stmt.at).chain(function.blocks.values().map(|block| block.exit_at));
        // Locations cost LLVM time, and this routine will have no marks, not even by inlining.
        if !options.debug_info && options.level == Level::Dev && positions.all(Position::is_none) {
            return;
        }
        code.function.set_subprogram(self.describe(&function.name, function.at));
        self.locations.borrow_mut().clear();
        self.locate(code, function, Position::NONE);
    }

    /// Puts the instructions that follow at a position.
    pub fn locate(&self, code: &Code<'_>, function: &Function, at: Position) {
        if code.function.get_subprogram().is_none() {
            return;
        }
        let location = *self.locations.borrow_mut().entry(at).or_insert_with(|| self.location(code, function, at));
        // SAFETY: the builder and the location are of one context.
        unsafe { LLVMSetCurrentDebugLocation2(code.builder.as_mut_ptr(), location) };
    }

    fn location(&self, code: &Code<'_>, function: &Function, at: Position) -> LLVMMetadataRef {
        // A line table says nothing more of line 0, so what stands for no line is line 1.
        let shown =
            if self.source.options.debug_info { at.or(function.at) } else { Position { line: 1, ..Position::NONE } };
        let (scope, inlined_at) = self.scope(code, function, shown);
        let inlined_at = inlined_at.map_or(std::ptr::null_mut(), |call| call.as_mut_ptr());
        let mut scope = scope.as_mut_ptr();
        // SAFETY: all the metadata is of the builder's context, and of the kinds that the calls take.
        unsafe {
            if let Some(&place) = self.source.linking.places.get(&at) {
                // The odd discriminators are the call table's.
                let file = self.file(shown).as_mut_ptr();
                scope = LLVMDIBuilderCreateLexicalBlockFile(self.builder.as_mut_ptr(), scope, file, 2 * place + 2);
                self.marks.borrow_mut().insert(scope, place);
            }
            LLVMDIBuilderCreateDebugLocation(code.llvm.raw(), shown.line, shown.column, scope, inlined_at)
        }
    }

    /// The function that a position is in, and unless that is the routine's own, the call that it was inlined at.
    fn scope(
        &self,
        code: &Code<'_>,
        function: &Function,
        at: Position,
    ) -> (DIScope<'static>, Option<DILocation<'static>>) {
        let scopes = &self.source.program.scopes;
        let own = scopes.of(function.at).map(|scope| scope.defined_at);
        let Some(scope) = scopes.of(at).filter(|scope| !scope.call.is_none() || Some(scope.defined_at) != own) else {
            return (code.function.get_subprogram().expect("the routine has been started").as_debug_info_scope(), None);
        };
        let call = scope.call.or(function.at);
        let (outer, further) = self.scope(code, function, call);
        let inlined_at = self.builder.create_debug_location(code.llvm, call.line, call.column, outer, further);
        let mut inlined = self.inlined.borrow_mut();
        let described = inlined.entry((scope.function.clone(), scope.defined_at));
        (
            described.or_insert_with(|| self.describe(&scope.function, scope.defined_at)).as_debug_info_scope(),
            Some(inlined_at),
        )
    }
}
