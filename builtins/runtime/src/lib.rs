//! What compiled programs call: the heap, slow paths and I/O.
