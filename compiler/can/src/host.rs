//! What the header of someone's own platform says passes between a program and its host.

use roc_report::Span;

use crate::{DeclRef, Global};

#[derive(Clone, Debug, Default)]
pub struct HostInterface {
    /// What the host may call.
    pub provided: Vec<Linked>,
    /// What the host defines.
    pub hosted: Vec<Linked>,
    /// The platform's aliases of the types that the app declares, which a host knows nothing of.
    pub sealed: Vec<DeclRef>,
}

/// A definition, and the symbol by which the host knows it.
#[derive(Clone, Debug)]
pub struct Linked {
    pub symbol: String,
    /// Of the symbol in the header.
    pub span: Span,
    pub def: Global,
}
