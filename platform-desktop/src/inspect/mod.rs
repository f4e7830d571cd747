//! What the window shows over the game to help whoever is making it.
//!
//! It is drawn in the window's pixels and in full colour, so it is sharp at any scale and with any
//! palette, and is never in a screenshot.

mod areas;
mod outlines;
mod panel;
mod pen;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use isolume_core::{ConsolePanel, Rect, Rgb, Stats, World};

use crate::window::Surface;
use crate::{Action, Keys, Stages};
use panel::Panels;
use pen::Pen;

/// How many frames the figures are taken over.
const HISTORY: usize = 60;
const CONSOLE_LINES: usize = 16;
const ANNOUNCEMENT: Duration = Duration::from_millis(1500);

type Layer = fn(&mut Pen<'_>, &World<'_>);

struct Sample {
    at: Instant,
    ticking: Duration,
    stages: Stages,
    stats: Stats,
}

#[derive(Default)]
pub(crate) struct Inspector {
    shown: Vec<Action>,
    samples: VecDeque<Sample>,
    error: Option<String>,
    pub(crate) console: ConsolePanel,
    /// A passing message, and when it goes.
    news: Option<(String, Instant)>,
}

impl Inspector {
    pub(crate) fn toggle(&mut self, action: Action) {
        match self.shown.iter().position(|&it| it == action) {
            Some(index) => drop(self.shown.remove(index)),
            None => self.shown.push(action),
        }
    }

    pub(crate) fn set_error(&mut self, error: Option<String>) {
        self.error = error;
    }

    pub(crate) fn announce(&mut self, news: &str) {
        self.news = Some((news.to_owned(), Instant::now() + ANNOUNCEMENT));
    }

    /// Takes in the figures of one frame.
    pub(crate) fn note(&mut self, ticking: Duration, stages: Stages, stats: Stats) {
        let at = Instant::now();
        if self.samples.len() > HISTORY {
            self.samples.pop_front();
        }
        self.samples.push_back(Sample { at, ticking, stages, stats });
        self.news.take_if(|(_, until)| at >= *until);
    }

    pub(crate) fn is_showing(&self) -> bool {
        !self.shown.is_empty() || self.error.is_some() || self.news.is_some()
    }

    pub(crate) fn draw(
        &self,
        surface: &mut Surface,
        world: &World<'_>,
        redrawn: &[Rect],
        keys: &Keys,
    ) {
        let shows = |action| self.shown.contains(&action);
        if let Some(pen) = &mut Pen::new(surface, world) {
            let layers: [(_, Layer); _] = [
                (Action::Grid, areas::heat_map),
                (Action::Grid, outlines::grid),
                (Action::Grid, areas::outlines),
                (Action::Bodies, outlines::bodies),
                (Action::Lights, outlines::lights),
                (Action::Cache, outlines::light_cells),
            ];
            layers.iter().filter(|it| shows(it.0)).for_each(|(_, draw)| draw(pen, world));
            for &area in redrawn.iter().filter(|_| shows(Action::Cache)) {
                pen.screen_rect(area, Rgb::hex(0xff60ff));
            }
        }
        let mut panels = Panels::new(surface);
        if let Some(error) = &self.error {
            panels.error(error);
        }
        if shows(Action::Console) {
            let lines: Vec<_> = self.console.history().lines().collect();
            let recent = lines[lines.len().saturating_sub(CONSOLE_LINES)..].join("\n");
            panels.error(format!("{recent}\n> {}_", self.console.typed()).trim_start());
        }
        if shows(Action::Times) {
            panels.table(&self.times());
        }
        if shows(Action::Cache) {
            panels.table(&self.cache().unwrap_or_default());
        }
        if shows(Action::Help) {
            panels.table(&keys.listing().map(|(to, keys)| (to.name(), keys)).collect::<Vec<_>>());
        }
        if let Some((news, _)) = &self.news {
            panels.footer(news);
        }
    }

    fn times(&self) -> Vec<(String, String)> {
        let frames = self.samples.len().max(1) as u32;
        let mean = |part: fn(&Sample) -> Duration| {
            self.samples.iter().map(part).sum::<Duration>() / frames
        };
        let whole = |it: &Sample| it.ticking + it.stages.total();
        let times = [
            ("Frame", mean(whole)),
            ("Worst", self.samples.iter().map(whole).max().unwrap_or_default()),
            ("Tick", mean(|it| it.ticking)),
            ("Plan", mean(|it| it.stages.changes + it.stages.plan)),
            ("Draw", mean(|it| it.stages.draw)),
            ("Expand", mean(|it| it.stages.expand)),
        ];
        let span = self.samples.front().map_or(Duration::ZERO, |first| first.at.elapsed());
        let rate = f64::from(frames - 1) / span.as_secs_f64().max(0.001);
        let times = times.map(|(name, time)| (name.to_owned(), format!("{} µs", time.as_micros())));
        [("Rate".to_owned(), format!("{rate:.0} fps"))].into_iter().chain(times).collect()
    }

    fn cache(&self) -> Option<Vec<(String, String)>> {
        let (first, last) = (&self.samples.front()?.stats, &self.samples.back()?.stats);
        let rate =
            |count: fn(&Stats) -> u32| format!("{}/s", count(last).wrapping_sub(count(first)));
        Some(vec![
            ("Cache entries".to_owned(), last.cache_entries().to_string()),
            ("Hits".to_owned(), rate(Stats::cache_hits)),
            ("Misses".to_owned(), rate(Stats::cache_misses)),
            ("Plans".to_owned(), rate(Stats::plans)),
        ])
    }
}
