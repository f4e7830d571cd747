//! `<sound>` and `<music>`, and the attributes and elements that name them.

use std::path::{Path, PathBuf};

use isolume_core::format::{FrameSound, Hum, MAX_TRACKS, SILENCE, SceneMusic, name_hash};

use super::display::frame_list;
use super::head::Head;
use super::{Files, LENGTH};
use crate::art::{ArtError, report_art};
use crate::audio::{self, Part, Score, Sequence, Source, Wave, one_voice};
use crate::diagnostic::{Location, Report};
use crate::model::{Audio, Custom, Definition, Library, Scene, Sound, Tune};
use crate::xml::{Fields, Node, Text};
use crate::{limits, suggest};

const WAVES: [(&str, Wave); 6] = [
    ("square", Wave::Square),
    ("pulse", Wave::Pulse),
    ("triangle", Wave::Triangle),
    ("saw", Wave::Saw),
    ("sine", Wave::Sine),
    ("noise", Wave::Noise),
];
/// The amplitude of a track of notes. Four fit in a tune without clipping, and an effect stands out.
const TUNE_AMPLITUDE: f64 = 0.12;
const EFFECT_AMPLITUDE: f64 = 0.25;
const USUAL_PRIORITY: u32 = 100;
/// In place of a name, this asks for silence.
const OFF: &str = "off";

/// Reads the effects and tunes that a scene's head declares, unless an earlier scene's has.
pub(super) fn declare(head: &Head, audio: &mut Audio, files: &mut Files, report: &Report) {
    for (kind, names) in [("sound", &head.sounds), ("music", &head.music)] {
        for (name, node) in names.names().filter_map(|name| names.get(name)) {
            let fields = Fields::new(node, report);
            let src = fields.text("src");
            let path = src.and_then(|src| find_file(head, src, kind == "music", report));
            files.inputs.extend(path.clone());
            let identity = path.as_deref().map(|it| it.canonicalize().ok());
            let description = format!("{identity:?} {}", describe(node));
            if let Some(earlier) = audio.declared.get(&(kind, name.to_owned())) {
                if *earlier != description {
                    let cause = format!("another scene has a different <{kind}> called `{name}`");
                    report.error(
                        node.at,
                        cause,
                        "rename one, or declare it once in a file that both include",
                    );
                }
                continue;
            }
            audio.declared.insert((kind, name.to_owned()), description);
            if audio.declared.len() > limits::SOUNDS {
                let cause = format!("the pack has more than {} sounds and tunes", limits::SOUNDS);
                return report.error(node.at, cause, "use fewer, or several packs");
            } else if name.eq_ignore_ascii_case(OFF) {
                fields.error("`off` means silence, so it cannot be a name", "choose another");
            } else if src.is_some() && !(node.text.is_empty() && node.children.is_empty()) {
                fields.error(
                    format!("<{kind}> has both a `src` and notes"),
                    "remove one or the other",
                );
            }
            let reader = Reader { fields, name, is_missing: src.is_some() && path.is_none(), path };
            let read = match kind {
                "sound" => reader.sound().map(|it| audio.sounds.push(it)),
                _ => reader.tune().map(|it| audio.tunes.push(it)),
            };
            match read {
                Ok(()) => reader.fields.warn_of_others(),
                Err(error) => report_art(report, src.map_or(node.at, |it| it.at), &error),
            }
        }
    }
}

fn find_file(head: &Head, src: Text<'_>, is_tune: bool, report: &Report) -> Option<PathBuf> {
    let found = audio::find(&head.media_paths, src.value, is_tune);
    if found.is_none() {
        let names = audio::names(&head.media_paths);
        let stem = Path::new(src.value).file_stem().unwrap_or_default().to_string_lossy();
        let (known, otherwise) = match names.iter().any(|it| *it == stem) {
            true => (&[][..], format!("write just `{stem}`: a file is named without folder or extension")),
            false => (&names[..], "put a WAV, jsfxr JSON, MOD or XM file in a folder that a <media src=\"...\"/> names".into()),
        };
        head.undefined("sound file", src, known.iter().map(String::as_str), &otherwise, report);
    }
    found
}

/// All that an element says, apart from where its file is and how it is laid out.
fn describe(node: &Node) -> String {
    let attributes = node.attributes.iter().map(|it| (it.name.to_lowercase(), it.value.trim()));
    let mut attributes: Vec<_> = attributes.filter(|it| it.0 != "src").collect();
    attributes.sort();
    let children: Vec<_> = node.children.iter().map(|it| describe(it)).collect();
    format!("{attributes:?}{:?}{children:?}", node.text.split_whitespace().collect::<Vec<_>>())
}

struct Reader<'a> {
    fields: Fields<'a>,
    name: &'a str,
    path: Option<PathBuf>,
    /// Whether its file was not found, so that silence stands in for it.
    is_missing: bool,
}

