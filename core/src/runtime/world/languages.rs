//! The language that lines and phrases are shown in.

use super::World;
use crate::error::Error;
use crate::pack::LanguageId;

/// # Languages
impl<'a> World<'a> {
    /// The pack's languages, each with its name to show. The scripts' own is first.
    pub fn languages(&self) -> impl Iterator<Item = (LanguageId, &'a str)> + use<'a> {
        let all = self.dialogue().map_or(&[][..], |it| it.script.languages());
        let text = self.state.pack.tables.text;
        all.iter().map(|it| (LanguageId(it.code.hash), it.name.of_text(text).unwrap_or_default()))
    }

    /// The current language, unless the pack has no words to translate.
    pub fn language(&self) -> Option<LanguageId> {
        Some(self.languages().nth(self.dialogue()?.language)?.0)
    }

    /// Changes the language, even of the line that is showing.
    pub fn set_language(&mut self, language: LanguageId) -> Result<(), Error> {
        let changed = self.dialogue_mut().and_then(|it| it.set_language(language.0));
        changed.ok_or(Error::Unknown("language"))
    }

    /// A `<phrase>`, or the `name` of an item or an area, in the current language. Any other text
    /// is given back as it is.
    pub fn translate<'t>(&self, text: &'t str) -> &'t str
    where
        'a: 't,
    {
        self.dialogue().and_then(|it| it.translate(text)).unwrap_or(text)
    }
}
