//! What the values have only beside `std`. [`crate::abi`], `rows`, `value` and `support::values` are compiled a second
//! time without it, as `roc_guest`.

use crate::{RocList, Site};

impl Site {
    pub(crate) fn text(self) -> Option<String> {
        self.as_str().map(str::to_owned)
    }
}

impl std::io::Write for RocList<u8> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.extend_from_slice(bytes, Site::NONE);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
