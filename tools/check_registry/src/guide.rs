//! The fenced blocks of the guide: `diff` is an edit, `roc` a script that must be true, and `console` an error.

use crate::Result;

#[derive(Default)]
pub struct Guide {
    pub additions: Vec<Addition>,
    pub programs: Vec<Program>,
    errors: Vec<String>,
}

pub struct Addition {
    pub file: String,
    /// Empty if `new` goes at the end of the file.
    pub old: String,
    pub new: String,
}

pub struct Program {
    pub source: String,
    /// Such as `copies: 0`, from a comment on the first line.
    pub cost: Option<String>,
}

impl Guide {
    pub fn parse(markdown: &str) -> Result<Guide> {
        let mut guide = Guide::default();
        let blocks = markdown.split("\n```").skip(1).step_by(2);
        for (language, text) in blocks.filter_map(|block| block.split_once('\n')) {
            match language {
                "diff" => guide.additions.push(Addition::parse(text)?),
                "roc" => guide.programs.push(Program {
                    source: text.to_owned(),
                    cost: text.lines().next().and_then(|line| line.strip_prefix("# ")).map(str::to_owned),
                }),
                "console" => guide.errors.push(text.to_owned()),
                _ => {}
            }
        }
        let costs = guide.programs.iter().filter(|program| program.cost.is_some()).count();
        if guide.errors.is_empty() || costs == 0 || costs != guide.names_with_roles().count() {
            return Err("the guide must have errors, additions with roles, and a program with a cost for each".into());
        }
        Ok(guide)
    }

    /// Of the rows that are added with a role. A row's name follows its doc comment.
    fn names_with_roles(&self) -> impl Iterator<Item = &str> {
        let rows = self.additions.iter().filter(|addition| addition.new.contains(" role: "));
        rows.filter_map(|row| {
            let line = row.new.strip_prefix(&row.old)?.lines().find(|line| !line.trim_start().starts_with("///"))?;
            Some(line.trim_start().split_once(':')?.0)
        })
    }

    /// Each of those builtins once more, under another name and with no role, to show what the role gains.
    pub fn twins(&self) -> Vec<Addition> {
        let twin = |addition: &Addition| {
            let lines = addition.new.split_inclusive('\n').filter(|line| !line.contains(" role: "));
            Addition {
                file: addition.file.clone(),
                old: addition.old.clone(),
                new: self.with_twins(&lines.collect::<String>()),
            }
        };
        self.additions.iter().filter(|addition| self.with_twins(&addition.new) != addition.new).map(twin).collect()
    }

    /// The text with the twins' names, in place of the names of those builtins and of their ops.
    pub fn with_twins(&self, text: &str) -> String {
        self.names_with_roles().fold(text.to_owned(), |text, name| {
            let op: String = name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
            text.replace(name, &format!("{name}_twin")).replace(&op, &format!("{op}Twin"))
        })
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