impl Reader<'_> {
    fn sound(&self) -> Result<Sound, ArtError> {
        let fields = &self.fields;
        let (recording, tones) = match self.source()? {
            Some(Source::Recording(recording)) => {
                let tones = one_voice::of_recording(&recording, false);
                (recording, tones)
            }
            Some(Source::Module(_)) => {
                return Err(ArtError::new(
                    "a module cannot be an effect",
                    "use <music>, or save it as WAV",
                ));
            }
            None => {
                self.notes(EFFECT_AMPLITUDE, false).map(|(score, tones)| (score.record(), tones))?
            }
        };
        Ok(Sound {
            name: self.name.to_owned(),
            recording,
            tones,
            volume: volume(fields),
            priority: fields.whole("priority", 0..=255).unwrap_or(USUAL_PRIORITY) as u8,
            looping: fields.switch("loop").unwrap_or(false),
            range: fields.number("range", 1.0..=*LENGTH.end()),
            at: fields.node.at,
        })
    }

    fn tune(&self) -> Result<Tune, ArtError> {
        let fields = &self.fields;
        let looping = fields.switch("loop").unwrap_or(true);
        let in_file =
            |error: ArtError| error.in_file(self.path.as_deref().unwrap_or(Path::new("")));
        let (score, tones) = match self.source()? {
            Some(Source::Recording(recording)) => {
                let tones = one_voice::of_recording(&recording, looping);
                (recording.into_score(looping), tones)
            }
            Some(Source::Module(module)) => {
                for warning in module.unsupported_effects().into_iter().map(in_file) {
                    fields.report.warning(
                        "tracker effect",
                        fields.at("src"),
                        warning.to_string(),
                        warning.help(),
                    );
                }
                let score = module.play(looping).map_err(in_file)?;
                let tones = one_voice::of_module(&score);
                (score, tones)
            }
            None => self.notes(TUNE_AMPLITUDE, looping)?,
        };
        Ok(Tune {
            name: self.name.to_owned(),
            score,
            tones,
            volume: volume(fields),
            at: fields.node.at,
        })
    }

    fn source(&self) -> Result<Option<Source>, ArtError> {
        match self.is_missing {
            true => Ok(Some(Source::Recording(audio::Recording::new(
                isolume_core::SAMPLE_RATE.into(),
                vec![0.0],
            )))),
            false => self.path.as_deref().map(audio::read).transpose(),
        }
    }

    /// The element's own notes and those of its `<track>`s, and their one-voice form.
    fn notes(&self, amplitude: f64, looping: bool) -> Result<(Score, Sequence), ArtError> {
        let fields = &self.fields;
        let plain = Part {
            notes: Vec::new(),
            repeat: 1,
            wave: Wave::Square,
            volume: amplitude,
            decay: None,
            slide: 0.0,
        };
        let own = part(fields, &plain);
        let mut parts = Vec::new();
        for node in fields.children_up_to("track", MAX_TRACKS - usize::from(!own.notes.is_empty()))
        {
            let track = Fields::new(node, fields.report);
            parts.push(Part { volume: amplitude * volume(&track), ..part(&track, &own) });
            track.warn_of_others();
        }
        parts.insert(0, own);
        parts.retain(|it| !it.notes.is_empty());
        if parts.is_empty() && fields.report.has_errors() {
            // Faulty notes have been reported, and it would be false to add that there are none.
            parts.push(Part { notes: audio::parse_notes(".")?, ..plain });
        }
        let tempo = fields.number("tempo", 10.0..=1000.0).unwrap_or(120.0);
        let steps = fields.whole("steps", 1..=12).unwrap_or(1);
        let (score, periods) = audio::compose(&parts, tempo * f64::from(steps), looping)?;
        let tones = one_voice::of_notes(&score, &periods);
        Ok((score, tones))
    }
}

/// An element's notes. What it does not say of their sound is as in `base`.
fn part(fields: &Fields<'_>, base: &Part) -> Part {
    let notes = audio::parse_notes(&fields.node.text);
    Part {
        notes: notes
            .map_err(|it| report_art(fields.report, fields.node.at, &it))
            .unwrap_or_default(),
        repeat: fields.whole("repeat", 1..=1000).map_or(base.repeat, |it| it as usize),
        wave: fields.keyword("wave", &WAVES).unwrap_or(base.wave),
        volume: base.volume,
        decay: fields.number("decay", 1.0..=60_000.0).map(|millis| millis / 1000.0).or(base.decay),
        slide: fields.number("slide", -2000.0..=2000.0).unwrap_or(base.slide),
    }
}

fn volume(fields: &Fields<'_>) -> f64 {
    fields.percent("volume").unwrap_or(100.0) / 100.0
}

