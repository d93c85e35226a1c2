//! The spellings of a builtin's name.

/// `keepIf` as `keep_if`.
pub fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && !snake.is_empty() {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}

/// `keep_if` as `keepIf`.
pub fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    words.next().map(str::to_owned).into_iter().chain(words.map(capitalized)).collect()
}

pub fn capitalized(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
