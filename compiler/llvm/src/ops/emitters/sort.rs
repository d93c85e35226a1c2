//! Emitters for the steps of sorting. Each leaves the same elements in another order, so it moves their bits and changes
//! no count. While it runs, some are only in the spare list's room; a crash then abandons the list.

use crate::body::{self, Value};
use crate::code::{Kind, Odds, Scalar, Scalars};
use crate::ops::Op;
use crate::ops::buffers::Writable;
use roc_ir::Types;
use roc_registry::handle::{A, Bool, Borrow, Callback, Handle, List, U, U64, Update};
use smallvec::smallvec;

type Test = Callback<(Borrow<A>, Borrow<A>), Bool>;

/// Up to this size, to store an element that may not be needed costs less than a mispredicted branch.
const CHEAP_ELEMENT_BYTES: u32 = 16;

impl Op<'_> {
    /// The places of a list from `start` on.
    fn places_from(&self, list: &impl Handle, start: Scalar) -> body::List {
        let list = self.parts(list);
        body::List { data: self.element_address(list, start), ..list }
    }

    fn passes(&self, test: Test, first: &Value, second: &Value) -> Scalar {
        let lend = |value: &Value| self.wrap(self.borrowed(value.clone()));
        self.get(self.call_back(test, (lend(first), lend(second)), Types::BOOL))
    }

    fn is_cheap(&self, list: body::List) -> bool {
        !self.types.is_counted(list.element) && self.size_of(list.element) <= CHEAP_ELEMENT_BYTES
    }

    fn pick(&self, condition: Scalar, yes: &Value, no: &Value) -> Value {
        let pairs = yes.scalars.iter().zip(&no.scalars);
        Value { ty: yes.ty, scalars: pairs.map(|(&yes, &no)| self.select_unpredictably(condition, yes, no)).collect() }
    }

    fn copy_places(&self, to: (body::List, Scalar), from: (body::List, Scalar), count: Scalar) {
        let bytes = self.mul(count, self.word(self.size_of(to.0.element).into()));
        self.move_bytes(self.element_address(to.0, to.1), self.element_address(from.0, from.1), bytes);
    }

    fn add_flag(&self, count: Scalar, flag: Scalar) -> Scalar {
        self.add(count, self.reinterpret(flag, Kind::WORD))
    }
}

/// Small elements change places a vector at a time, which LLVM does not find by itself.
pub(crate) fn list_reverse_part(op: &mut Op, list: Update<List<A<U>>>, start: U64, count: U64) -> Writable<A<U>> {
    let (list, count) = (op.writable(list, op.word(0)), op.get(count));
    let (part, half) = (op.places_from(&list, op.get(start)), op.shift_right(count, op.word(1)));
    let (size, region) = (op.size_of(part.element), op.region_of(part.element));
    let mut done = op.word(0);
    if matches!(size, 1 | 2 | 4 | 8) {
        let lanes = Kind::WIDE.size() / size;
        let (blocks, width) = (op.shift_right(half, op.word(lanes.ilog2().into())), op.word(lanes.into()));
        op.for_each(blocks, |block| {
            let low = op.mul(block, width);
            let ends = [low, op.sub(op.sub(count, width), low)].map(|index| op.element_address(part, index));
            let [from_low, from_high] = ends.map(|address| {
                let vector = op.as_lanes(op.load_unaligned(Kind::WIDE, address, region), Kind::Int(8 * size));
                op.join_lanes(op.shuffle(vector, vector, (0..lanes).rev()))
            });
            op.store_unaligned(ends[0], from_high, region);
            op.store_unaligned(ends[1], from_low, region);
        });
        done = op.mul(blocks, width);
    }
    op.for_each(op.sub(half, done), |index| {
        let low = op.add(done, index);
        let high = op.sub(op.sub(count, op.word(1)), low);
        let (from_low, from_high) = (op.load_element(part, low), op.load_element(part, high));
        op.store_element(part, low, &from_high);
        op.store_element(part, high, &from_low);
    });
    list
}