/// Finds each `music`, `hum` and `<frameSound>`. They are read last, as they may name what any scene
/// declares, and they stay in their elements' custom data.
pub(crate) fn link_audio(scenes: &[Scene], library: &mut Library, report: &Report) {
    let Library { audio, definitions, .. } = library;
    let sounds = Known {
        kind: "sound",
        names: audio.sounds.iter().map(|it| it.name.as_str()).collect(),
        report,
    };
    let tunes = Known {
        kind: "music",
        names: audio.tunes.iter().map(|it| it.name.as_str()).collect(),
        report,
    };
    for (scene, index) in scenes.iter().zip(0..) {
        if let Some(tune) = tunes.named_by(&scene.custom, "music", scene.at) {
            let tune = tune.map_or(0, |it| name_hash(tunes.names[it]));
            audio.scene_music.push(SceneMusic { scene: index, tune });
        }
    }
    let placed = scenes.iter().flat_map(|it| &it.actors).map(|it| (&it.custom, it.at)).zip(0..);
    let defined = definitions.iter().map(|it| (&it.custom, it.at)).zip(Hum::DEFINITION..);
    for ((custom, at), owner) in placed.chain(defined) {
        if let Some(effect) = sounds.named_by(custom, "hum", at) {
            audio.hums.push(Hum { owner, effect: effect.unwrap_or(SILENCE.into()) as u32 });
        }
    }
    for (definition, index) in definitions.iter().zip(0..=u16::MAX) {
        for node in definition.custom.children.iter().filter(|it| it.is("frameSound")) {
            let found = frame_sounds(&Fields::new(node, report), definition, index, &sounds);
            audio.frame_sounds.extend(found.into_iter().flatten());
        }
    }
}

/// The names of a pack's effects, or of its tunes.
struct Known<'a> {
    kind: &'static str,
    names: Vec<&'a str>,
    report: &'a Report,
}

impl Known<'_> {
    /// What an attribute names, if it is there. `Some(None)` is silence.
    fn named_by(&self, custom: &Custom, attribute: &str, at: Location) -> Option<Option<usize>> {
        let (_, value) =
            custom.attributes.iter().find(|it| it.0.eq_ignore_ascii_case(attribute))?;
        let value = Some(value.trim()).filter(|it| !it.is_empty())?;
        if self.names.is_empty() {
            // A game with sound of its own making may have such an attribute for itself.
            let cause = format!(
                "`{attribute}` is only data for the game, as no <{}> is declared",
                self.kind
            );
            let remedy =
                format!("to hear it, add <{} name=\"{value}\" src=\"...\"/> to <head>", self.kind);
            if !value.eq_ignore_ascii_case(OFF) {
                self.report.warning("sound", at, cause, remedy);
            }
            None
        } else if value.eq_ignore_ascii_case(OFF) {
            Some(None)
        } else {
            self.find(Text { value, at }).map(Some)
        }
    }

    fn find(&self, Text { value, at }: Text<'_>) -> Option<usize> {
        let exact = self.names.iter().position(|it| *it == value);
        let found =
            exact.or_else(|| self.names.iter().position(|it| it.eq_ignore_ascii_case(value)));
        if found.is_none() {
            let otherwise = format!("declare it with <{}> in <head>", self.kind);
            let remedy = suggest::remedy(value, self.names.iter().copied(), &otherwise);
            self.report.error(at, format!("there is no {} called `{value}`", self.kind), remedy);
        }
        found
    }
}

fn frame_sounds(
    fields: &Fields<'_>,
    definition: &Definition,
    index: u16,
    sounds: &Known<'_>,
) -> Option<Vec<FrameSound>> {
    let (sound, name) = (fields.required("sound"), fields.required("animation"));
    let frames = fields.parsed("frames", frame_list).unwrap_or(vec![0]);
    fields.warn_of_others();
    let (effect, name) = (sounds.find(sound?)? as u32, name.filter(|_| !definition.is_stand_in)?);
    let animations = &definition.directions[0].animations;
    let Some(animation) = animations.iter().find(|it| it.name.eq_ignore_ascii_case(name.value))
    else {
        let names: Vec<_> = animations.iter().map(|it| it.name.as_str()).collect();
        let all = format!("it has: {}", names.join(", "));
        let cause = format!("`{}` has no animation called `{}`", definition.name, name.value);
        fields.report.error(name.at, cause, suggest::remedy(name.value, names, &all));
        return None;
    };
    if let Some(frame) = frames.iter().find(|&&it| it >= animation.frames.len()) {
        let cause = format!(
            "there is no frame {frame}: `{}` has {}",
            animation.name,
            animation.frames.len()
        );
        fields.report.error(
            fields.at("frames"),
            cause,
            "count from 0 at the start of the animation",
        );
    }
    let animation = name_hash(&animation.name);
    Some(
        frames
            .into_iter()
            .map(|frame| FrameSound { animation, definition: index, frame: frame as u16, effect })
            .collect(),
    )
}
