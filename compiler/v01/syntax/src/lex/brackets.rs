//! Pairing each closing bracket with its opener.
//!
//! When a `}` is missing, counting brackets blames the outermost `{`, which may be hundreds of lines away. So a file
//! whose brackets do not balance is paired a second time, with its indentation as a guide.

use super::{Bracket, Kind, Token};

/// Before this, every opener is `Unclosed` and every closer is a `Close`.
pub(super) fn pair(tokens: &mut [Token]) {
    let mut pairing = Pairing::of(tokens, None);
    if !pairing.is_balanced {
        let lines_up = |(opener, end): (&Token, &End)| match *end {
            End::Closer(closer) => tokens[closer as usize].indent == opener.indent,
            _ => false,
        };
        let trusted: Vec<bool> = tokens.iter().zip(&pairing.ends).map(lines_up).collect();
        pairing = Pairing::of(tokens, Some(&trusted));
    }
    for (token, end) in tokens.iter_mut().zip(pairing.ends) {
        match (token.kind, end) {
            (Kind::Unclosed(bracket), End::Closer(closer)) => (token.kind, token.data) = (Kind::Open(bracket), closer),
            (_, End::Before(next)) => token.data = next,
            (_, End::Unopened) => token.kind = Kind::Unopened,
            _ => {}
        }
    }
}

#[derive(Clone, Copy)]
enum End {
    NoOpener,
    Closer(u32),
    /// An opener that was given up at this token.
    Before(u32),
    /// A closer that closes nothing.
    Unopened,
}

struct Pairing {
    /// For each token.
    ends: Vec<End>,
    /// The openers that await a closer, and the same again for each kind of bracket.
    open: Vec<(usize, Bracket)>,
    open_by_kind: [Vec<usize>; 5],
    is_balanced: bool,
}

impl Pairing {
    /// With `trusted`, indentation ends the openers that are not marked in it.
    fn of(tokens: &[Token], trusted: Option<&[bool]>) -> Pairing {
        let ends = vec![End::NoOpener; tokens.len()];
        let mut pairing = Pairing { ends, open: vec![], open_by_kind: Default::default(), is_balanced: true };
        for (index, token) in tokens.iter().enumerate() {
            while let Some(&(opener, bracket)) = pairing.open.last()
                && (token.kind == Kind::End
                    || trusted.is_some_and(|trusted| !trusted[opener] && is_outside(token, &tokens[opener], bracket)))
            {
                pairing.give_up(index);
            }
            match token.kind {
                Kind::Unclosed(bracket) => {
                    pairing.open.push((index, bracket));
                    pairing.open_by_kind[bracket as usize].push(index);
                }
                Kind::Close(bracket) => {
                    let is_too_deep = |opener: usize| token.starts_line && token.indent > tokens[opener].indent;
                    let opener = pairing.awaiting(bracket).filter(|&opener| {
                        is_in_string(bracket) || trusted.is_none_or(|trusted| trusted[opener] || !is_too_deep(opener))
                    });
                    pairing.close(opener, index);
                }
                _ => {}
            }
        }
        pairing
    }

    /// A bracket inside an interpolation closes nothing outside it.
    fn awaiting(&self, bracket: Bracket) -> Option<usize> {
        let innermost = |bracket: Bracket| self.open_by_kind[bracket as usize].last().copied();
        innermost(bracket).filter(|&opener| Some(opener) >= innermost(Bracket::Interpolation))
    }

    fn pop(&mut self, end: End) {
        let (opener, bracket) = self.open.pop().expect("an opener is waiting");
        self.open_by_kind[bracket as usize].pop();
        self.ends[opener] = end;
    }

    fn give_up(&mut self, at: usize) {
        self.is_balanced = false;
        self.pop(End::Before(at as u32));
    }

    fn close(&mut self, opener: Option<usize>, closer: usize) {
        let Some(opener) = opener else {
            (self.ends[closer], self.is_balanced) = (End::Unopened, false);
            return;
        };
        while self.open.last().is_some_and(|&(inner, _)| inner != opener) {
            self.give_up(closer);
        }
        self.pop(End::Closer(closer as u32));
    }
}

/// The lexer has already paired these.
fn is_in_string(bracket: Bracket) -> bool {
    matches!(bracket, Bracket::Quote | Bracket::Interpolation)
}

fn is_outside(token: &Token, opener: &Token, bracket: Bracket) -> bool {
    let may_close_it = matches!(token.kind, Kind::Close(_)) && token.indent == opener.indent;
    token.starts_line && token.indent <= opener.indent && !may_close_it && !is_in_string(bracket)
}
