//! Emitters for numbers in lists of bytes. Every target is little-endian, so the bytes are those of memory.

use crate::ops::Op;
use crate::ops::buffers::Writable;
use roc_registry::handle::{Any, Borrow, Int, List, U8, U64, Update};

pub(crate) fn num_load_bytes(op: &mut Op, bytes: Borrow<List<U8>>, index: U64) -> Int<Any> {
    op.put(op.read_across(bytes, op.get(index), op.result_type().kind))
}

pub(crate) fn num_store_bytes(op: &mut Op, bytes: Update<List<U8>>, index: U64, number: Int<Any>) -> Writable<U8> {
    let bytes = op.writable(bytes, op.word(0));
    op.write_across(&bytes, op.get(index), op.get(number));
    bytes
}

/// All the number's bytes are written, and those past `count` stay outside the list.
pub(crate) fn num_append_bytes(op: &mut Op, bytes: Update<List<U8>>, number: Int<Any>, count: U64) -> Writable<U8> {
    let len = op.len(&bytes);
    let bytes = op.writable(bytes, op.word(op.type_of(number).kind.size().into()));
    op.write_across(&bytes, len, op.get(number));
    op.set_len(bytes, op.add(len, op.get(count)))
}
