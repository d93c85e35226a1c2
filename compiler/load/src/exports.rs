//! The names that a module offers, in the form of its dialect. The build script shares this file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Exports {
    Classic(Arc<roc_classic_lower::Exports>),
    V01(Arc<roc_v01_lower::Exports>),
}

const UNMIXED: &str = "a module imports only modules of its own dialect";

impl Exports {
    pub fn classic(&self) -> &Arc<roc_classic_lower::Exports> {
        let Exports::Classic(exports) = self else { unreachable!("{UNMIXED}") };
        exports
    }

    pub fn v01(&self) -> &roc_v01_lower::Exports {
        let Exports::V01(exports) = self else { unreachable!("{UNMIXED}") };
        exports
    }
}
