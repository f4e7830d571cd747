use isolume_assets::Compiler;
use isolume_core::Pool;
use isolume_embedded::boards::capacities;

fn light_tables(lights: &str) -> usize {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("light-tables.xml");
    std::fs::write(&path, format!("<scene><body>{lights}</body></scene>")).unwrap();
    capacities(&Compiler::new().scene(path).compile().unwrap().pack()).of(Pool::LightTables)
}

#[test]
fn steady_lights_of_one_colour_share_a_table_and_flickering_ones_do_not() {
    let steady = r##"<light x="0" y="0" z="20" size="80" color="#f80"/>"##;
    let flickering = steady.replace("/>", r#" flicker="20"/>"#);
    assert_eq!(light_tables(&steady.repeat(30)), 4);
    assert_eq!(light_tables(&(steady.repeat(30) + &flickering.repeat(6))), 7);
    assert_eq!(light_tables(&flickering.repeat(30)), 10);
}
