SECTIONS {
  /* Rust's own libraries carry LLVM bitcode. Joined end to end it is invalid, and tools with an LLVM plugin abort on it. */
  /DISCARD/ : { *(.llvmbc) *(.llvmcmd) }
  /* C and Rust give this section different types. If an object has two, GNU ld can drop none of its functions. */
  .eh_frame 0 : { *(.eh_frame) }
}
