//! Modules and packages, loaded and checked in order.
