//! Text that is no token at all.

use super::{Kind, Lexer};
use roc_syntax::stray::{self, CONFLICT_MARKER};

impl Lexer<'_> {
    pub(super) fn merge_conflict(&mut self) -> Kind {
        let start = self.at;
        self.at += CONFLICT_MARKER.len();
        let problem = stray::merge_conflict(self.span_from(start));
        self.give_up();
        self.invalid(problem)
    }

    fn give_up(&mut self) {
        self.at = self.source.len();
        self.out.is_cut_short = true;
    }

    pub(super) fn stray_character(&mut self) -> Kind {
        let start = self.at;
        let stray = self.rest().chars().next().expect("the lexer is not at the end");
        self.at += stray.len_utf8();
        if stray::spoils_the_file(stray) {
            self.give_up();
        }
        let mut problem = stray::unexpected(stray, self.span_from(start));
        if stray == '@' {
            problem.hints =
                vec!["`@` goes directly before the capitalised name of an opaque type, as in `@Age(1)`.".into()];
        }
        self.invalid(problem)
    }
}
