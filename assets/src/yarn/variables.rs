//! The table of variables: `$variables` with their types, and those that the compiler adds.

use std::collections::HashMap;

use isolume_core::format::{ScriptVariable, name_hash, value_kind};

use super::syntax::Expression;
use crate::diagnostic::{Location, Report};
use crate::{limits, suggest};

pub(super) struct Variable<'a> {
    /// What saves know it by. Only those that the compiler adds have a colon.
    pub key: String,
    /// One of the pack's value kinds, once that is known.
    pub kind: Option<u8>,
    /// `None` for 0, false or "".
    pub initial: Option<u32>,
    /// What a smart variable stands for.
    pub formula: Option<&'a Expression<'a>>,
    pub is_declared: bool,
    pub is_set: bool,
    pub is_read: bool,
    /// Where it is first met.
    pub at: Location,
}

impl Variable<'_> {
    pub fn is_named(&self) -> bool {
        !self.key.contains(':')
    }
}

#[derive(Default)]
pub(super) struct Variables<'a> {
    pub all: Vec<Variable<'a>>,
    by_key: HashMap<String, usize>,
}

impl<'a> Variables<'a> {
    pub fn find(&self, key: &str) -> Option<&Variable<'a>> {
        self.by_key.get(key).map(|&index| &self.all[index])
    }

    /// The index of a variable, which is added if it is new.
    pub fn index(&mut self, key: &str, at: Location) -> usize {
        *self.by_key.entry(key.to_owned()).or_insert_with(|| {
            let (kind, initial, formula, is_declared, is_set, is_read) = Default::default();
            let key = key.to_owned();
            self.all.push(Variable {
                key,
                kind,
                initial,
                formula,
                is_declared,
                is_set,
                is_read,
                at,
            });
            self.all.len() - 1
        })
    }

    /// The index of one of the compiler's own.
    pub fn add(&mut self, key: &str, kind: u8, at: Location) -> usize {
        let index = self.index(key, at);
        self.all[index].kind.get_or_insert(kind);
        index
    }

    /// Yarn lets a variable go undeclared, so a misspelling is told by how it is used.
    pub fn report_misspellings(&self, report: &Report) {
        let named = || self.all.iter().filter(|it| it.is_named());
        let has_any_of_its_own = named().any(|it| it.is_declared || it.is_set);
        let declared: Vec<_> = named().filter(|it| it.is_declared).collect();
        let used: Vec<_> = named().filter(|it| it.is_declared || it.is_set && it.is_read).collect();
        let read_or_set: Vec<_> = named().collect();
        let mut budget = limits::NAME_COMPARISONS;
        for variable in named().filter(|it| !it.is_declared) {
            let (name, at) = (variable.key.as_str(), variable.at);
            // The less it is used, the less it takes to make it look like a slip for another.
            let rivals = match (variable.is_set, variable.is_read) {
                (true, true) => &declared,
                (true, false) => &used,
                (false, _) => &read_or_set,
            };
            let rivals = &rivals[..rivals.len().min(budget)];
            budget -= rivals.len();
            // `$key1` and `$key2` are a series.
            let stem = |it: &str| it.trim_end_matches(|it: char| it.is_ascii_digit()).len();
            let rivals = rivals.iter().filter(|it| {
                let is_series = it.key[..stem(&it.key)] == name[..stem(name)];
                (it.is_declared || it.is_set) && !(is_series && variable.is_set)
            });
            let near = suggest::nearest(name, rivals.map(|it| it.key.as_str()));
            let declare = format!("add <<declare ${name} = ...>> with its initial value");
            if near.is_some() || has_any_of_its_own && !variable.is_set {
                let remedy = near.map(|it| format!("did you mean `${it}`? If not, {declare}"));
                let cause = format!("there is no variable called `${name}`");
                report.error(at, cause, remedy.unwrap_or(declare));
            } else if variable.kind.is_none() {
                report.error(at, format!("nothing tells the type of `${name}`"), declare);
            } else if !variable.is_set {
                let cause =
                    format!("`${name}` is never declared or set, so only the game can change it");
                report.warning("undeclared", at, cause, declare);
            }
        }
    }

    /// Their records, and the words that they take: whole words first, and then the flags.
    pub fn lay_out(&self) -> (Vec<ScriptVariable>, u32) {
        let kind_of = |it: &Variable<'_>| it.kind.unwrap_or(value_kind::BOOL);
        let words = self.all.iter().filter(|it| kind_of(it) != value_kind::BOOL).count() as u32;
        let (mut next_word, mut next_flag) = (0, 32 * words);
        let records = self.all.iter().map(|variable| {
            let kind = kind_of(variable);
            let (next, size) =
                if kind == value_kind::BOOL { (&mut next_flag, 1) } else { (&mut next_word, 32) };
            let bit = std::mem::replace(next, *next + size);
            let empty = if kind == value_kind::STRING { name_hash("") } else { 0 };
            let initial = variable.initial.unwrap_or(empty);
            ScriptVariable { key: name_hash(&variable.key), initial, bit, kind: kind.into() }
        });
        (records.collect(), next_flag.div_ceil(32))
    }
}
