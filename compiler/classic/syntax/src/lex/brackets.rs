//! Pairing each closing bracket with its opener.

use super::{Bracket, Kind, Lexer, Partner};

#[derive(Default)]
pub(super) struct OpenBrackets {
    /// The indexes of the openers that await a closer, one stack for each kind of bracket.
    stacks: [Vec<u32>; 5],
}

impl OpenBrackets {
    fn innermost(&self, bracket: Bracket) -> Option<u32> {
        self.stacks[bracket as usize].last().copied()
    }

    /// Whether an opener of this kind is waiting inside the innermost interpolation, or in the file if there is none.
    pub(super) fn awaits(&self, bracket: Bracket) -> bool {
        self.innermost(bracket) > self.innermost(Bracket::Interpolation)
    }

    /// Gives up on the openers from this index on.
    pub(super) fn abandon_from(&mut self, index: u32) {
        for stack in &mut self.stacks {
            while stack.last().is_some_and(|&opener| opener >= index) {
                stack.pop();
            }
        }
    }
}

impl Lexer<'_> {
    pub(super) fn open(&mut self, bracket: Bracket) {
        self.scan.at += 1;
        self.push_opener(bracket, self.scan.at - 1);
    }

    pub(super) fn close(&mut self, bracket: Bracket) {
        self.scan.at += 1;
        if self.brackets.awaits(bracket) {
            self.push_closer(bracket, self.scan.at - 1);
        } else {
            self.push(Kind::Close(bracket, None), self.scan.at - 1);
        }
    }

    pub(super) fn push_opener(&mut self, bracket: Bracket, start: usize) {
        self.brackets.stacks[bracket as usize].push(self.out.tokens.len() as u32);
        self.push(Kind::Open(bracket, Partner::Missing), start);
    }

    /// Openers of other kinds that came after its own stay unclosed.
    pub(super) fn push_closer(&mut self, bracket: Bracket, start: usize) {
        let opener = self.brackets.innermost(bracket).expect("an opener is waiting");
        self.brackets.abandon_from(opener);
        self.out.tokens[opener as usize].kind = Kind::Open(bracket, Partner::At(self.out.tokens.len() as u32));
        self.push(Kind::Close(bracket, Some(opener)), start);
    }

    /// A string that never ends takes the rest of its line, with the closers of the brackets opened on that line.
    pub(super) fn excuse_brackets_on_line(&mut self) {
        for token in self.out.tokens.iter_mut().rev().take_while(|token| token.start as usize >= self.scan.line_start) {
            if let Kind::Open(_, partner @ Partner::Missing) = &mut token.kind {
                *partner = Partner::Swallowed;
            }
        }
    }
}
