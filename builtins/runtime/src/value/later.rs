//! Frees a long chain of cells in bounded stack.
//!
//! Free functions pass a depth down. The first cell to reach the limit starts a queue on the stack, and is freed from a
//! depth of zero again, with the queue's address in the depth's upper bits. Cells that reach the limit below it then join
//! that queue. So there is no state but the stack's, which suits a host's threads.

use super::RocList;
use crate::abi::{FREE_DEPTH_LIMIT, FreeFunction};

#[repr(align(512))]
struct Queue(RocList<(*mut u8, FreeFunction)>);

const _: () = assert!(align_of::<Queue>() == 2 * FREE_DEPTH_LIMIT);

/// # Safety
/// `cell` must be dead, `function` must be its type's, and `depth` what that was called with.
pub(crate) unsafe fn free_later(cell: *mut u8, function: FreeFunction, depth: usize) {
    let outer = std::ptr::with_exposed_provenance_mut::<Queue>(depth - FREE_DEPTH_LIMIT);
    // SAFETY: the caller's promise, by which the address is null or that of a queue further up this stack. Each cell is
    // taken from the queue once, and the queue is not borrowed while a cell is freed.
    unsafe {
        if let Some(Queue(waiting)) = outer.as_mut() {
            return waiting.push((cell, function));
        }
        let mut storage = Queue(RocList::new());
        let (queue, mut next) = (&raw mut storage, Some((cell, function)));
        while let Some((cell, function)) = next {
            function(cell, queue.expose_provenance());
            next = (*queue).0.pop();
        }
    }
}
