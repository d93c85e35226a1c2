//! Emitters for `List`.

use crate::code::{Kind, Odds, Scalar};
use crate::ops::Op;
use crate::ops::buffers::Writable;
use roc_ir::Types;
use roc_registry::handle::{A, Any, B, Bool, Borrow, Callback, List, Own, U, U64, Update, V, View};
use smallvec::smallvec;

pub(crate) fn list_len(op: &mut Op, list: Borrow<List<Any>>) -> U64 {
    op.put(op.len(&list))
}

pub(crate) fn list_capacity(op: &mut Op, list: Borrow<List<Any>>) -> U64 {
    op.put(op.capacity(list))
}

pub(crate) fn list_get_unsafe(op: &mut Op, list: Borrow<List<A>>, index: U64) -> View<A> {
    op.element(list, op.get(index))
}

pub(crate) fn list_with_capacity(op: &mut Op, capacity: U64) -> Writable<Any<U>> {
    op.new_list(op.get(capacity))
}

pub(crate) fn list_reserve(op: &mut Op, list: Update<List<A<U>>>, extra: U64) -> Writable<A<U>> {
    op.writable(list, op.get(extra))
}

pub(crate) fn list_unshare(op: &mut Op, list: Update<List<A<U>>>) -> Writable<A<U>> {
    op.writable(list, op.word(0))
}

pub(crate) fn list_repeat(op: &mut Op, element: Own<A>, count: U64) -> Writable<A> {
    let count = op.get(count);
    let list = op.new_list(count);
    op.for_each(count, |index| op.write(&list, index, op.share(op.lend(&element))));
    op.discard(element);
    op.set_len(list, count)
}

pub(crate) fn list_set(op: &mut Op, list: Update<List<A<U>>>, index: U64, element: Own<A<U>>) -> Writable<A<U>> {
    let (list, index) = (op.writable(list, op.word(0)), op.get(index));
    let in_bounds = op.below(index, op.len(&list));
    op.fork(
        element,
        in_bounds,
        Odds::Likely,
        |element| replace(op, &list, index, element),
        |element| op.discard(element),
    );
    list
}

pub(crate) fn list_set_unsafe(op: &mut Op, list: Update<List<A<U>>>, index: U64, element: Own<A<U>>) -> Writable<A<U>> {
    let list = op.writable(list, op.word(0));
    replace(op, &list, op.get(index), element);
    list
}

pub(crate) fn list_put(op: &mut Op, list: Update<List<A<U>>>, index: U64, element: Own<A<U>>) -> Writable<A<U>> {
    let (index, len) = (op.get(index), op.len(&list));
    let in_bounds = op.below(index, len);
    let extra = op.reinterpret(op.not(in_bounds), Kind::WORD);
    let list = op.writable(list, extra);
    let overwrite = |element| replace(op, &list, index, element);
    op.fork(element, in_bounds, Odds::Even, overwrite, |element| op.write(&list, len, element));
    op.set_len(list, op.add(len, extra))
}

fn replace<E>(op: &Op, list: &Writable<E>, index: Scalar, element: Own<E>) {
    let old = op.read(list, index);
    op.write(list, index, element);
    op.discard(old);
}

pub(crate) fn list_swap(op: &mut Op, list: Update<List<A<U>>>, first: U64, second: U64) -> Writable<A<U>> {
    let (list, first, second) = (op.writable(list, op.word(0)), op.get(first), op.get(second));
    let in_bounds = |index| op.below(index, op.len(&list));
    op.when(op.and(in_bounds(first), in_bounds(second)), Odds::Likely, || {
        let (from_first, from_second) = (op.read(&list, first), op.read(&list, second));
        op.write(&list, first, from_second);
        op.write(&list, second, from_first);
    });
    list
}

pub(crate) fn list_append(op: &mut Op, list: Update<List<A<U>>>, element: Own<A<U>>) -> Writable<A<U>> {
    push(op, op.writable(list, op.word(1)), element)
}

pub(crate) fn list_append_unsafe(op: &mut Op, list: Update<List<A<U>>>, element: Own<A<U>>) -> Writable<A<U>> {
    push(op, op.writable_with_room(list, op.word(1)), element)
}

fn push<E>(op: &Op, list: Writable<E>, element: Own<E>) -> Writable<E> {
    let len = op.len(&list);
    op.write(&list, len, element);
    op.set_len(list, op.add(len, op.word(1)))
}

pub(crate) fn list_prepend(op: &mut Op, list: Update<List<A<U>>>, element: Own<A<U>>) -> Writable<A<U>> {
    let list = op.with_place_in_front(list);
    op.write(&list, op.word(0), element);
    list
}

pub(crate) fn list_concat(op: &mut Op, front: Update<List<A>>, back: Own<List<A>>) -> Writable<A> {
    op.join(front, back)
}

pub(crate) fn list_take(op: &mut Op, list: Update<List<A<U>>>, index: U64) -> (Writable<A<U>>, Own<A<U>>) {
    let (list, index) = (op.writable(list, op.word(0)), op.get(index));
    let element = op.read(&list, index);
    op.plug(&list, index);
    (list, element)
}

