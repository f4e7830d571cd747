//! A script as it is written. Its texts borrow from the file, and know where they are in it.

use isolume_core::Fx;

use crate::diagnostic::Location;
use crate::xml::Text;

/// A mistake that ends the reading of one statement.
pub(super) struct Fault {
    pub at: Location,
    pub cause: String,
    pub remedy: String,
}

pub(super) type Parsed<T> = Result<T, Fault>;

pub(super) fn fault<T>(
    at: Location,
    cause: impl Into<String>,
    remedy: impl Into<String>,
) -> Parsed<T> {
    Err(Fault { at, cause: cause.into(), remedy: remedy.into() })
}

/// A part of Yarn that is left out. `docs/dialogue.md` lists them.
pub(super) fn unsupported<T>(at: Location, feature: &str, remedy: &str) -> Parsed<T> {
    fault(at, format!("{feature} not supported"), remedy)
}

impl<'a> Text<'a> {
    /// The text and place of `part`, which must be a slice of this one's.
    pub(super) fn part(self, part: &'a str) -> Self {
        let start = part.as_ptr().addr() - self.value.as_ptr().addr();
        let (offset, length) = (self.at.offset + start as u32, part.len() as u32);
        Self { value: part, at: Location { offset, length, ..self.at } }
    }

    /// What comes before and after a byte offset.
    pub(super) fn split_at(self, offset: usize) -> (Self, Self) {
        (self.part(&self.value[..offset]), self.part(&self.value[offset..]))
    }

    pub(super) fn trim(self) -> Self {
        self.part(self.value.trim())
    }

    /// What follows `prefix`, trimmed.
    pub(super) fn after(self, prefix: &str) -> Option<Self> {
        Some(self.part(self.value.strip_prefix(prefix)?).trim())
    }

    /// Its first word, and the rest, trimmed.
    pub(super) fn split_word(self) -> (Self, Self) {
        let (word, rest) =
            self.split_at(self.value.find(char::is_whitespace).unwrap_or(self.value.len()));
        (word, rest.trim())
    }
}

#[derive(Clone, Debug)]
pub(super) struct Expression<'a> {
    pub kind: ExpressionKind<'a>,
    pub at: Location,
}

#[derive(Clone, Debug)]
pub(super) enum ExpressionKind<'a> {
    Number(Fx),
    Bool(bool),
    String(String),
    /// Without its `$`.
    Variable(&'a str),
    /// One of the pack's `unary` operators.
    Unary(u8, Box<Expression<'a>>),
    /// One of the pack's `binary` operators.
    Binary(u8, Box<[Expression<'a>; 2]>),
    Call(&'a str, Vec<Expression<'a>>),
}

/// Text with `{expressions}` in it, each replaced by a control character from U+0001 up.
#[derive(Debug, Default)]
pub(super) struct Template<'a> {
    pub text: String,
    pub values: Vec<Expression<'a>>,
    /// The offset of the first colon that is not escaped.
    pub colon: Option<usize>,
}

/// When something may run: `<<if ...>>`, `<<once>>` or `<<once if ...>>`. The default is always.
#[derive(Debug, Default)]
pub(super) struct Guard<'a> {
    pub condition: Option<Expression<'a>>,
    pub is_once: bool,
}

#[derive(Debug)]
pub(super) struct Line<'a> {
    pub template: Template<'a>,
    pub guard: Guard<'a>,
    /// Without their `#`.
    pub tags: Vec<Text<'a>>,
    pub at: Location,
}

pub(super) type Block<'a> = Vec<Statement<'a>>;

#[derive(Debug)]
pub(super) enum Statement<'a> {
    Line(Line<'a>),
    /// Lines that start with `->`, each with what is indented under it.
    Options(Vec<(Line<'a>, Block<'a>)>),
    /// The same, with `=>`.
    LineGroup(Vec<(Line<'a>, Block<'a>)>),
    /// `<<if>>` or `<<once>>`: the first branch that its guard allows runs.
    Branches(Vec<(Guard<'a>, Block<'a>)>),
    Set(Assignment<'a>),
    Jump {
        node: Expression<'a>,
        is_detour: bool,
    },
    Return,
    Stop,
    Call(Expression<'a>),
    /// What is between the `<<` and `>>`, and the tags after them.
    Command(Text<'a>, Vec<Text<'a>>),
}

#[derive(Clone, Debug)]
pub(super) struct Assignment<'a> {
    /// Without its `$`.
    pub variable: Text<'a>,
    pub value: Expression<'a>,
}

#[derive(Debug)]
pub(super) struct Node<'a> {
    pub title: Text<'a>,
    pub body: Block<'a>,
}

/// All of a pack's scripts.
#[derive(Debug, Default)]
pub(super) struct Program<'a> {
    pub nodes: Vec<Node<'a>>,
    /// Every `<<declare>>`, with the type after its `as`. They apply wherever they are written.
    pub declarations: Vec<(Assignment<'a>, Option<Text<'a>>)>,
    /// Every `<<set>>`, from which the types of undeclared variables are inferred.
    pub assignments: Vec<Assignment<'a>>,
}
