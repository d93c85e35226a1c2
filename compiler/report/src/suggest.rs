//! Finding the name that a typo was meant to be.

/// Comparing two names takes quadratic time, and nobody mistypes a name this long.
const LONGEST_NAME: usize = 100;

/// The candidate nearest to `name`, if it is close: at most one slip for every three letters, and three in all.
/// Case and underscores are free. Ties go to the first in alphabetical order.
pub fn did_you_mean<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let wanted = fold(name);
    let length = wanted.chars().count();
    if length > LONGEST_NAME {
        return None;
    }
    let allowed = (length / 3).min(3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.as_ref() != name)
        .filter_map(|candidate| {
            let folded = fold(candidate.as_ref());
            let comparable = folded.chars().count().abs_diff(length) <= allowed;
            comparable.then(|| (strsim::osa_distance(&wanted, &folded), candidate))
        })
        .filter(|(slips, _)| *slips <= allowed)
        .min_by(|(a_slips, a), (b_slips, b)| (a_slips, a.as_ref()).cmp(&(b_slips, b.as_ref())))
        .map(|(_, candidate)| candidate)
}

/// What other languages call a builtin, and what a dialect of Roc may call it.
const SYNONYMS: &[(&str, &str)] = &[
    ("length", "len"),
    ("size", "len"),
    ("filter", "keep_if"),
    ("fold", "walk"),
    ("foldl", "walk"),
    ("foldl", "fold"),
    ("reduce", "walk"),
    ("reduce", "fold"),
    ("foldr", "walk_backwards"),
    ("foldr", "fold_rev"),
    ("push", "append"),
    ("head", "first"),
    ("flatten", "join"),
    ("flat_map", "join_map"),
    ("sort", "sort_asc"),
    ("zip", "map2"),
    ("split", "split_on"),
    ("join", "join_with"),
    ("to_string", "to_str"),
    ("and_then", "try"),
    ("unwrap_or", "ok_or"),
    ("find", "find_first"),
];

/// The one of a builtin type's functions that other languages call `name`, or nearly so.
pub fn synonym(name: &str, has: impl Fn(&str) -> bool) -> Option<&'static str> {
    let known = || SYNONYMS.iter().filter(|(_, own)| has(own));
    let exact = known().find(|(other, _)| *other == name);
    exact.or_else(|| known().find(|(other, _)| name.len() > 4 && did_you_mean(name, [other]).is_some())).map(|it| it.1)
}

fn fold(name: &str) -> String {
    name.chars().filter(|&letter| letter != '_').flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::did_you_mean;

    #[test]
    fn only_close_names_are_offered() {
        let names = ["reverse", "height", "keep_if", "x", "map", "max"];
        for (typo, expected) in [
            ("revers", Some("reverse")),
            ("heigth", Some("height")),
            ("KeepIf", Some("keep_if")),
            ("mat", Some("map")),
            ("y", None),
            ("filter", None),
            ("reverse", None),
        ] {
            assert_eq!(did_you_mean(typo, names), expected, "{typo}");
        }
    }
}
