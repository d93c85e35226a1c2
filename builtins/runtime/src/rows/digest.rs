//! Cryptographic digests. A hasher's state is kept in a list of bytes, which Roc code only passes on.

use sha2::{Digest, Sha256};

use crate::value::{RocList, Unique};

/// Holds no pointer and owns nothing, so a copy of its bytes is a clone.
trait PlainState: Default {}

impl PlainState for Sha256 {}
impl PlainState for blake3::Hasher {}

fn load<State: PlainState>(bytes: &RocList<u8>) -> State {
    if bytes.is_empty() {
        return State::default();
    }
    assert_eq!(bytes.len(), size_of::<State>(), "a state belongs to one algorithm");
    // SAFETY: the rows' guard is that `save` wrote these bytes, and a copy of a `PlainState` is as good as it was.
    unsafe { bytes.as_ptr().cast::<State>().read_unaligned() }
}

fn save<State: PlainState>(state: State) -> Unique<RocList<u8>> {
    Unique::new(RocList::holding(state))
}

pub(crate) fn hash_sha256_write(state: &RocList<u8>, bytes: &RocList<u8>) -> Unique<RocList<u8>> {
    save(load::<Sha256>(state).chain_update(&**bytes))
}

pub(crate) fn hash_sha256_finish(state: &RocList<u8>) -> Unique<RocList<u8>> {
    Unique::new(load::<Sha256>(state).finalize()[..].into())
}

pub(crate) fn hash_blake3_write(state: &RocList<u8>, bytes: &RocList<u8>) -> Unique<RocList<u8>> {
    let mut hasher = load::<blake3::Hasher>(state);
    hasher.update(bytes);
    save(hasher)
}

pub(crate) fn hash_blake3_finish(state: &RocList<u8>) -> Unique<RocList<u8>> {
    Unique::new(load::<blake3::Hasher>(state).finalize().as_bytes()[..].into())
}