pub(crate) fn list_take_if_unique(
    op: &mut Op,
    list: Own<List<A<U>, V>>,
    index: U64,
) -> (Own<List<A<U>, V>>, Own<A<U>>) {
    let element = op.take_or_share(&list, op.get(index));
    (list, element)
}

pub(crate) fn list_vacate(op: &mut Op, list: Own<List<A<U>, V>>, index: U64) -> Own<List<A<U>, V>> {
    let index = op.get(index);
    op.when(op.below(index, op.len(&list)), Odds::Likely, || op.discard(op.take_or_share(&list, index)));
    list
}

/// A slice that drops at most this many elements keeps its buffer. A stack or a queue is likely to need the room
/// again, and in a parser's loop, where the number is a constant, the test of the buffer then compiles to nothing.
const LONGEST_STEP: u64 = 8;

pub(crate) fn list_slice(op: &mut Op, list: Own<List<A<U>, V>>, start: U64, len: U64) -> Own<List<A<U>, V>> {
    let (start, len) = (op.get(start), op.get(len));
    let is_small_step = op.below(op.sub(op.len(&list), len), op.word(LONGEST_STEP + 1));
    op.unpin(op.narrow(list, start, len), op.not(is_small_step))
}

pub(crate) fn list_view(op: &mut Op, list: Borrow<List<A>>, start: U64, len: U64) -> View<List<A>> {
    op.part(list, op.get(start), op.get(len))
}

pub(crate) fn list_clear(op: &mut Op, list: Own<List<A<U>, V>>) -> Own<List<A<U>, V>> {
    let is_shared = op.is_shared(&list);
    op.unpin(op.narrow(list, op.word(0), op.word(0)), is_shared)
}

pub(crate) fn list_move(op: &mut Op, list: Update<List<A<U>>>, from: U64, to: U64) -> Writable<A<U>> {
    let (list, from, to) = (op.writable(list, op.word(0)), op.get(from), op.get(to));
    let element = op.read(&list, from);
    let next = |index| op.add(index, op.word(1));
    let forwards = || op.shift(&list, from, next(from), op.sub(to, from));
    op.either(op.below(from, to), Odds::Even, forwards, || op.shift(&list, next(to), to, op.sub(from, to)));
    op.write(&list, to, element);
    list
}

pub(crate) fn list_map(
    op: &mut Op,
    list: Update<List<A<U>>>,
    transform: Callback<(Own<A<U>>,), Own<B<V>>>,
) -> Writable<B<V>> {
    map(op, list, |element, _| op.call_back(transform, (element,), op.result_element()))
}

pub(crate) fn list_map_with_index(
    op: &mut Op,
    list: Update<List<A<U>>>,
    transform: Callback<(Own<A<U>>, U64), Own<B<V>>>,
) -> Writable<B<V>> {
    map(op, list, |element, index| op.call_back(transform, (element, op.put_index(index)), op.result_element()))
}

fn map<E, F>(op: &Op, list: Update<List<E>>, transform: impl FnOnce(Own<E>, Scalar) -> Own<F>) -> Writable<F> {
    let (source, target) = op.recycle(list);
    let len = source.len();
    op.for_each(len, |index| op.write(&target, index, transform(op.take(&source, index), index)));
    op.finish_drain(source, len);
    op.set_len(target, len)
}

pub(crate) fn list_keep_if(
    op: &mut Op,
    list: Update<List<A<U>>>,
    test: Callback<(Borrow<A>,), Bool>,
) -> Writable<A<U>> {
    let (source, target) = op.recycle(list);
    let kept = op.fold(source.len(), &[op.word(0)], |index, kept| {
        let element = op.take(&source, index);
        let passes = op.get(op.call_back(test, (op.lend(&element),), Types::BOOL));
        // An uncounted element is stored either way, and the next one overwrites it: that has no branch to mispredict.
        let is_stored = if op.has_counted_elements(&source) { passes } else { op.bool(true) };
        op.fork(
            element,
            is_stored,
            Odds::Even,
            |element| op.write(&target, kept[0], element),
            |element| op.discard(element),
        );
        smallvec![op.add(kept[0], op.reinterpret(passes, Kind::WORD))]
    })[0];
    op.finish_drain(source, kept);
    op.unpin(op.set_len(target, kept), op.bool(true))
}

pub(crate) fn list_walk_right(
    op: &mut Op,
    list: Own<List<A<U>>>,
    step: Callback<(Own<A<U>>, Own<B<V>>), Own<B<V>>>,
    state: Own<B<V>>,
) -> Own<B<V>> {
    let source = op.drain(list);
    let last = op.sub(source.len(), op.word(1));
    let state = op.fold_owned(source.len(), state, |done, state| {
        op.call_back(step, (op.take(&source, op.sub(last, done)), state), op.result)
    });
    op.finish_drain(source, op.word(0));
    state
}
