//! Each row of the registry does what it says.
