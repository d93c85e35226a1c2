//! What code for a checked heap calls besides.

use crate::abi::{Buffer, Element, RawList, Site};
use crate::entry::{Fault, escape};
use crate::value::{RocStr, Shareable, buffer};
use crate::{exports, heap};

exports! {
    /// Counts a run-time uniqueness test. For a checked heap, before each update that is not proved, runtime rows too.
    pub extern "C" fn roc_count_check() {
        heap::count_check();
    }

    /// Counts a copy that generated code makes by itself, out of `owner`. One out of a static buffer does not count.
    pub unsafe extern "C" fn roc_count_copy(owner: *mut Buffer, bytes: usize, site: Site) {
        // SAFETY: the module's contract.
        unsafe { buffer::count_copy(owner, bytes, site) }
    }

    /// Counts bytes that generated code moves by itself.
    pub extern "C" fn roc_count_move(bytes: usize) {
        heap::count_move(bytes);
    }

    /// Asserts a proof that `list` may be changed in place.
    pub unsafe extern "C" fn roc_assert_unique_list(list: &RawList, element: &Element, site: Site) {
        // SAFETY: the module's contract.
        assert_proof(unsafe { list.is_writable(element) || list.has_no_storage(element) }, site);
    }

    /// Asserts a proof that `text` may be changed in place.
    pub extern "C" fn roc_assert_unique_str(text: &RocStr, site: Site) {
        assert_proof(text.is_unique(), site);
    }

    /// Asserts a proof that nothing else holds the cell that starts with this count.
    pub extern "C" fn roc_assert_unique_cell(count: &u64, site: Site) {
        assert_proof(*count == 1, site);
    }
}

fn assert_proof(holds: bool, site: Site) {
    if !holds {
        escape(|| {
            let place = site.text().map(|site| format!(" at {site}")).unwrap_or_default();
            Fault::Bug(format!("wrong in-place proof: the value updated{place} is shared"))
        });
    }
}
