//! The fenced blocks of the guide: `diff` is an edit, `roc` a script that must be true, and `console` an error.

use crate::Result;

#[derive(Default)]
pub struct Guide {
    pub additions: Vec<Addition>,
    pub programs: Vec<String>,
    errors: Vec<String>,
}

pub struct Addition {
    pub file: String,
    pub old: String,
    pub new: String,
}

impl Guide {
    pub fn parse(markdown: &str) -> Result<Guide> {
        let mut guide = Guide::default();
        let blocks = markdown.split("\n```").skip(1).step_by(2);
        for (language, text) in blocks.filter_map(|block| block.split_once('\n')) {
            match language {
                "diff" => guide.additions.push(Addition::parse(text)?),
                "roc" => guide.programs.push(text.to_owned()),
                "console" => guide.errors.push(text.to_owned()),
                _ => {}
            }
        }
        if guide.additions.is_empty() || guide.programs.is_empty() || guide.errors.is_empty() {
            return Err("the guide must have additions, programs and errors".into());
        }
        Ok(guide)
    }

    /// Each line of the guide's errors must be among the real `messages`. Line numbers may have moved.
    pub fn check_errors(&self, messages: &str) -> Result<()> {
        let unnumbered = |line: &str| line.replace(|letter: char| letter.is_ascii_digit(), "").trim().to_owned();
        let real: Vec<String> = messages.lines().map(unnumbered).collect();
        match self.errors.iter().flat_map(|error| error.lines()).find(|line| !real.contains(&unnumbered(line))) {
            Some(invented) => {
                Err(format!("no build printed this line:\n{invented}\n\nThey printed:\n{messages}").into())
            }
            None => Ok(()),
        }
    }
}

impl Addition {
    /// A `+++ FILE` line, and then lines that start with `+` if they are new and with a space if they are there already.
    fn parse(diff: &str) -> Result<Addition> {
        let mut lines = diff.lines();
        let file = lines.next().and_then(|line| line.strip_prefix("+++ ")).ok_or("a diff must start with its file")?;
        let mut addition = Addition { file: file.to_owned(), old: String::new(), new: String::new() };
        for line in lines {
            let text = format!("{}\n", line.get(1..).unwrap_or_default());
            addition.new += &text;
            if !line.starts_with('+') {
                addition.old += &text;
            }
        }
        Ok(addition)
    }
}
