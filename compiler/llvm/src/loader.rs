//! Links object files into this process, with LLVM's ORC.

use crate::{Error, target};
use inkwell::llvm_sys::core::LLVMCreateMemoryBufferWithMemoryRangeCopy;
use inkwell::llvm_sys::error::{LLVMDisposeErrorMessage, LLVMErrorRef, LLVMGetErrorMessage};
use inkwell::llvm_sys::orc2::lljit::{
    LLVMOrcCreateLLJIT, LLVMOrcDisposeLLJIT, LLVMOrcLLJITAddObjectFile, LLVMOrcLLJITGetMainJITDylib,
    LLVMOrcLLJITLookup, LLVMOrcLLJITMangleAndIntern, LLVMOrcLLJITRef,
};
use inkwell::llvm_sys::orc2::{
    LLVMJITEvaluatedSymbol, LLVMJITSymbolFlags, LLVMJITSymbolGenericFlags, LLVMOrcAbsoluteSymbols,
    LLVMOrcCSymbolMapPair, LLVMOrcJITDylibDefine,
};
use std::ffi::{CStr, CString};
use std::ptr;

/// The code and static data of one program. They stay in memory until this is dropped.
pub struct LoadedObjects {
    jit: LLVMOrcLLJITRef,
}

// SAFETY: an LLJIT belongs to no thread, and guards its own state with a lock.
unsafe impl Send for LoadedObjects {}

impl LoadedObjects {
    /// Loads a program's units and its index. What none of them defines is bound to the addresses in `symbols`, and
    /// failing that to this process's shared libraries.
    pub fn load<'a>(
        objects: impl IntoIterator<Item = &'a [u8]>,
        symbols: impl IntoIterator<Item = (&'a str, usize)>,
    ) -> Result<Self, Error> {
        target::initialize()?;
        let mut jit = ptr::null_mut();
        // SAFETY: a null builder asks for the defaults, and `jit` is a place for the result.
        check(unsafe { LLVMOrcCreateLLJIT(&mut jit, ptr::null_mut()) })?;
        let loaded = Self { jit };
        loaded.bind(symbols)?;
        for object in objects {
            // SAFETY: the bytes are copied into a buffer, which the live JIT takes over.
            check(unsafe {
                let buffer =
                    LLVMCreateMemoryBufferWithMemoryRangeCopy(object.as_ptr().cast(), object.len(), c"".as_ptr());
                LLVMOrcLLJITAddObjectFile(jit, LLVMOrcLLJITGetMainJITDylib(jit), buffer)
            })?;
        }
        Ok(loaded)
    }

    /// The address of a symbol that an object exports. This links that object, and those that it leads to.
    pub fn address(&self, symbol: &str) -> Result<usize, Error> {
        let (symbol, mut address) = (c_string(symbol)?, 0);
        // SAFETY: the JIT is live, the name ends in NUL, and `address` is a place for the result.
        check(unsafe { LLVMOrcLLJITLookup(self.jit, &mut address, symbol.as_ptr()) })?;
        Ok(address as usize)
    }

    fn bind<'name>(&self, symbols: impl IntoIterator<Item = (&'name str, usize)>) -> Result<(), Error> {
        let mut pairs = Vec::new();
        for (name, address) in symbols {
            let name = c_string(name)?;
            let exported = LLVMJITSymbolGenericFlags::LLVMJITSymbolGenericFlagsExported as u8;
            pairs.push(LLVMOrcCSymbolMapPair {
                // SAFETY: the JIT is live and the name ends in NUL.
                Name: unsafe { LLVMOrcLLJITMangleAndIntern(self.jit, name.as_ptr()) },
                Sym: LLVMJITEvaluatedSymbol {
                    Address: address as u64,
                    Flags: LLVMJITSymbolFlags { GenericFlags: exported, TargetFlags: 0 },
                },
            });
        }
        // SAFETY: the pairs are copied and their interned names taken over by a unit, which the live JIT takes over.
        check(unsafe {
            let unit = LLVMOrcAbsoluteSymbols(pairs.as_mut_ptr(), pairs.len());
            LLVMOrcJITDylibDefine(LLVMOrcLLJITGetMainJITDylib(self.jit), unit)
        })
    }
}

impl Drop for LoadedObjects {
    fn drop(&mut self) {
        // SAFETY: the JIT is live, and is not used again. A failure to unmap its memory leaves nothing to do.
        let _ = check(unsafe { LLVMOrcDisposeLLJIT(self.jit) });
    }
}

fn c_string(name: &str) -> Result<CString, Error> {
    CString::new(name).map_err(|error| Error(error.to_string()))
}

/// Consumes what an ORC function returned.
fn check(error: LLVMErrorRef) -> Result<(), Error> {
    if error.is_null() {
        return Ok(());
    }
    // SAFETY: the error is ours to consume, and its message is a C string that is copied before it is freed.
    unsafe {
        let message = LLVMGetErrorMessage(error);
        let text = CStr::from_ptr(message).to_string_lossy().into_owned();
        LLVMDisposeErrorMessage(message);
        Err(Error(text))
    }
}
