//! The formatter, the language server and the documentation site, through the command.
