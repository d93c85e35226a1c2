//! The wording of what went wrong.

use super::{Subject, location};
use crate::Checked;
use roc_can::Expr;
use roc_ir::Program;
use roc_report::{Diagnostic, Span};
use roc_runtime::{FailedExpect, Fault};

pub(super) enum Failure {
    Crash {
        message: String,
        site: Option<String>,
    },
    Expect(FailedExpect),
    /// By the budget. It is described only if the value needs itself.
    CutShort,
}

pub(super) fn describe(checked: &Checked, program: &Program, subject: &Subject, failure: Failure) -> Diagnostic {
    let location = location(program, subject.global);
    let (span, what) = match subject.name {
        Some(span) => (span, format!("Computing `{}`", checked.sources.snippet(span))),
        None => (literal_at(checked, &location), "Converting this literal".to_owned()),
    };
    match failure {
        Failure::Crash { message, site } if subject.name.is_none() && site.as_ref() == Some(&location) => {
            Diagnostic::error("This literal is refused by its type", span).note(format!("The type says: {message}"))
        }
        Failure::Crash { message, site } => {
            Diagnostic::error(format!("{what} crashes"), span).note(Fault::Crash { message, site }.to_string())
        }
        Failure::CutShort => {
            Diagnostic::error(format!("`{}` is defined in terms of itself", checked.sources.snippet(span)), span)
                .note("Computing it calls a method that reads it, directly or through other definitions.")
        }
        Failure::Expect(FailedExpect { site, details }) => Diagnostic::error(format!("{what} fails an `expect`"), span)
            .note(format!("The `expect` at {site} failed.\n{details}").trim_end()),
    }
}

fn literal_at(checked: &Checked, location: &str) -> Span {
    let exprs = checked.program.modules().flat_map(|checked| checked.module.exprs.values());
    let mut literals = exprs.filter(|it| matches!(it.kind, Expr::Numeral(_) | Expr::Quote(_) | Expr::Template { .. }));
    literals.find(|it| checked.sources.location(it.span) == location).expect("a literal's global is placed at it").span
}
