//! A compiled Roc function that Rust can call.

use crate::value::{Arguments, FromRoc, Place};
use roc_ir::{Program, TypeId, Types};
use roc_marshal::Slot;
use roc_pipeline::{Checked, Compiler, Error, Instance, NO_ARGUMENTS, TypeForm, add_discard};
use roc_runtime::abi::Root;
use roc_runtime::{Console, Stats, shielded};
use std::cell::RefCell;
use std::marker::PhantomData;

/// A Roc function from the tuple `A` to `R`.
///
/// It owns its code, its heap and all that it captures, so it may outlive the engine and move to another thread.
pub struct Function<A, R> {
    instance: RefCell<Instance>,
    types: Types,
    arguments: TypeId,
    result: TypeId,
    call: Root,
    discard: Option<Root>,
    /// Covariant, so that a function of `&'static str` takes any `&str`.
    signature: PhantomData<fn() -> (A, R)>,
}

impl<A: Arguments, R: FromRoc> Function<A, R> {
    /// The program's only root must have been checked to have this type.
    pub(crate) fn compile(compiler: &mut Compiler, checked: &Checked, mut program: Program) -> Result<Self, Error> {
        let root = program.roots[0].clone();
        let discard = add_discard(&mut program, root.result);
        let instance = instantiate(compiler, checked, &mut program)?;
        Ok(Function {
            call: instance.root(&root.name)?,
            discard: discard.map(|name| instance.root(&name)).transpose()?,
            instance: RefCell::new(instance),
            types: program.types,
            arguments: root.arguments,
            result: root.result,
            signature: PhantomData,
        })
    }

    /// Copies the arguments in and the result out. After a crash the function can be called again.
    pub fn call(&self, arguments: A) -> Result<R, Error> {
        let (mut input, mut output) = (Slot::uninit(), Slot::uninit());
        let input = Place::in_slot(TypeForm { types: &self.types, ty: self.arguments }, &mut input);
        let output = Place::in_slot(TypeForm { types: &self.types, ty: self.result }, &mut output);
        let mut instance = self.instance.borrow_mut();
        let mut result = None;
        // SAFETY: the roots are this instance's, and `A` and `R` are their types. The result is read before it is
        // discarded, and shielded because reading allocates.
        let outcome = unsafe {
            instance.enter(|| {
                arguments.write_all(input);
                (self.call)(input.address, output.address);
                shielded(|| result = Some(R::read(output)));
                if let Some(discard) = self.discard {
                    discard(output.address, input.address);
                }
            })
        };
        let flushed = instance.console.flush();
        outcome.inspect_err(|_| instance.reset())?;
        flushed.map_err(Error::cannot("write to standard output"))?;
        Ok(result.expect("a call that had no fault has a result"))
    }

    /// Drops the function. With [`Options::self_check`](crate::Options), fails on a leak and gives the counters.
    pub fn close(self) -> Result<Option<Stats>, Error> {
        let mut instance = self.instance.into_inner();
        instance.audit()?;
        Ok(instance.stats())
    }
}

/// Takes a specialised program the rest of the way, and loads it.
pub(crate) fn instantiate(
    compiler: &mut Compiler,
    checked: &Checked,
    program: &mut Program,
) -> Result<Instance, Error> {
    compiler.lower(program)?;
    let object = compiler.generate(program)?;
    compiler
        .load(&object, Console::of_process(Vec::new()).worded(checked.conventions().wording).printing_failed_expects())
}

/// Calls a root without arguments, and lends its result to `read`. The result is left for the heap's end.
///
/// # Safety
/// The root must be the instance's, from the program with these types.
pub(crate) unsafe fn with_result<R>(
    instance: &mut Instance,
    types: &Types,
    root: &roc_ir::Root,
    read: impl FnOnce(Place) -> R,
) -> Result<R, Error> {
    let entry = instance.root(&root.name)?;
    let mut output = Slot::uninit();
    let output = Place::in_slot(TypeForm { types, ty: root.result }, &mut output);
    // SAFETY: the caller's promise, and a fault is followed by a reset.
    unsafe { instance.enter(|| entry(NO_ARGUMENTS, output.address)) }.inspect_err(|_| instance.reset())?;
    Ok(read(output))
}
