//! A whole point-and-click interface.

mod bar;
mod carrying;
mod game_menu;
mod target;
mod walking;

use super::inventory::{draw_caption, draw_item};
use super::{Choice, DialogueBox, Inventory, Menu, is_declined};
use crate::error::Error;
use crate::input::{Button, Input};
use crate::math::{Fx, Point, Rect, Rgb};
use crate::pack::{ElementId, ItemId, SceneId};
use crate::runtime::{ScriptHost, World};
use crate::save::{Fields, Saved};
use crate::ui::{Canvas, Cursor, Theme};
use crate::world::ActorId;
use bar::{Bar, CornerButton};
use core::fmt::Write;
use target::{Action, Approach, LOOK, Target};
use walking::{Errand, Walk};

/// How long a new scene takes to fade in.
const FADE_TICKS: u16 = 20;

/// A point-and-click game's cursor, walking, verbs, inventory, dialogue and menu, in rooms and in
/// isometric scenes. What things do is in the scenes' `<on>` elements and the scripts that they
/// name: see `docs/adventures.md`.
///
/// ```
/// use isolume_core::prelude::*;
/// struct Quest(Adventure);
///
/// impl Game for Quest {
///     fn start(_: &mut World<'_>) -> Result<Self, Error> {
///         Ok(Self(Adventure::new(ElementId::named("hero"))))
///     }
///
///     fn tick(&mut self, world: &mut World<'_>, input: Input) -> Result<(), Error> {
///         self.0.tick(world, input, &mut ())
///     }
///
///     fn overlay(&self, world: &World<'_>, canvas: &mut Canvas<'_>) {
///         self.0.draw(world, canvas);
///     }
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Adventure {
    hero: ElementId,
    speed: Fx,
    theme: Theme,
    verbs: &'static [&'static str],
    save_slot: Option<u8>,
    /// `None` until the first tick, when the screen's size is known.
    cursor: Option<Cursor>,
    talk: DialogueBox,
    inventory: Inventory,
    popup: Option<Popup>,
    /// The item or the verb of the bar that the next click uses.
    held: Option<Held>,
    walk: Walk,
    /// The last scene whose `enter` event has happened.
    scene: Option<SceneId>,
}

