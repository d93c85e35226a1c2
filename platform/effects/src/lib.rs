//! The hosted functions of the built-in platform. `name!` in `stdlib/platform/Host.roc`, or with no body in
//! `stdlib/v01/platform`, is `roc_fx_name` here.
//!
//! They borrow their arguments, return fresh values, and build no tags: one that can fail returns an [`Outcome`].
//! Each does its work shielded, since it takes locks and allocates.

mod channel;
mod child;
mod commands;
mod files;
mod outcome;
mod sockets;
mod streams;
mod system;
mod waiting;

pub use outcome::Outcome;

/// The name and address of each, for code that is loaded into this process instead of linked.
pub fn exports() -> Vec<(&'static str, usize)> {
    [
        channel::exports(),
        commands::exports(),
        files::exports(),
        sockets::exports(),
        streams::exports(),
        system::exports(),
    ]
    .concat()
}
