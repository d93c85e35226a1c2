//! Emitters that compare many elements at a time, for those that are equal exactly when their bits are.

use crate::code::{Kind, Odds};
use crate::ops::Op;
use inkwell::IntPredicate;
use roc_registry::handle::{A, Bool, Borrow, List, Num, U64};
use smallvec::smallvec;

pub(crate) fn list_has_bits_at(op: &mut Op, list: Borrow<List<A>>, start: U64, part: Borrow<List<A>>) -> Bool {
    let (list, part) = (op.parts(&list), op.parts(&part));
    let bytes = op.mul(part.len, op.word(op.size_of(part.element).into()));
    op.put(op.same_bytes(op.element_address(list, op.get(start)), part.data, bytes))
}

/// Whole blocks are compared as vectors, and what is left one by one.
pub(crate) fn list_index_of_bits(op: &mut Op, list: Borrow<List<Num<A>>>, start: U64, wanted: Num<A>) -> U64 {
    let (list, wanted) = (op.parts(&list), op.get(wanted));
    let kind = Kind::of(wanted);
    let lanes = if kind == Kind::BYTE { 16 } else { 8 };
    let blocks = op.start_loop(&[op.get(start)]);
    let (block_start, block_end) = (blocks.params()[0], op.add(blocks.params()[0], op.word(lanes.into())));
    let in_block = || {
        let address = op.element_address(list, block_start);
        let block = op.load_unaligned(Kind::Int(lanes * kind.bits()), address, op.region_of(list.element));
        let equal =
            op.join_lanes(op.compare_lanes(IntPredicate::EQ, op.as_lanes(block, kind), op.splat(wanted, lanes)));
        op.when(op.is(equal, 0), Odds::Even, || op.jump(&blocks, &[block_end]));
        smallvec![op.add(block_start, op.resize(op.apply("llvm.cttz", &[equal, op.bool(false)]), Kind::WORD, false))]
    };
    let in_rest = || {
        let rest = op.start_loop(&[block_start]);
        let index = rest.params()[0];
        op.when(op.below(index, list.len), Odds::Even, || {
            let differs = op.not(op.equal(op.load_element(list, index).scalar(), wanted));
            op.when(differs, Odds::Even, || op.jump(&rest, &[op.add(index, op.word(1))]));
        });
        smallvec![index]
    };
    op.put(op.choose(op.below(list.len, block_end), Odds::Even, in_rest, in_block)[0])
}
