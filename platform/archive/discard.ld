/* Rust's own libraries carry LLVM bitcode. Joined end to end it is invalid, and tools with an LLVM plugin abort on it. */
SECTIONS { /DISCARD/ : { *(.llvmbc) *(.llvmcmd) } }
