//! All that most games name, for `use isolume_core::prelude::*;`.

pub use crate::{Actor, ActorId, Camera, CameraId, HoleId, Light, LightId, Shadows, World};
pub use crate::{Address, Aspect, EntityEvent, EntityMut, EntityRef, Message, Task};
pub use crate::{Adventure, Choice, DialogueBox, Inventory, Menu, MenuEntry, Theme};
pub use crate::{Align, Canvas, Font, FontId, Sprite, Text};
pub use crate::{Angle, Bounds, Fx, Point, Rect, Rgb, Size, Vec3};
pub use crate::{AnimationId, Data, DefinitionId, ElementId, MaterialId, SceneId};
pub use crate::{Area, Cursor, SceneKind, Speech};
pub use crate::{AspectId, DamageId, MessageId, SideId, VariableId};
pub use crate::{BodyEvent, Bullet, Motion, Physics};
pub use crate::{Button, Capacities, Error, Game, Input, Pool, TICKS_PER_SECOND};
pub use crate::{CameraBounds, Particles, Random};
pub use crate::{Command, CommandStatus, ItemId, LanguageId, NodeId, ScriptHost, Value};
pub use crate::{Fields, Leaving, SaveError, Saved, SlotContents};
pub use crate::{MusicId, Sound, SoundId};
pub use crate::{PathFinder, PathNode, Route, RouteProgress, Trip};
