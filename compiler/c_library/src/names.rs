//! Roc's names and comments as C's.

use std::collections::HashSet;

/// What C, C++ or the headers that they commonly include have taken, of the names that Roc allows for a field.
const RESERVED: &str = "alignas alignof and_eq asm auto bitand bitor bool break case catch char char8_t char16_t \
    char32_t class co_await co_return co_yield compl complex concept const const_cast consteval constexpr constinit \
    continue decltype default delete do double dynamic_cast enum errno explicit export extern false float for friend \
    goto imaginary inline int linux long mutable namespace new noexcept noreturn not not_eq nullptr operator or_eq \
    private protected public register reinterpret_cast requires restrict short signed sizeof static static_assert \
    static_cast stderr stdin stdout struct switch template this thread_local throw true try typedef typeid typename \
    typeof typeof_unqual union unix unsigned using virtual void volatile wchar_t while xor xor_eq size_t int8_t \
    int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t";

/// The names in one C scope.
#[derive(Default)]
pub(super) struct Scope(HashSet<String>);

impl Scope {
    /// `name`, with a number after it if it is taken.
    pub fn claim(&mut self, name: &str) -> String {
        let name = identifier(name);
        let name = if self.0.contains(&name) { format!("{name}_{}", self.0.len()) } else { name };
        if self.0.insert(name.clone()) { name } else { self.claim(&name) }
    }

    /// As [`Self::claim`], for a field or a parameter, which has no prefix to keep it from being a keyword.
    pub fn claim_bare(&mut self, name: &str) -> String {
        if RESERVED.split(' ').any(|word| word == name) { self.claim(&format!("{name}_")) } else { self.claim(name) }
    }
}

/// Drops a `!`, and spells any character that is not ASCII by its number.
fn identifier(name: &str) -> String {
    let spell = |character: char| match character {
        '!' => String::new(),
        _ if character.is_ascii_alphanumeric() => character.to_string(),
        _ if character.is_ascii() => "_".to_owned(),
        _ => format!("u{:04x}", u32::from(character)),
    };
    name.chars().map(spell).collect()
}

/// `Text.WordCount` gives `text_word_count`.
pub(super) fn prefix(module: &str) -> String {
    let mut prefix = String::new();
    let mut follows_lowercase = false;
    for character in identifier(module).chars() {
        if character.is_ascii_uppercase() && follows_lowercase {
            prefix.push('_');
        }
        follows_lowercase = character.is_ascii_lowercase();
        prefix.push(character.to_ascii_lowercase());
    }
    // The runtime's own symbols start with `roc_`.
    let is_usable =
        prefix.starts_with(|first: char| first.is_ascii_lowercase()) && prefix.split('_').next() != Some("roc");
    if is_usable { prefix } else { format!("lib_{prefix}") }
}

pub(super) fn capitalised(name: &str) -> String {
    let word =
        |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect::<String>();
    name.split('_').map(word).collect()
}

/// A comment that no text can end early, or turn into a warning.
pub(super) fn comment(text: &str) -> String {
    let text = text.trim().replace(['\r', '\0'], " ").replace('/', "/\0").replace("*/", "* /").replace("??/", "?? /");
    format!("/* {} */\n", text.replace("\0*", " *").replace('\0', "").replace('\n', "\n * "))
}
