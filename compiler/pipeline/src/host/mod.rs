//! Builds an app for the host of someone's own platform.
//!
//! The program and the guest runtime are joined into one object, in which only the header's [`symbols`] can be seen. That
//! takes the place of `app` among the [`inputs`] of a [`target`], which are then linked or archived. Whatever is missing
//! is a diagnostic at the header, and no text of the header ever becomes an option of the linker.

mod constants;
mod inputs;
mod link;
mod symbols;
mod target;

use crate::{Checked, Compiler, Error, Level, Target};
use roc_load::{Files, Output, Platform};
use roc_mono::InlineExpects;
use roc_report::Diagnostic;

pub(crate) use target::is_target_of_this_machine;

impl Compiler {
    /// The bytes of the executable, the shared library or the archive. `runtime` is the guest runtime's object.
    pub(crate) fn link_with_host(
        &mut self,
        checked: &Checked,
        platform: &Platform,
        files: &dyn Files,
        runtime: &[u8],
    ) -> Result<(Output, Vec<u8>), Error> {
        let refuse = |problem: Box<Diagnostic>| checked.error(vec![*problem]);
        if self.options.count {
            return Err(Error::Refused("`--stats` needs the built-in platform; this one has its own heap".to_owned()));
        }
        let is_run = self.target == Target::ThisProcess;
        let target = target::choose(platform, self.target_name.as_deref(), is_run).map_err(refuse)?;
        let inputs = self.stage("link", || inputs::read(target, files).map_err(refuse))?;
        let expects = if self.options.level == Level::Dev { InlineExpects::Detailed } else { InlineExpects::Off };
        let mut program = self.specialise_for_host(checked, &checked.entry_roots(), expects)?;
        let constants = self.provided_constants(checked, &platform.interface.provided, &mut program)?;
        self.lower(&mut program)?;
        let objects = self.generate(&program)?;
        self.stage("link", || {
            let others = [("runtime.o", Some(runtime)), ("constants.o", constants.as_deref())];
            let others = others.into_iter().filter_map(|(name, object)| Some((name.to_owned(), object?)));
            let joined = link::join(&objects.named().chain(others).collect::<Vec<_>>())?;
            let app = symbols::expose(&joined, platform, target, &inputs).map_err(refuse)?;
            Ok((target.output, link::with_host(&app, target, &inputs)?.map_err(refuse)?))
        })
    }
}
