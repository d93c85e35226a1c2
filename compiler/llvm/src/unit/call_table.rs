//! The table by which the runtime turns a return address into places, for the chain of calls in a crash.
//!
//! Only LLVM knows where a call ends up, and only its line table tells. So it takes two steps:
//!
//! 1. After LLVM's passes, [`number_calls`] gathers the [marks](super::debug_info) on each call and on those that it
//!    was inlined at. It gives the call that chain's number, as its location's *discriminator*.
//! 2. [`fill_in`] reads the discriminators from the object's line table, and writes the table into the object.

use super::debug_info::Marks;
use super::{defined_functions, private_data};
use crate::Error;
use crate::code::Llvm;
use gimli::{DebugLine, DebugLineOffset, LittleEndian};
use indexmap::IndexSet;
use inkwell::llvm_sys::core::LLVMIsAIntrinsicInst;
use inkwell::llvm_sys::debuginfo::{
    LLVMCreateDIBuilder, LLVMDIBuilderCreateDebugLocation, LLVMDIBuilderCreateLexicalBlockFile,
    LLVMDILocationGetColumn, LLVMDILocationGetInlinedAt, LLVMDILocationGetLine, LLVMDILocationGetScope,
    LLVMDIScopeGetFile, LLVMDisposeDIBuilder, LLVMInstructionGetDebugLoc, LLVMInstructionSetDebugLoc,
};
use inkwell::llvm_sys::prelude::LLVMMetadataRef;
use inkwell::module::Module;
use inkwell::values::{AsValueRef, GlobalValue, InstructionOpcode};
use object::elf::SectionHeader64;
use object::read::elf::{ElfFile64, FileHeader};
use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget};
use rustc_hash::FxBuildHasher;
use std::mem::offset_of;

const SECTION: &str = ".rodata.roc_calls";

/// The symbol of an empty function behind all the others.
pub(super) const END_OF_CODE: &str = "helper.end";

/// The places of each, innermost first.
pub type Chains = IndexSet<Vec<u32>, FxBuildHasher>;

