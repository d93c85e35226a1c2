//! The built-in platform, on the real operating system.
