//! The runtime's symbols by name, for code that is loaded into this process instead of linked.

/// Gives each function its own name as its C symbol, and defines `exports()`, which lists them.
#[macro_export]
macro_rules! exports {
    ($(
        $(#[$attribute:meta])*
        pub $($qualifier:ident)+ "C" fn $name:ident($($parameters:tt)*) $(-> $result:ty)? $body:block
    )*) => {
        $(
            $(#[$attribute])*
            #[unsafe(no_mangle)]
            pub $($qualifier)+ "C" fn $name($($parameters)*) $(-> $result)? $body
        )*

        /// The name and address of each function above.
        pub fn exports() -> Vec<(&'static str, usize)> {
            vec![$((stringify!($name), $name as *const () as usize)),*]
        }
    };
}

/// The name and address of everything that generated code may refer to, but for the heap, the platform and the C library.
pub fn symbols() -> Vec<(&'static str, usize)> {
    let empty_buffer = vec![(crate::abi::EMPTY_BUFFER_SYMBOL, crate::value::buffer::empty() as usize)];
    let rows = crate::rows::row_functions().map(|(name, address)| (name, address as usize)).collect();
    [empty_buffer, rows, crate::support::exports(), crate::console::exports()].concat()
}
