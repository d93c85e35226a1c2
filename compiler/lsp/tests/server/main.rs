//! A client in the same process, with its files in a scratch folder. In a source, `‸` marks the cursor.

mod changes;
mod client;
mod protocol;
mod reading;