/// What has the input, in place of the cursor.
#[derive(Clone, Copy, Debug)]
enum Popup {
    Inventory,
    Verbs(Menu, Target),
    Game(game_menu::GameMenu),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Held {
    Item(ItemId),
    Verb(&'static str),
}

impl Adventure {
    /// An adventure in which the player is the actor with this id.
    pub const fn new(hero: ElementId) -> Self {
        Self {
            hero,
            speed: Fx::from_int(72),
            theme: Theme::DEFAULT,
            verbs: &[],
            save_slot: None,
            cursor: None,
            talk: DialogueBox::new().over_actors(),
            inventory: Inventory::new(),
            popup: None,
            held: None,
            walk: Walk::NONE,
            scene: None,
        }
    }

    /// In another style.
    #[must_use]
    pub const fn theme(self, theme: Theme) -> Self {
        Self { theme, talk: self.talk.theme(theme), ..self }
    }

    /// With the hero walking at this many units a second, at scale 1, in place of 72.
    #[must_use]
    pub const fn speed(self, speed: Fx) -> Self {
        Self { speed, ..self }
    }

    /// With these verbs to choose from, in the space that a room's `viewport` leaves.
    #[must_use]
    pub const fn verbs(self, verbs: &'static [&'static str]) -> Self {
        Self { verbs, ..self }
    }

    /// With Save and Load in its menu, for this slot. They cover the world, scripts included, and
    /// none of the game's own fields.
    #[must_use]
    pub const fn saving_in(self, slot: u8) -> Self {
        Self { save_slot: Some(slot), ..self }
    }

    /// Plays one tick, [`World::tick_dialogue`] included. `host` has the game's own commands and
    /// functions; with none, pass `&mut ()`.
    pub fn tick(
        &mut self,
        world: &mut World<'_>,
        input: Input,
        host: &mut dyn ScriptHost,
    ) -> Result<(), Error> {
        let is_busy = self.talk.update(world, input)?;
        let is_free = !is_busy && self.popup.is_none();
        let cursor = self.cursor.get_or_insert(Cursor::new(Point::zero() + world.screen() / 2));
        // While something else has the D-pad, the cursor follows only the mouse.
        let is_clicked = cursor
            .update(world, if is_free { input } else { Input { held: 0, pressed: 0, ..input } });
        let inventory = self.inventory.theme(self.theme);
        self.inventory = inventory.placed(self.bar(world).map(|it| it.inventory));
        self.held.take_if(|it| matches!(*it, Held::Item(item) if !world.has_item(item)));

        // A scene with no hero, such as a title or an ending, can still run its script.
        let hero = world.find_actor(self.hero).ok();
        match (hero, self.popup) {
            (Some(hero), _) if is_busy => self.walk.stop(world, hero),
            (_, Some(popup)) if !is_busy => self.update_popup(world, input, popup)?,
            _ if is_busy => {}
            _ if input.pressed(Button::Y) => self.press(CornerButton::Menu),
            _ if input.pressed(Button::X) => self.press(CornerButton::Inventory),
            _ if is_clicked => self.click(world)?,
            _ if is_declined(input) => self.click_second_button(world)?,
            _ => {}
        }
        if let Ok(hero) = world.find_actor(self.hero)
            && !world.is_dialogue_running()
        {
            let before = world.scene();
            self.walk.advance(world, hero, self.speed)?;
            if world.scene() != before {
                world.flash(Rgb::BLACK, Fx::ONE, FADE_TICKS);
            }
        }
        if self.scene != world.scene() && !world.is_dialogue_running() {
            self.enter_scene(world)?;
        }
        world.tick_dialogue(host)?;
        self.hero(world).and_then(|hero| carrying::carry(world, hero));
        Ok(())
    }

    fn enter_scene(&mut self, world: &mut World<'_>) -> Result<(), Error> {
        match (core::mem::replace(&mut self.scene, world.scene()), self.hero(world)) {
            (Some(_), _) => (self.popup, self.walk) = (None, Walk::NONE),
            // The default camera looks at the feet of the first character, whoever that is.
            (None, Some(hero)) if world.state.shown()?.record.cameras.len == 0 => {
                world.follow(hero)
            }
            (None, _) => {}
        }
        let node = Action::Event("enter").node_in(world.scene_data().into_iter());
        node.map_or(Ok(()), |it| world.start_dialogue(it))
    }

    /// Draws the whole interface.
    pub fn draw(&self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        let (theme, pixel, bar) = (&self.theme, self.pixel(), self.bar(world));
        let is_free = self.popup.is_none() && !world.is_dialogue_running();
        let colour = |is_lit: bool| if is_lit { theme.accent } else { theme.text };
        if let Some(bar) = &bar {
            for (index, &verb) in self.verbs.iter().enumerate() {
                let is_lit = self.held == Some(Held::Verb(verb))
                    || is_free && bar.verb(index).contains(pixel);
                bar.draw_verb(world, canvas, theme, (index, verb), colour(is_lit));
            }
            let under = self.inventory.index_at(world, pixel).filter(|_| is_free);
            self.inventory.draw_marking(world, canvas, under);
        }
        let target = self.target(world).filter(|_| is_free);
        match self.popup {
            _ if world.is_dialogue_running() => self.talk.draw(world, canvas),
            Some(Popup::Inventory) => self.inventory.draw(world, canvas),
            Some(Popup::Verbs(menu, target)) => menu.draw(world, canvas, &target.menu(world)),
            Some(Popup::Game(menu)) => menu.draw(world, canvas),
            None => {
                for button in CornerButton::all(bar.is_some()) {
                    button.draw(world, canvas, theme, colour(button.area(world).contains(pixel)));
                }
                self.draw_sentence(world, canvas, target);
            }
        }
        if let Some(Held::Item(item)) = self.held.filter(|_| is_free)
            && let Some(item) = world.item(item)
        {
            draw_item(world, canvas, theme, &item, Rect::new(pixel.x + 1, pixel.y + 1, 24, 24));
        }
        if let Some(cursor) = self.cursor.filter(|it| is_free || it.has_mouse()) {
            cursor.draw(canvas, if target.is_some() { theme.accent } else { Rgb::WHITE });
        }
    }

    /// What a click would do, in words that need no grammar.
    fn draw_sentence(&self, world: &World<'_>, canvas: &mut Canvas<'_>, target: Option<Target>) {
        let (name, mut sentence) =
            (target.map_or("", |it| it.name(world)), heapless::String::<160>::new());
        let is_whole = match self.held {
            Some(Held::Item(item)) if target != Some(Target::Item(item)) => {
                write!(sentence, "{} → {name}", Target::Item(item).name(world)).is_ok()
            }
            Some(Held::Verb(verb)) => write!(sentence, "{}: {name}", world.translate(verb)).is_ok(),
            _ => false,
        };
        let caption = if is_whole { sentence.trim_end() } else { name };
        draw_caption(world, canvas, &self.theme, caption, world.viewport().bottom);
    }

    fn pixel(&self) -> Point {
        self.cursor.unwrap_or_default().pixel()
    }

    fn bar(&self, world: &World<'_>) -> Option<Bar> {
        Bar::of(world, &self.theme, self.verbs)
    }

    /// What the cursor is on.
    fn target(&self, world: &World<'_>) -> Option<Target> {
        let pixel = self.pixel();
        let index = self.bar(world).and_then(|_| self.inventory.index_at(world, pixel));
        let item = index.and_then(|it| world.inventory().nth(it)).map(|it| Target::Item(it.id()));
        item.or_else(|| Target::at(world, pixel, self.hero(world)))
    }

    fn hero(&self, world: &World<'_>) -> Option<ActorId> {
        world.find_actor(self.hero).ok()
    }

    fn press(&mut self, button: CornerButton) {
        self.popup = Some(match button {
            CornerButton::Menu => Popup::Game(game_menu::GameMenu::new(self.theme, self.save_slot)),
            CornerButton::Inventory => Popup::Inventory,
        });
    }

    fn click(&mut self, world: &mut World<'_>) -> Result<(), Error> {
        let (pixel, bar) = (self.pixel(), self.bar(world));
        let verb = bar
            .as_ref()
            .and_then(|bar| (0..self.verbs.len()).find(|&it| bar.verb(it).contains(pixel)));
        if let Some(button) =
            CornerButton::all(bar.is_some()).find(|it| it.area(world).contains(pixel))
        {
            self.press(button);
        } else if let Some(index) = verb {
            self.held = Some(Held::Verb(self.verbs[index]));
        } else if let Some(target) = self.target(world) {
            return self.choose(world, target);
        } else if bar.is_none() || !self.inventory.scroll_at(world, pixel) {
            self.held = None;
            let goal = world.to_world(pixel, Fx::ZERO).filter(|_| world.viewport().contains(pixel));
            if let (Some(goal), Some(hero)) = (goal, self.hero(world)) {
                self.walk.start(world, hero, Approach { goal, range: Fx::ZERO }, None);
            }
        }
        Ok(())
    }

    fn click_second_button(&mut self, world: &mut World<'_>) -> Result<(), Error> {
        match (self.held.take(), self.target(world)) {
            (None, Some(target)) => return self.act(world, target, Some(Action::Verb(LOOK))),
            (None, None) => self.press(CornerButton::Inventory),
            (Some(_), _) => {}
        }
        Ok(())
    }

    /// Does what the first button does to a target.
    fn choose(&mut self, world: &mut World<'_>, target: Target) -> Result<(), Error> {
        let verbs = target.verbs(world);
        let mut others = verbs.iter().filter(|it| !it.eq_ignore_ascii_case(LOOK));
        let action = match (self.held.take(), target, others.next(), others.next()) {
            (Some(Held::Item(held)), Target::Item(item), ..) if held == item => return Ok(()),
            (Some(Held::Item(held)), ..) => Some(Action::Item(held)),
            (Some(Held::Verb(verb)), Target::Item(item), ..)
                if !verbs.iter().any(|it| it.eq_ignore_ascii_case(verb)) =>
            {
                self.held = Some(Held::Item(item));
                return Ok(());
            }
            (Some(Held::Verb(verb)), ..) => Some(Action::Verb(verb)),
            (None, Target::Item(item), None, _) => {
                self.held = Some(Held::Item(item));
                return Ok(());
            }
            // An item that has verbs of its own is offered with them.
            (None, Target::Item(_), ..) | (None, _, Some(_), Some(_)) => {
                let menu = Menu::new().theme(self.theme).at(self.pixel() - Point::new(2, 8));
                self.popup = Some(Popup::Verbs(menu, target));
                return Ok(());
            }
            (None, _, Some(only), None) => Some(Action::Verb(only)),
            (None, _, None, _) => target.exit(world).is_none().then_some(Action::Verb(LOOK)),
        };
        self.act(world, target, action)
    }

    /// Walks to a target, and then runs its node for an action. With no action, it is an exit.
    fn act(
        &mut self,
        world: &mut World<'_>,
        target: Target,
        action: Option<Action<'_>>,
    ) -> Result<(), Error> {
        let node = action.and_then(|it| target.node(world, it));
        let needs_reach =
            !matches!(action, Some(Action::Verb(verb)) if verb.eq_ignore_ascii_case(LOOK));
        match self.hero(world).and_then(|hero| Some((hero, target.approach(world, hero)?))) {
            // An exit must not be left by for want of anything else to do to it.
            Some(_) if action.is_some() && node.is_none() && target.exit(world).is_some() => {}
            Some((hero, approach)) => {
                self.walk.start(world, hero, approach, Some(Errand { target, node, needs_reach }))
            }
            None => node.map_or(Ok(()), |it| world.start_dialogue(it))?,
        }
        Ok(())
    }

    fn update_popup(
        &mut self,
        world: &mut World<'_>,
        input: Input,
        mut popup: Popup,
    ) -> Result<(), Error> {
        if let Some(hero) = self.hero(world) {
            self.walk.stop(world, hero);
        }
        self.popup = None;
        match &mut popup {
            Popup::Inventory => match self.inventory.update(world, input) {
                Some(Choice::Chosen(item)) => return self.choose(world, Target::Item(item)),
                Some(Choice::Examined(item)) => {
                    return self.act(world, Target::Item(item), Some(Action::Verb(LOOK)));
                }
                Some(Choice::Cancelled) => return Ok(()),
                None => {}
            },
            Popup::Verbs(menu, target) => {
                let verbs = target.menu(world);
                match (menu.update(world, input, &verbs), *target) {
                    (Some(Choice::Chosen(index)), Target::Item(item))
                        if verbs[index] == target::HOLD =>
                    {
                        self.held = Some(Held::Item(item));
                        return Ok(());
                    }
                    (Some(Choice::Chosen(index)), target) => {
                        return self.act(world, target, Some(Action::Verb(verbs[index])));
                    }
                    (Some(_), _) => return Ok(()),
                    (None, _) => {}
                }
            }
            Popup::Game(menu) => {
                if !menu.update(world, input)? {
                    // A scene that a saved game was in is not entered again.
                    (self.scene, self.held) = (world.scene(), None);
                    return Ok(());
                }
            }
        }
        self.popup = Some(popup);
        Ok(())
    }
}

/// For a game that does its own saving. Loading then stops the hero, and is not taken for entering a scene.
impl Saved for Adventure {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        fields.field("scene", &mut self.scene);
        if fields.is_loading() {
            (self.popup, self.held, self.walk) = (None, None, Walk::NONE);
        }
    }
}
