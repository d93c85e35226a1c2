//! The stage that stands beside compiling: `roc explain`, and the check of `# roc: in-place`.

use crate::compiler::specialised;
use crate::{Checked, Compiler, Error, InlineExpects};
use roc_can::Global;
use roc_explain::{Explainer, Explanation, Refusal};

impl Compiler {
    pub fn explain(&mut self, checked: &Checked) -> Result<Explanation, Error> {
        self.with_explainer(checked, |explainer| explainer.explain(checked.entry_roots()))
    }

    pub fn explain_definition(&mut self, checked: &Checked, global: Global) -> Result<Explanation, Error> {
        self.with_explainer(checked, |explainer| explainer.explain_definition(global))
    }

    pub fn check_promises(&mut self, checked: Checked) -> Result<Checked, Error> {
        if !checked.own_modules().any(|own| own.module.has_promises) {
            return Ok(checked);
        }
        let errors = self.with_explainer(&checked, |explainer| explainer.broken_promises())?;
        if errors.is_empty() { Ok(checked) } else { Err(checked.error(errors)) }
    }

    fn with_explainer<T>(
        &mut self,
        checked: &Checked,
        work: impl FnOnce(&Explainer) -> Result<T, Refusal>,
    ) -> Result<T, Error> {
        let verify = self.options.self_check;
        let specialise = &|roots: &[_]| specialised(checked, checked.host(), roots, InlineExpects::Off, verify);
        self.stage("explain", || {
            work(&Explainer { checked, specialise, verify }).map_err(|problem| checked.error(vec![*problem]))
        })
    }
}
