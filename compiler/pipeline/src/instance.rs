//! Object files loaded into this process, with their own heap and constants.
//!
//! This is the one way into compiled code, for `roc run`, `roc test` and the embedding API alike.

use crate::{Error, Objects};
use roc_llvm::LoadedObjects;
use roc_runtime::abi::{self, Root};
use roc_runtime::tables::Units;
use roc_runtime::{Console, Fault, Heap, Program, Stats};
use std::mem::transmute;

/// The empty tuple takes no bytes.
pub const NO_ARGUMENTS: *const u8 = std::ptr::dangling::<u64>().cast();

pub struct Instance {
    pub console: Console,
    heap: Box<Heap>,
    object: LoadedObjects,
    units: *const Units,
    release_globals: unsafe extern "C" fn(),
    forget_globals: unsafe extern "C" fn(),
}

// SAFETY: the pointers lead into `object`, which moves with them, and a heap belongs to no thread between calls.
unsafe impl Send for Instance {}

impl Instance {
    /// `checked` must be as it was when the objects were generated.
    pub fn load(objects: &Objects, checked: bool, console: Console) -> Result<Instance, Error> {
        let heap = Box::new(if checked { Heap::checked() } else { Heap::new() });
        let own_heap = vec![(abi::HEAP_SYMBOL, heap.address())];
        let symbols =
            [roc_runtime::symbols(), roc_effects::exports(), roc_http::exports(), roc_sqlite::exports(), own_heap]
                .concat();
        let object = LoadedObjects::load(objects.iter(), symbols)?;
        // SAFETY: every index defines the two symbols below as functions of this type.
        let procedure = |name| object.address(name).map(|at| unsafe { transmute::<usize, unsafe extern "C" fn()>(at) });
        Ok(Instance {
            release_globals: procedure(roc_llvm::RELEASE_GLOBALS)?,
            forget_globals: procedure(roc_llvm::FORGET_GLOBALS)?,
            units: object.address(abi::UNITS_SYMBOL)? as *const Units,
            console,
            heap,
            object,
        })
    }

    /// The entry point of one of the program's roots. It is valid as long as this instance.
    pub fn root(&self, name: &str) -> Result<Root, Error> {
        // SAFETY: the address is not null, and a call of the result is unsafe in its turn.
        Ok(unsafe { transmute::<usize, Root>(self.object.address(name)?) })
    }

    /// Runs `body` on this instance's heap.
    ///
    /// # Safety
    /// As for [`roc_runtime::enter`]. After a fault, [`Self::reset`] must come before any more code runs.
    pub unsafe fn enter<T>(&mut self, body: impl FnOnce() -> T) -> Result<T, Fault> {
        // SAFETY: the caller's promise; the tables are these objects'.
        unsafe { roc_runtime::enter(self.program(), body) }
    }

    fn program(&mut self) -> Program<'_> {
        // SAFETY: the list and its tables are static data of the objects, which stay loaded as long as `self` lives.
        let units = unsafe { (*self.units).as_slice() };
        Program { heap: &self.heap, console: &mut self.console, units }
    }

    /// Gives up every value, the top-level ones too, and zeroes the counters.
    pub fn reset(&mut self) {
        // SAFETY: it only clears the object's own static data.
        unsafe { (self.forget_globals)() };
        self.heap.release_all();
    }

    /// Calls a root without arguments whose result is a `T`.
    ///
    /// # Safety
    /// The root must be this instance's, and its result must have the memory form of `T`. A `T` that holds
    /// heap blocks must be dropped inside [`Self::enter`], or never.
    pub unsafe fn call<T: Default>(&mut self, root: Root) -> Result<T, Fault> {
        let mut result = T::default();
        // SAFETY: the caller's promise.
        unsafe { self.enter(|| root(NO_ARGUMENTS, (&raw mut result).cast()))? };
        Ok(result)
    }

    /// The counters so far, if the instance is checked.
    pub fn stats(&self) -> Option<Stats> {
        self.heap.stats()
    }

    /// Releases the top-level values of a checked instance, and fails if a block is left or was written once freed.
    pub fn audit(&mut self) -> Result<(), Fault> {
        if self.stats().is_none() {
            return Ok(());
        }
        let release_globals = self.release_globals;
        // SAFETY: the function is this object's.
        unsafe { self.enter(|| release_globals())? };
        // SAFETY: the root reads neither pointer.
        unsafe { self.program().call(do_nothing, std::ptr::null(), std::ptr::null_mut())? };
        match self.stats().map_or(0, |stats| stats.leaked) {
            0 => Ok(()),
            blocks => Err(Fault::Bug(format!("{blocks} heap blocks leaked"))),
        }
    }
}

/// The runtime inspects a checked heap's freed blocks after it calls a root.
extern "C" fn do_nothing(_: *const u8, _: *mut u8) {}
