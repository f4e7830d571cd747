//! The dialogue box, menus, the inventory, verbs and handlers.

use super::Player;
use isolume_assets::{Compiled, Image};
use isolume_core::prelude::*;
use isolume_tests::{Project, assert_golden};

const SCRIPT: &str = "
title: Look\n---\nHero: Looked.\n===
title: Open\n---\nHero: Opened.\n===
title: Push\n---\nHero: Pushed.\n===
title: Unlock\n---\nHero: Unlocked.\n===
title: Shrug\n---\nHero: No.\n===
title: Far\n---\nHero: Too far.\n===
title: Long\n---
Guard: One two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen. #portrait:Walker
-> Locked <<if false>>
-> A first choice, which is long enough to need two or three rows
    Hero: First.
-> Second\n-> Third\n-> Fourth
-> Last
    Hero: Last.
===";
const BODY: &str = r#"<on item="any" node="Shrug"/><on event="unreachable" node="Far"/>
    <hotspot name="Door" points="90,20 110,20 110,60 90,60" stand="100,70" facing="left">
      <on verb="Look" node="Look"/><on verb="Open" node="Open"/><on verb="Push" node="Push"/><on item="key" node="Unlock"/>
    </hotspot>
    <character id="hero" definition="Talker" x="20" y="80"/>
    <character id="guard" name="Guard" definition="Talker" x="60" y="40"><on verb="Talk" node="Long"/></character>"#;
const DOOR: Point = Point::new(100, 40);

struct Quest(Adventure);

impl Game for Quest {
    fn start(_: &mut World<'_>) -> Result<Self, Error> {
        Ok(Self(Adventure::new(ElementId::named("hero")).verbs(&["Open", "Push"])))
    }

    fn tick(&mut self, world: &mut World<'_>, input: Input) -> Result<(), Error> {
        self.0.tick(world, input, &mut ())
    }

    fn overlay(&self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        self.0.draw(world, canvas);
    }
}

