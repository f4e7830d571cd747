//! The scene that the examples in this crate's documentation play in.

/// Opens a doctest with a `world`: a floor 160 units square, a wall at `x = 80` from `y = 0` to 96,
/// and a `hero` of radius 4 at (20, 20).
macro_rules! example_world {
    () => {
        r##"```
# use isolume_core::*;
# let xml = r#"<scene gridsize="16" levelsize="8"><head><light intensity="100"/>
#   <objectDefinition name="Hero"><displayModel><sprite angle="0" src="Hero"/></displayModel>
#   <collisionModel><cylinder radius="4" height="24"/></collisionModel></objectDefinition></head><body>
#   <floor src="default" width="160" height="160"/>
#   <wall src="default" x="80" size="96" height="48" direction="vertical"/>
#   <character id="hero" definition="Hero" x="20" y="20" gold="12"/></body></scene>"#;
# let compiled = isolume_assets::Compiler::new().scene_xml("yard.xml", xml).placeholders(true).compile()?;
# let pools = Capacities::SMALL.with(Pool::Entities, 8).with(Pool::Parts, 32).with(Pool::Messages, 8).with(Pool::Shots, 4).with(Pool::PathNodes, 128).with(Pool::Particles, 32);
# let mut memory = vec![0; pools.world_words()];
# let mut world = World::new(compiled.pack(), &pools, &mut memory)?;
# world.show(SceneId::named("yard"))?;
# let hero = world.find_actor(ElementId::named("hero"))?;"##
    };
}
