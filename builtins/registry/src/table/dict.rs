// Dictionaries and sets.
rows! { dict:



}