/// An empty table, in a section of its own.
pub(super) fn placeholder(llvm: Llvm, module: &Module<'static>) -> GlobalValue<'static> {
    let table = private_data(module, llvm.i32_type().const_zero().into(), size_of::<u32>() as u32);
    table.set_constant(true);
    table.set_section(Some(SECTION));
    table
}

/// Also puts each instruction that has no line on that of the code that it was inlined into, or else of the one before.
pub fn number_calls(llvm: Llvm, module: &Module<'static>, marks: &Marks) -> Chains {
    let mut chains = Chains::default();
    // SAFETY: each call gets live instructions or metadata of this module, of the kind that it takes, and never null.
    unsafe {
        let builder = LLVMCreateDIBuilder(module.as_mut_ptr());
        let present = |location: LLVMMetadataRef| (!location.is_null()).then_some(location);
        let outward =
            |first| std::iter::successors(present(first), |&inner| present(LLVMDILocationGetInlinedAt(inner)));
        for function in defined_functions(module).filter(|function| function.get_subprogram().is_some()) {
            let mut latest = None;
            for instruction in function.get_basic_block_iter().flat_map(|block| block.get_instructions()) {
                let raw = instruction.as_value_ref();
                let own = LLVMInstructionGetDebugLoc(raw);
                latest = outward(own).find(|&location| LLVMDILocationGetLine(location) != 0).or(latest);
                let Some(mut location) = latest else { continue };
                if instruction.get_opcode() == InstructionOpcode::Call && LLVMIsAIntrinsicInst(raw).is_null() {
                    let places = outward(own).filter_map(|location| marks.get(&LLVMDILocationGetScope(location)));
                    let chain: Vec<u32> = places.copied().collect();
                    if !chain.is_empty() {
                        let (scope, number) = (LLVMDILocationGetScope(location), chains.insert_full(chain).0 as u32);
                        let scope = LLVMDIBuilderCreateLexicalBlockFile(
                            builder,
                            scope,
                            LLVMDIScopeGetFile(scope),
                            2 * number + 1,
                        );
                        let (line, column) = (LLVMDILocationGetLine(location), LLVMDILocationGetColumn(location));
                        location = LLVMDIBuilderCreateDebugLocation(
                            llvm.raw(),
                            line,
                            column,
                            scope,
                            LLVMDILocationGetInlinedAt(location),
                        );
                    }
                }
                if location != own {
                    LLVMInstructionSetDebugLoc(raw, location);
                }
            }
        }
        LLVMDisposeDIBuilder(builder);
    }
    chains
}

/// Appends the table to an object file, and points the placeholder's section at it.
pub fn fill_in(object: &mut Vec<u8>, chains: &Chains) -> Result<(), Error> {
    if chains.is_empty() {
        return Ok(());
    }
    let file = Elf::parse(object).map_err(malformed)?;
    let words = table(&file, chains)?;
    let section = file.section_by_name(SECTION).ok_or_else(|| malformed(SECTION))?.index().0;
    type Header = SectionHeader64<object::LittleEndian>;
    let header = file.elf_header().e_shoff(object::LittleEndian) as usize + section * size_of::<Header>();
    let start = object.len().next_multiple_of(size_of::<u32>());
    object.resize(start, 0);
    object.extend([words.len() as u32].into_iter().chain(words).flat_map(u32::to_le_bytes));
    for (field, value) in [(offset_of!(Header, sh_offset), start), (offset_of!(Header, sh_size), object.len() - start)]
    {
        object[header + field..][..size_of::<u64>()].copy_from_slice(&(value as u64).to_le_bytes());
    }
    Ok(())
}

type Elf<'a> = ElfFile64<'a, object::LittleEndian>;

fn malformed(what: impl std::fmt::Display) -> Error {
    Error(format!("LLVM's object file is not as expected: {what}"))
}

/// The records that [`roc_runtime::tables::UnitTables`] describes.
fn table(file: &Elf<'_>, chains: &Chains) -> Result<Vec<u32>, Error> {
    let end_of_code = file.symbol_by_name(END_OF_CODE).ok_or_else(|| malformed(END_OF_CODE))?.address();
    let lines = line_table(file)?;
    let program = DebugLine::new(&lines, LittleEndian).program(DebugLineOffset(0), size_of::<u64>() as u8, None, None);
    let mut rows = program.map_err(malformed)?.rows();
    let (mut words, mut open) = (Vec::new(), None);
    while let Some((_, row)) = rows.next_row().map_err(malformed)? {
        let chain = (row.discriminator() % 2 == 1 && !row.end_sequence()).then_some(row.discriminator() as usize / 2);
        if open.map(|(_, chain)| chain) != chain {
            let distance = end_of_code.saturating_sub(row.address()) as u32;
            if let Some((start, ended)) = open {
                let places: &[u32] = &chains[ended];
                words.extend([start, distance, places.len() as u32].iter().chain(places));
            }
            open = chain.map(|chain| (distance, chain));
        }
    }
    Ok(words)
}

/// With its addresses counted from the start of the code, which is all in one section.
fn line_table(file: &Elf<'_>) -> Result<Vec<u8>, Error> {
    let section = file.section_by_name(".debug_line").ok_or_else(|| malformed("no line table"))?;
    let mut bytes = section.data().map_err(malformed)?.to_vec();
    for (offset, relocation) in section.relocations() {
        if let (RelocationTarget::Symbol(symbol), 64) = (relocation.target(), relocation.size()) {
            let address =
                file.symbol_by_index(symbol).map_err(malformed)?.address().wrapping_add_signed(relocation.addend());
            bytes[offset as usize..][..size_of::<u64>()].copy_from_slice(&address.to_le_bytes());
        }
    }
    Ok(bytes)
}
