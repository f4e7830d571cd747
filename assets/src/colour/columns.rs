//! The numbers of a scene's texels, each of which is a column of its shade tables.
//!
//! Numbering does not show in the picture, so it is chosen to let scenes share their art's bytes.

use super::rows::usual_columns;
use super::{ArtColours, Rgb};

/// Which art colour each column of one scene's tables holds. A colour may have several.
#[derive(Clone, Debug)]
pub(crate) struct Columns {
    /// The index of the art colour in each column that may be used.
    indices: Vec<Option<u8>>,
    /// The first column given to each art colour.
    texels: Vec<Option<u8>>,
    /// How many columns are left over once every art colour has one.
    surplus: usize,
}

impl Columns {
    /// With no column given out yet. Sharing may widen a table to twice the usual size, and no more.
    pub fn new(art: &ArtColours) -> Self {
        let colours = art.colours().len();
        let most = (2 * usual_columns(colours)).clamp(colours, 256);
        Self { indices: vec![None; most], texels: vec![None; colours], surplus: most - colours }
    }

    /// Gives the lowest free columns to the art colours that have none yet, in this order.
    pub fn complete(&mut self, order: &[u8]) {
        for &index in order {
            if self.texels[usize::from(index)].is_none() {
                let free = self.indices.iter().position(Option::is_none);
                self.give(free.expect("the surplus leaves a column for every colour"), index);
            }
        }
    }

    /// The texel for an art colour, once the columns are complete.
    pub fn texel(&self, index: u8) -> u8 {
        self.texels[usize::from(index)].unwrap_or_default()
    }

    /// The colour of each column, up to the last that is used.
    pub(super) fn colours(&self, art: &ArtColours) -> Vec<Rgb> {
        let used = self.indices.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        self.indices[..used].iter().map(|it| art.colours()[usize::from(it.unwrap_or(0))]).collect()
    }

    /// How many more columns would be in use if this one held this art colour, if it can.
    fn cost(&self, column: usize, index: u8) -> Option<usize> {
        match *self.indices.get(column)? {
            Some(held) => (held == index).then_some(0),
            None => (self.texels[usize::from(index)].is_none() || self.surplus > 0).then_some(1),
        }
    }

    fn give(&mut self, column: usize, index: u8) {
        if self.indices[column].replace(index).is_none() {
            match &mut self.texels[usize::from(index)] {
                Some(_) => self.surplus -= 1,
                first => *first = Some(column as u8),
            }
        }
    }
}

/// Finds texels that mean the same in several scenes. Each of `wanted` is an art colour's index in
/// each of `scenes`, and gets one texel. If they cannot all have one, nothing is changed.
pub(crate) fn share(all: &mut [Columns], scenes: &[usize], wanted: &[Vec<u8>]) -> Option<Vec<u8>> {
    let mut trial: Vec<Columns> = scenes.iter().map(|&scene| all[scene].clone()).collect();
    let texels = wanted.iter().map(|indices| {
        let cost = |column| -> Option<usize> {
            trial.iter().zip(indices).map(|(columns, &index)| columns.cost(column, index)).sum()
        };
        let (_, column) = (0..256).filter_map(|column| Some((cost(column)?, column))).min()?;
        trial.iter_mut().zip(indices).for_each(|(columns, &index)| columns.give(column, index));
        Some(column as u8)
    });
    let texels = texels.collect::<Option<_>>()?;
    scenes.iter().zip(trial).for_each(|(&scene, columns)| all[scene] = columns);
    Some(texels)
}
