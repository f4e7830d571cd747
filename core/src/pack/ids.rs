//! Typed names for what a pack holds. The compiler generates a constant for each.

use super::format::name_hash;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub(crate) u32);

        impl $name {
            /// The id of whatever has exactly this name. Prefer the generated constants, which
            /// turn a misspelling into a compile error.
            pub const fn named(name: &str) -> Self {
                Self(name_hash(name))
            }
        }
    )*};
}

ids! {
    /// Names a scene.
    SceneId;
    /// Names an `<objectDefinition>`.
    DefinitionId;
    /// Names an animation, in every definition that has one so called.
    AnimationId;
    /// Names a `<font>`.
    FontId;
    /// Names a material.
    MaterialId;
    /// The `id` of an element of a scene, or the `name` of an event region.
    ElementId;
    /// Names a variable of an entity, or of a script without its `$`.
    VariableId;
    /// The `title` of a node of a script.
    NodeId;
    /// The `id` of an `<item>`.
    ItemId;
    /// Names a language by its code, such as `ru`.
    LanguageId;
    /// Names one of a game's aspects.
    AspectId;
    /// Names a side.
    SideId;
    /// Names a type of damage.
    DamageId;
    /// Names a message.
    MessageId;
    /// Names a `<sound>`.
    SoundId;
    /// Names a `<music>`.
    MusicId;
}

impl AnimationId {
    /// The animations that the engine plays by itself.
    pub(crate) const IDLE: Self = Self::named("idle");
    pub(crate) const WALK: Self = Self::named("walk");
    pub(crate) const TALK: Self = Self::named("talk");
}
