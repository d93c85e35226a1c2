//! The indices of the IR's tables.

pub use roc_ids::{Id, IdVec};

roc_ids::define_ids! {
    /// A variable of one function, assigned once.
    Var;
    /// A block of one function.
    BlockId;
    FuncId;
    GlobalId;
    ConstId;
    TypeId;
    /// A layout of a host's.
    ShapeId;
}
