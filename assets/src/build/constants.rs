//! Rust source that names what a pack holds.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use isolume_core::SoundBank;
use isolume_core::format::{Name, Tables, feature_kind, name_hash};

/// The text of `content.rs`. An author's text gets in only as escaped string literals.
pub(super) fn generate(pack: &Tables<'_>, sources: &[PathBuf]) -> String {
    let sources: Vec<_> = sources.iter().map(|path| path.to_string_lossy()).collect();
    let mut code = format!(
        "// Made by isolume-assets from the scene files. Edit those instead.

/// The compiled content.
pub static PACK: &[u8] = ::isolume_core::include_pack!(concat!(env!(\"OUT_DIR\"), \"/content.pack\"));

/// The scene files that it was made from.
#[allow(dead_code)]
pub const SOURCES: &[&str] = &{sources:?};
"
    );
    let ids = (pack.planes.iter().map(|it| it.id))
        .chain(pack.holes.iter().map(|it| it.id))
        .chain(pack.placements.iter().map(|it| it.id))
        .chain(pack.lights.iter().map(|it| it.id))
        .chain(pack.cameras.iter().map(|it| it.id))
        .chain(pack.regions.iter().map(|it| it.name));
    let features =
        |kind| pack.features.iter().filter(|it| it.kind == kind).map(|it| it.name).collect();
    let bank = SoundBank::new(bytemuck::cast_slice(pack.audio));
    let script = pack.script().into_iter();
    let variables = script.clone().flat_map(|script| {
        let name = move |key| script.strings().binary_search_by_key(&key, |it| it.hash).ok();
        script.variables().iter().filter_map(move |it| Some(script.strings()[name(it.key)?]))
    });
    let modules: [(&str, &str, Vec<Name>); _] = [
        ("scenes", "SceneId", pack.scenes.iter().map(|it| it.name).collect()),
        ("definitions", "DefinitionId", pack.definitions.iter().map(|it| it.name).collect()),
        ("animations", "AnimationId", pack.animations.iter().map(|it| it.name).collect()),
        ("fonts", "FontId", pack.fonts.iter().map(|it| it.name).collect()),
        ("materials", "MaterialId", pack.variants.iter().map(|it| it.material).collect()),
        ("ids", "ElementId", ids.collect()),
        ("variables", "VariableId", features(feature_kind::VARIABLE)),
        ("aspects", "AspectId", features(feature_kind::ASPECT)),
        (
            "damage_types",
            "DamageId",
            [feature_kind::ARMOUR, feature_kind::TOUCH].map(features).concat(),
        ),
        ("sides", "SideId", pack.prototypes.iter().map(|it| it.side).collect()),
        ("sounds", "SoundId", bank.iter().flat_map(SoundBank::effects).map(|it| it.name).collect()),
        ("music", "MusicId", bank.iter().flat_map(SoundBank::tunes).map(|it| it.name).collect()),
        ("nodes", "NodeId", script.clone().flat_map(|it| it.nodes()).map(|it| it.name).collect()),
        ("script_variables", "VariableId", variables.collect()),
        ("items", "ItemId", script.clone().flat_map(|it| it.items()).map(|it| it.id).collect()),
        (
            "languages",
            "LanguageId",
            script.flat_map(|it| it.languages()).map(|it| it.code).collect(),
        ),
    ];
    for (module, kind, names) in modules {
        code += &format!("\n/// Every `{kind}` in the content.\n");
        code += &format!("#[allow(dead_code, missing_docs)]\npub mod {module} {{\n");
        let names = names.iter().filter(|name| name.hash != 0).map(|name| pack.text(name.text));
        for (constant, name) in constants(names.collect()) {
            let kind = format!("::isolume_core::{kind}");
            code += &format!("    pub const {constant}: {kind} = {kind}::named({name:?});\n");
        }
        code += "}\n";
    }
    code
}

/// A different identifier for each name. A new name never takes over an old one's constant.
fn constants(names: BTreeSet<&str>) -> Vec<(String, &str)> {
    let mut groups: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for name in names {
        groups.entry(identifier(name)).or_default().push(name);
    }
    let mut constants = Vec::new();
    for (plain, names) in groups {
        // No plain identifier has two underscores together, so these cannot clash with one.
        let hashed = |name| format!("{plain}__{:08X}", name_hash(name));
        let alone = names.len() == 1;
        constants
            .extend(names.iter().map(|&it| (if alone { plain.clone() } else { hashed(it) }, it)));
    }
    constants
}

fn identifier(name: &str) -> String {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for letter in deunicode::deunicode(name).chars() {
        if letter.is_ascii_uppercase() && previous.is_ascii_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_ascii_alphanumeric() { letter.to_ascii_uppercase() } else { ' ' });
        previous = letter;
    }
    let words = spaced.split_whitespace().collect::<Vec<_>>().join("_");
    match words.chars().next() {
        None => "UNNAMED".into(),
        Some('0'..='9') => format!("_{words}"),
        Some(_) => words,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_gives_an_identifier() {
        let names = ["Crate 1", "frontDoor", "Tür", "2nd", "a\"; b", "self", "***", "_"];
        let wanted = ["CRATE_1", "FRONT_DOOR", "TUR", "_2ND", "A_B", "SELF", "UNNAMED", "UNNAMED"];
        assert_eq!(names.map(identifier), wanted);
    }

    #[test]
    fn names_that_would_clash_all_get_their_hash() {
        let found = constants(["a b", "a_b", "c"].into());
        let hashed = |name| (format!("A_B__{:08X}", name_hash(name)), name);
        assert_eq!(found, [hashed("a b"), hashed("a_b"), ("C".into(), "c")]);
    }
}
