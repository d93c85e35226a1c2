//! How each dialect words what the runtime writes to standard error.

use super::FailedExpect;
use crate::Fault;

#[derive(Clone, Copy, Debug, Default)]
pub enum Wording {
    #[default]
    Classic,
    V01,
}

impl Wording {
    pub(super) fn dbg(self, site: &str, source: &str, value: &str) -> String {
        match self {
            Wording::Classic => {
                let line = site.rsplit_once(':').map_or(site, |(line, _column)| line);
                format!("[{line}] {source} = {value}")
            }
            Wording::V01 => format!("[dbg] {value}"),
        }
    }

    pub(super) fn failed_expect(self, FailedExpect { site, details }: &FailedExpect) -> String {
        let text = match self {
            Wording::Classic => format!("{site}: expect failed\n{details}"),
            Wording::V01 => format!("Expect failed: {site}\n{details}"),
        };
        text.trim_end().to_owned()
    }

    pub(super) fn fault(self, fault: &Fault) -> String {
        match (self, fault) {
            (Wording::V01, Fault::Crash { message, site }) => {
                let place = site.as_ref().map(|site| format!("\nat {site}")).unwrap_or_default();
                format!("Roc application crashed with this message:\n\n\t{message}\n{place}")
            }
            _ => fault.to_string(),
        }
    }
}
