//! Lists and strings. Making, growing or dropping one that has a buffer needs a current heap: do it inside
//! [`enter`](crate::enter). Reading one needs only that its heap is alive.

pub(crate) mod buffer;
mod list;
mod string;

pub use list::RocList;
pub use string::RocStr;