/// Each element sinks until it meets one that does not go after it. With cheap elements the loop then carries on with
/// that one, which moves nothing more, so that no branch depends on a comparison.
pub(crate) fn list_sort_few(
    op: &mut Op,
    list: Update<List<A<U>>>,
    start: U64,
    count: U64,
    goes_after: Test,
) -> Writable<A<U>> {
    let list = op.writable(list, op.word(0));
    let part = op.places_from(&list, op.get(start));
    op.for_each(op.get(count), |newest| {
        let round = op.start_loop(&[&[newest], &op.load_element(part, newest).scalars[..]].concat());
        let params = round.params();
        let (place, held) = (params[0], Value::new(part.element, &params[1..]));
        op.when(op.is_not(place, 0), Odds::Even, || {
            let below = op.sub(place, op.word(1));
            let other = op.load_element(part, below);
            let sinks = op.passes(goes_after, &other, &held);
            let go_on = |left: &Value, carried: &Value| {
                op.store_element(part, place, left);
                op.jump(&round, &[&[below], &carried.scalars[..]].concat());
            };
            if op.is_cheap(part) {
                go_on(&op.pick(sinks, &other, &held), &op.pick(sinks, &held, &other));
            } else {
                op.when(sinks, Odds::Even, || go_on(&other, &held));
            }
        });
        op.store_element(part, place, &held);
    });
    list
}

pub(crate) fn list_partition(
    op: &mut Op,
    list: Update<List<A<U>>>,
    spare: Borrow<List<A>>,
    start: U64,
    count: U64,
    pivot: U64,
    goes_in_front: Test,
) -> (Writable<A<U>>, U64) {
    let (list, count) = (op.writable(list, op.word(0)), op.get(count));
    let (part, room) = (op.places_from(&list, op.get(start)), op.places_from(&spare, op.len(&spare)));
    let pivot = op.load_element(op.parts(&list), op.get(pivot));
    let in_front = op.fold(count, &[op.word(0)], |index, state| -> Scalars {
        let (element, in_front, behind) = (op.load_element(part, index), state[0], op.sub(index, state[0]));
        let passes = op.passes(goes_in_front, &element, &pivot);
        if op.is_cheap(part) {
            op.store_element(part, in_front, &element);
            op.store_element(room, behind, &element);
        } else {
            let [front, back] = [(part, in_front), (room, behind)].map(|(side, at)| op.element_address(side, at));
            op.store_value(op.select_unpredictably(passes, front, back), &element, op.region_of(part.element));
        }
        smallvec![op.add_flag(in_front, passes)]
    })[0];
    op.copy_places((part, in_front), (room, op.word(0)), op.sub(count, in_front));
    (list, op.put_index(in_front))
}

/// The first part moves to the room, so each element is written to a place that has been read already.
pub(crate) fn list_merge_parts(
    op: &mut Op,
    list: Update<List<A<U>>>,
    spare: Borrow<List<A>>,
    start: U64,
    first_count: U64,
    second_count: U64,
    goes_after: Test,
) -> Writable<A<U>> {
    let (list, start, zero) = (op.writable(list, op.word(0)), op.get(start), op.word(0));
    let (first_count, second_count) = (op.get(first_count), op.get(second_count));
    let (merged, second) = (op.places_from(&list, start), op.places_from(&list, op.add(start, first_count)));
    let first = op.places_from(&spare, op.len(&spare));
    op.copy_places((first, zero), (merged, zero), first_count);
    let round = op.start_loop(&[zero, zero]);
    let (in_first, in_second) = (round.params()[0], round.params()[1]);
    let done = op.add(in_first, in_second);
    op.when(op.and(op.below(in_first, first_count), op.below(in_second, second_count)), Odds::Likely, || {
        let (one, other) = (op.load_element(first, in_first), op.load_element(second, in_second));
        let takes_second = op.passes(goes_after, &one, &other);
        op.store_element(merged, done, &op.pick(takes_second, &other, &one));
        op.jump(&round, &[op.add_flag(in_first, op.not(takes_second)), op.add_flag(in_second, takes_second)]);
    });
    op.copy_places((merged, done), (first, in_first), op.sub(first_count, in_first));
    list
}
