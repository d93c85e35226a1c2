use std::collections::HashSet;

use super::{check, fault_of, run_on};
use crate::abi::{FREE_DEPTH_LIMIT, free_list_offset};
use crate::heap::{allocate, audit, free, resize};
use crate::support::{roc_assert_unique_str, roc_count_check};
use crate::value::later::free_later;
use crate::{Heap, RocList, RocStr, Site};

/// Blocks of all three allocators, each filled with a byte of its own, must keep their contents and their alignment.
fn churn() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut blocks: Vec<(*mut u8, usize, u8)> = Vec::new();
    for _ in 0..4000 {
        let largest = [64, 64, 1000, 200_000][random.usize(..4)];
        let (size, mark) = (8 * random.usize(1..=largest), random.u8(..));
        let old = (blocks.len() > random.usize(..60)).then(|| blocks.swap_remove(random.usize(..blocks.len())));
        // SAFETY: each block is used only within its size, and only until it is freed or resized.
        unsafe {
            let holds =
                |block: *mut u8, size: usize, mark| [0, size / 2, size - 1].iter().all(|&at| *block.add(at) == mark);
            let block = match old {
                None => allocate(size),
                Some((block, old_size, old_mark)) if random.bool() => {
                    assert!(holds(block, old_size, old_mark));
                    free(block, old_size);
                    continue;
                }
                Some((block, old_size, old_mark)) => {
                    let block = resize(block, old_size, size);
                    assert!(holds(block, size.min(old_size), old_mark));
                    block
                }
            };
            assert_eq!(block.addr() % if size % 16 == 0 { 16 } else { 8 }, 0);
            block.write_bytes(mark, size);
            blocks.push((block, size, mark));
        }
    }
    // SAFETY: these are the blocks that are still live.
    blocks.into_iter().for_each(|(block, size, _)| unsafe { free(block, size) });
}

#[test]
fn blocks_keep_their_contents() {
    run_on(&Heap::new(), churn).unwrap();
    check(churn);
}

#[test]
fn a_free_list_is_where_generated_code_looks_for_it() {
    let heap = Heap::new();
    let head = (heap.address() + free_list_offset(40).unwrap()) as *const *mut u8;
    // SAFETY: the offset is within the heap, and the block is freed once.
    run_on(&heap, || unsafe {
        let block = allocate(40);
        let next = *head;
        free(block, 40);
        assert_eq!((*head, *block.cast()), (block, next));
    })
    .unwrap();
}

#[test]
fn a_freed_huge_buffer_keeps_its_pages_for_the_next() {
    const SIZE: usize = 40 << 20;
    // SAFETY: each block is used within its size, and its last byte has been written or is zero from the kernel.
    run_on(&Heap::new(), || unsafe {
        let first = allocate(SIZE);
        *first.add(SIZE - 1) = 7;
        free(first, SIZE);
        let second = resize(allocate(SIZE / 64), SIZE / 64, SIZE);
        assert_eq!(*second.add(SIZE - 1), 7);
    })
    .unwrap();
}

#[test]
fn memory_that_one_size_has_freed_serves_another() {
    // SAFETY: each block is used within its size, and only while it is live.
    run_on(&Heap::new(), || unsafe {
        let marked = |size: usize, mark: u8| {
            let block = allocate(size);
            block.write_bytes(mark, size);
            block
        };
        let mut first: Vec<*mut u8> = (0..100_000).map(|_| marked(200, 1)).collect();
        fastrand::Rng::with_seed(5).shuffle(&mut first);
        let kept = first.split_off(first.len() - 100);
        first.iter().for_each(|&block| free(block, 200));
        let second: Vec<*mut u8> =
            (0..100_000).map(|index| marked(if index % 100 == 0 { 200 } else { 208 }, 2)).collect();

        let pages = |blocks: &[*mut u8]| blocks.iter().map(|block| block.addr() >> 12).collect::<HashSet<_>>();
        assert!(pages(&second).difference(&pages(&first)).count() < pages(&second).len() / 3);
        for (blocks, mark) in [(kept, 1), (second, 2)] {
            assert!(blocks.into_iter().all(|block| *block == mark && *block.add(199) == mark));
        }
    })
    .unwrap();
}

#[test]
fn a_long_chain_is_freed_in_bounded_stack() {
    unsafe extern "C" fn free_link(cell: *mut u8, depth: usize) {
        // SAFETY: a link is a live block that holds the next link or null.
        unsafe {
            if depth & FREE_DEPTH_LIMIT != 0 {
                return free_later(cell, free_link, depth);
            }
            assert!(std::ptr::addr_of!(depth).addr().abs_diff(TOP.get()) < 1 << 20);
            let next: *mut u8 = *cell.cast();
            free(cell, 16);
            if !next.is_null() {
                free_link(next, depth + 1);
            }
        }
    }
    thread_local!(static TOP: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });
    // SAFETY: each link is initialised before the chain is freed.
    check(|| unsafe {
        let link = |next: *mut u8, _| {
            let cell = allocate(16);
            *cell.cast() = next;
            cell
        };
        let chain = (0..200_000).fold(std::ptr::null_mut(), link);
        TOP.set(std::ptr::addr_of!(chain).addr());
        free_link(chain, 0);
    });
}

#[test]
fn a_checked_heap_sees_misuse() {
    let misuse = |after_free: fn(*mut u8)| {
        fault_of(|| {
            let block = allocate(24);
            // SAFETY: the block is live; a checked heap keeps it allocated for what follows.
            unsafe { free(block, 24) };
            after_free(block);
            audit();
        })
    };
    // SAFETY: the block is in quarantine, so it can still be read and written.
    unsafe {
        assert!(misuse(|block| free(block, 24)).contains("double free"));
        assert!(misuse(|block| *block.cast::<u64>() -= 1).contains("a freed block was written to"));
        assert!(misuse(|_| free(allocate(32), 24)).contains("32 bytes was freed as 24"));
    }
    let text = || RocStr::from("too long to be a short string");
    let wrong_proof = fault_of(|| roc_assert_unique_str(&text().clone(), Site::new(c"a.roc:1:2")));
    assert_eq!(wrong_proof, "compiler bug: wrong in-place proof: the value updated at a.roc:1:2 is shared");

    let mut heap = Heap::checked();
    run_on(&heap, || std::mem::forget(text())).unwrap();
    assert_eq!(heap.stats().unwrap().leaked, 1);
    heap.release_all();
    assert_eq!(heap.stats().unwrap().leaked, 0);
}

#[test]
fn copies_are_ranked_by_line() {
    let stats = check(|| {
        let list = RocList::from(&[0u64; 4][..]);
        for site in [c"a.roc:1:1", c"a.roc:7:1", c"a.roc:7:9"] {
            roc_count_check();
            list.clone().reserve(0, Site::new(site));
        }
        RocList::<u64>::new().reserve(0, Site::NONE);
    });
    let expected = [
        "  bytes copied     copies  line",
        "            64          2  a.roc:7",
        "            32          1  a.roc:1",
        "stats: allocations=4 allocated_bytes=256 copies=3 copied_bytes=96 checks=3 leaked=0",
    ];
    assert_eq!(stats.to_string(), expected.join("\n"));
}
