//! `roc explain`, and the check of `# roc: in-place`.

use crate::{Checked, Compiler, Error};
use roc_report::Style;

pub struct Explanation {
    pub sites: Vec<Site>,
}

pub struct Site {
    pub span: roc_report::Span,
    pub verdict: Verdict,
    pub reason: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    InPlace,
    Checked,
    Copies,
}

impl Compiler {
    pub fn explain(&mut self, _checked: &Checked) -> Result<Explanation, Error> {
        Ok(Explanation { sites: Vec::new() })
    }

    pub fn explain_definition(&mut self, _checked: &Checked, _global: roc_can::Global) -> Result<Explanation, Error> {
        Ok(Explanation { sites: Vec::new() })
    }

    pub fn check_promises(&mut self, checked: Checked) -> Result<Checked, Error> {
        Ok(checked)
    }
}

impl Explanation {
    pub fn text(&self, _style: Style) -> String {
        String::new()
    }

    pub fn json(&self) -> String {
        String::new()
    }
}
