//! Name resolution and desugaring.