/// `Talker` is red, and yellow while it talks.
fn compile(root: &str, body: &str) -> Result<Compiled, String> {
    let talker = Image::from_fn(16, 16, |x, _| [255, 255 * u8::from(x >= 8), 0, 255]);
    let project = Project::default().file("talk.yarn", SCRIPT).image("Talker", &talker);
    let project = project.image("Back", &Image::filled(128, 128, [40, 80, 120, 255]));
    let coins: String =
        (0..8).map(|n| format!(r#"<item id="coin{n}" name="C{n}" count="{}"/>"#, n + 1)).collect();
    let xml = format!(
        r#"<{root}><head><definitions src="kit.xml"/><dialogue src="talk.yarn"/><light intensity="100"/>
        <item id="key" icon="Walker" count="1"><on verb="Look" node="Look"/><on item="coin7" node="Unlock"/></item>{coins}
        <objectDefinition name="Talker"><displayModel src="Talker" sheet="8x16">
          <animation name="idle" frames="0"/><animation name="talk" frames="1"/></displayModel>
          <collisionModel><cylinder radius="4" height="16"/></collisionModel></objectDefinition>
        </head><body>{body}</body></{}>"#,
        root.split(' ').next().unwrap()
    );
    project.compiler(&[("room", &xml)]).compile().map_err(|it| it.to_string())
}

fn play(root: &str, body: &str) -> Player<Quest> {
    let compiled = Box::leak(Box::new(compile(root, body).unwrap()));
    Player::new(compiled.pack(), Size::new(128, 128))
}

fn room() -> Player<Quest> {
    play(r#"room background="Back""#, BODY)
}

impl Player<Quest> {
    fn answer(&mut self) -> String {
        self.heard.clear();
        self.heard.extend(self.engine.world().dialogue_line().map(|it| it.to_string()));
        self.read().heard.join(" ")
    }

    fn hero(&self) -> &Actor {
        self.world().actor(self.world().find_actor(ElementId::named("hero")).unwrap()).unwrap()
    }
}

#[test]
fn the_hero_walks_there_and_faces_it_before_the_node_runs_and_talks_while_it_does() {
    let mut player = room();
    player.point_at(DOOR).press(Button::RightClick);
    assert!(!player.world().is_dialogue_running());
    player.settle().wait(2);
    assert_eq!(
        (player.hero().position(), player.hero().heading()),
        (Vec3::from_ints(100, 70, 0), Angle::from_degrees(180))
    );
    assert_eq!(player.picture().get(100, 65), [255, 255, 0, 255]);
    assert!(!player.wait(120).world().is_dialogue_running(), "speech ends by itself");
    assert_eq!(
        (player.picture().get(100, 65), &*player.heard),
        ([255, 0, 0, 255], &["Hero: Looked.".to_owned()][..])
    );
}

#[test]
fn several_verbs_are_offered_in_a_menu_or_chosen_from_the_bar() {
    let mut player = room();
    assert_eq!(player.click(DOOR).choose(1).answer(), "Hero: Opened.");
    assert_eq!(player.click(DOOR).click(DOOR + Point::new(0, 24)).answer(), "Hero: Pushed.");
    assert_eq!(player.click(DOOR).click(Point::new(5, 120)).answer(), "");

    let mut player = play(r#"room background="Back" viewport="0,0,0,-26""#, BODY);
    let door = player.world().to_screen(Vec3::from_ints(100, 40, 0)).unwrap();
    assert_eq!(player.click(Point::new(10, 122)).click(door).answer(), "Hero: Pushed.");
}

#[test]
fn an_item_runs_its_own_node_or_the_scenes_and_two_combine_either_way_round() {
    let (mut player, key) = (room(), Point::new(22, 110));
    assert_eq!(player.press(Button::X).click(key).click(DOOR).answer(), "Hero: Unlocked.");
    assert_eq!(player.press(Button::X).press(Button::RightClick).answer(), "");
    assert_eq!(
        player.press(Button::X).point_at(key).press(Button::RightClick).answer(),
        "Hero: Looked."
    );
    assert_eq!(
        player.press(Button::X).press(Button::Right).press(Button::A).click(DOOR).answer(),
        "Hero: No."
    );

    // The last coin is reached by scrolling.
    player.press(Button::X);
    (0..6).for_each(|_| _ = player.click(Point::new(122, 110)));
    player.click(Point::new(100, 110)).press(Button::X);
    (0..9).for_each(|_| _ = player.press(Button::Left));
    assert_eq!(player.press(Button::A).answer(), "Hero: Unlocked.");
}

#[test]
fn what_cannot_be_reached_can_only_be_looked_at() {
    let fence = r#"<obstacle points="75,-5 80,-5 80,140 75,140"/>"#;
    let mut player = play(r#"room background="Back""#, &format!("{BODY}{fence}"));
    assert_eq!(player.click(DOOR).choose(1).answer(), "Hero: Too far.");
    assert_eq!(player.point_at(DOOR).press(Button::RightClick).answer(), "Hero: Looked.");
}

#[test]
fn a_long_line_is_paged_and_many_options_scroll() {
    let (mut player, mut pictures) = (room(), Vec::new());
    pictures.push(player.click(DOOR).picture());
    pictures.push(player.press(Button::B).press(Button::X).picture());
    pictures.push(player.press(Button::X).click(Point::new(60, 32)).settle().wait(25).picture());
    assert!(player.wait(600).world().dialogue_line().is_some(), "a page waits to be read");
    pictures.push(player.read().picture());
    pictures.push(player.press(Button::Up).picture());
    assert_eq!(player.press(Button::A).answer(), "Hero: Last.");
    assert_eq!(player.click(Point::new(60, 32)).read().choose(0).answer(), "Hero: First.");
    pictures.push(play(r#"room background="Back" viewport="0,0,0,-26""#, BODY).wait(1).picture());
    assert_golden("kit", &super::in_rows(&pictures, 3));
}

#[test]
fn a_menu_passes_over_what_is_disabled_and_repeats_a_held_direction() {
    let (player, mut menu, mut controls) = (room(), Menu::new(), isolume_core::Controls::default());
    let entries = ["A".into(), MenuEntry::new("B", false), "C".into(), "D".into()];
    controls.set(Button::Down, true);
    let mut selected: Vec<_> = (0..28)
        .map(|_| (menu.update(player.world(), controls.take(), &entries), menu.selected()))
        .collect();
    selected.dedup();
    assert_eq!(selected, [(None, 2), (None, 3), (None, 0)]);
    controls.set(Button::B, true);
    assert_eq!(menu.update(player.world(), controls.take(), &[""; 0]), Some(Choice::Cancelled));
}

#[test]
fn it_all_works_in_an_isometric_scene() {
    let floor = r#"<floor width="128" height="128" src="Stone"/><box src="Stone" x="40" y="70" sizex="16" sizey="24" sizez="24"/>"#;
    let mut player = play(
        r#"scene gridsize="1" levelsize="1" projection="pixel" zoom="0.5""#,
        &format!("{floor}{BODY}"),
    );
    let door = player.world().to_screen(Vec3::from_ints(100, 40, 0)).unwrap();
    assert_eq!(player.click(door).choose(1).answer(), "Hero: Opened.");
    assert!(player.hero().position().distance(Vec3::from_ints(100, 70, 0)) < Fx::ONE);
}

#[test]
fn a_misspelt_name_is_an_error_with_its_line() {
    for (right, wrong, wanted) in [
        (r#"node="Push""#, r#"node="Psuh""#, "did you mean `Push`"),
        (r#"item="key""#, r#"item="kee""#, "no item called `kee`"),
        (r#"event="unreachable""#, r#"event="arrive""#, "enter, unreachable"),
        (r#"verb="Talk""#, "", "needs one of"),
        (r#"name="Guard""#, r#"portrait="Walkr""#, "no definition called `Walkr`"),
    ] {
        let error = compile(r#"room background="Back""#, &BODY.replace(right, wrong)).unwrap_err();
        assert!(error.contains(wanted) && error.contains("room.xml:"), "{error}");
    }
}
