//! Plays a game through its controls, as a person would, and checks every picture that it takes.

use isolume_assets::Image;
use isolume_core::prelude::*;
use isolume_core::{Band, Controls, Engine, MemoryStorage, Pack, Saves, Scratch};

pub struct Player<G> {
    pub engine: Engine<'static, G>,
    pub inputs: Vec<Input>,
    /// Every line that has been shown, as the script has it.
    pub heard: Vec<String>,
    /// With no mouse, the D-pad steers the cursor. This is where that has got to.
    pad_cursor: Option<Cursor>,
    controls: Controls,
    /// What a display shows that is sent only what changes.
    panel: Vec<u8>,
}

impl<G: Game> Player<G> {
    pub fn new(pack: Pack<'static>, screen: Size) -> Self {
        let memory = vec![0; G::CAPACITIES.words()].leak();
        let storage = Box::leak(Box::new(MemoryStorage::new([0; 1 << 14])));
        let saves = Saves::new(storage, vec![0; G::SAVE_BYTES].leak());
        let mut engine = Engine::start_with_saves(pack, &G::CAPACITIES, memory, saves).unwrap();
        engine.world_mut().set_screen(screen);
        let (panel, (inputs, heard, controls)) =
            (vec![0; (screen.width * screen.height) as usize], Default::default());
        Self { engine, inputs, heard, pad_cursor: None, controls, panel }
    }

    pub fn with_no_mouse(self) -> Self {
        Self { pad_cursor: Some(Cursor::new(Point::zero() + self.world().screen() / 2)), ..self }
    }

    pub fn world(&self) -> &World<'static> {
        self.engine.world()
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.inputs.push(self.controls.take());
            self.engine.tick(self.inputs[self.inputs.len() - 1]).unwrap();
            let line = self.world().dialogue_line().map(|it| it.to_string());
            if line.is_some() && line.as_ref() != self.heard.last() {
                self.heard.extend(line);
            }
        }
        self
    }

    pub fn press(&mut self, button: Button) -> &mut Self {
        self.controls.set(button, true);
        self.wait(1).controls.set(button, false);
        self.wait(1)
    }

    pub fn point_at(&mut self, pixel: Point) -> &mut Self {
        let Some(mut cursor) = self.pad_cursor else {
            self.controls.set_pointer(Some(pixel));
            return self.wait(1);
        };
        while cursor.pixel() != pixel {
            let gap = pixel - cursor.pixel();
            // Near the end it taps, so that the cursor is slow.
            let is_held = self.inputs.len().is_multiple_of(2) || gap.x.abs().max(gap.y.abs()) > 6;
            let ways = [
                (Button::Left, -gap.x),
                (Button::Right, gap.x),
                (Button::Up, -gap.y),
                (Button::Down, gap.y),
            ];
            ways.into_iter()
                .for_each(|(button, gap)| self.controls.set(button, is_held && gap > 0));
            self.wait(1);
            cursor.update(self.world(), self.inputs[self.inputs.len() - 1]);
        }
        self.controls = Controls::default();
        cursor.update(self.world(), Input::default());
        self.pad_cursor = Some(cursor);
        self.wait(1)
    }

    pub fn click(&mut self, pixel: Point) -> &mut Self {
        let button = if self.pad_cursor.is_some() { Button::A } else { Button::Click };
        self.point_at(pixel).press(button)
    }

    /// Waits until no one is moving, or a script has started.
    pub fn settle(&mut self) -> &mut Self {
        let places =
            |world: &World<'_>| world.actors().map(|it| it.1.position()).collect::<Vec<_>>();
        while !self.world().is_dialogue_running()
            && places(self.world()) != places(self.wait(3).world())
        {}
        self
    }

    /// Reads on until there are options, or the script is over.
    pub fn read(&mut self) -> &mut Self {
        self.settle();
        while self.world().is_dialogue_running() && self.world().dialogue_options().next().is_none()
        {
            let is_read = self.world().dialogue_line().is_some_and(|it| it.ticks() % 80 == 79);
            if is_read {
                self.press(Button::A)
            } else {
                self.wait(1)
            };
            assert!(self.inputs.len() < 60_000, "the script never ends");
        }
        self.wait(1)
    }

    /// Goes down a menu or a list of options, and chooses.
    pub fn choose(&mut self, steps: usize) -> &mut Self {
        (0..steps).for_each(|_| _ = self.press(Button::Down));
        self.press(Button::A)
    }

    /// The screen. Drawing only what has changed since the last picture, in bands, must give the same.
    pub fn picture(&mut self) -> Image {
        let (Size { width, height }, palette) = (self.world().screen(), self.world().palette());
        let (mut frame, mut whole, scratch) =
            (self.engine.frame(), self.panel.clone(), &mut Scratch::new());
        for &rect in frame.changed().rects() {
            let sent = frame.bands(rect, scratch, &mut [0; 1000], |band| {
                for (y, row) in (band.rect().top()..).zip(band.rows()) {
                    self.panel[(y * width as i32 + band.rect().left()) as usize..][..row.len()]
                        .copy_from_slice(row);
                }
                Ok::<(), ()>(())
            });
            sent.unwrap();
        }
        frame.draw(scratch, &mut Band::new(frame.rect(), width as usize, &mut whole).unwrap());
        assert!(whole == self.panel, "a change was not redrawn, by tick {}", self.inputs.len());
        Image::from_fn(width, height, |x, y| {
            let colour = palette.colour(whole[(y * width + x) as usize]);
            [colour.r, colour.g, colour.b, 255]
        })
    }
}
