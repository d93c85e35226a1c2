use std::mem::transmute;

use super::check;
use crate::abi::{Element, RawList};
use crate::support::{roc_list_concat, roc_list_reserve, roc_list_trim};
use crate::{RocList, RocStr, Site};

/// Narrows a list as `List.#slice` does, with or without the trim that follows it.
fn slice(list: RocList<RocStr>, start: usize, len: usize, trims: bool) -> RocList<RocStr> {
    // SAFETY: a list is a `RawList`, and the callers' ranges are in bounds.
    unsafe {
        let raw: RawList = transmute(list);
        let mut raw = RawList { data: raw.data.add(start * size_of::<RocStr>()), len, ..raw };
        if trims {
            roc_list_trim(&mut raw, &RocList::<RocStr>::ELEMENT);
        }
        transmute(raw)
    }
}

fn concat<T: Clone>(front: RocList<T>, back: RocList<T>) -> RocList<T> {
    // SAFETY: a list is a `RawList`, and the call leaves the only live one in the first place.
    unsafe {
        let mut lists = [front, back].map(|list| transmute::<RocList<T>, RawList>(list));
        roc_list_concat(&mut lists, &RocList::<T>::ELEMENT, Site::NONE);
        transmute(lists[0])
    }
}

#[test]
fn lists_of_counted_elements_behave_as_vectors() {
    check(|| {
        let mut random = fastrand::Rng::with_seed(2);
        let mut lists: Vec<(RocList<RocStr>, Vec<String>)> = vec![Default::default(); 4];
        for step in 0..20_000 {
            let other = lists[random.usize(..4)].clone();
            let (list, model) = &mut lists[random.usize(..4)];
            let shared = (random.u8(..12) == 0).then_some(other);
            match random.u8(..16) {
                0 => (*list, *model) = shared.unwrap_or_else(|| (list.clone(), model.clone())),
                1 => list.shrink(Site::NONE),
                2 => list.reserve(random.usize(..40), Site::NONE),
                3 | 4 => {
                    let start = random.usize(..=model.len() / 2);
                    let end = random.usize(start..=model.len());
                    *list = slice(std::mem::take(list), start, end - start, random.bool());
                    *model = model[start..end].to_vec();
                }
                5..=8 => {
                    let texts =
                        (0..random.usize(..4)).map(|index| format!("one of those put in front: {step} {index}"));
                    let texts: Vec<String> = texts.collect();
                    let fresh = || (texts.iter().map(|text| text.as_str().into()).collect(), texts.clone());
                    let (front, front_model) = shared.unwrap_or_else(fresh);
                    *list = concat(front, std::mem::take(list));
                    model.splice(..0, front_model);
                }
                _ => {
                    model.push(format!("an element with a buffer, number {step}"));
                    list.push(model[model.len() - 1].as_str().into());
                }
            }
            for (list, model) in &lists {
                assert!(list.iter().map(|text| &**text).eq(model));
            }
        }
    });
}

#[test]
fn growth_doubles_and_is_no_copy() {
    let stats = check(|| {
        let mut list = RocList::new();
        (0..1_000_000u64).for_each(|number| list.push(number));
        assert!(list.iter().copied().eq(0..1_000_000));
    });
    assert!(stats.allocations <= 20 && stats.copies == 0, "{stats}");
}

#[test]
fn a_list_that_grows_at_both_ends_seldom_moves() {
    for fronts_in_ten in [1, 5, 9, 10] {
        check(|| {
            let (mut list, mut moved) = (RocList::new(), 0);
            for number in 0..100_000u64 {
                let (before, at_front) = (list.as_ptr_range(), number % 10 < fronts_in_ten);
                let one = RocList::from(&[number][..]);
                list = if at_front { concat(one, list) } else { concat(list, one) };
                let stayed =
                    if at_front { list.as_ptr_range().end == before.end } else { list.as_ptr() == before.start };
                moved += if stayed { 0 } else { list.len() };
            }
            assert!(moved < 10 * list.len(), "{moved} elements moved, with {fronts_in_ten} in ten at the front");
        });
    }
}

#[test]
fn a_queue_stays_bounded() {
    let stats = check(|| {
        let mut queue = RocList::from(&[0u64; 100][..]);
        for number in 0..100_000 {
            queue.push(number);
            queue = queue.slice(1..101);
        }
        assert!(queue.iter().copied().eq(99_900..100_000));
    });
    assert!(stats.allocated_bytes < 10_000, "{stats}");
}

#[test]
fn empty_elements_need_only_a_header() {
    let element = Element { size: 0, retain: None, release: None };
    // SAFETY: the list is live, and its elements have no bytes to initialise.
    let stats = check(|| unsafe {
        let mut list = RawList::default();
        for _ in 0..100 {
            roc_list_reserve(&mut list, 1 << 40, &element, Site::NONE);
            list.len += 1 << 40;
        }
        list.release(&element);
    });
    assert_eq!(stats.allocated_bytes, 32);
}
