//! The hosted functions of `Http`. It is a crate of its own so that only the programs that use it link TLS.

mod hosted;
mod streaming;
mod transfer;

pub use hosted::exports;
pub use transfer::tls_config;
