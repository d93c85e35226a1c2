//! Programs that exercise specialisation.
