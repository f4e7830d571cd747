//! Gathers a pack's sections, then lays them out.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, RandomState};

use isolume_core::format::{
    BYTES_TAG, Header, MAGIC, NONE, Name, Node, Record, Section, Span, TEXT_TAG, VERSION, checksum,
    name_hash,
};

use crate::model::Custom;
use crate::xml;

/// A pack being written. Equal text and equal bytes are stored once.
#[derive(Default)]
pub(crate) struct Builder {
    sections: BTreeMap<[u8; 4], Vec<u8>>,
    texts: HashMap<String, Span>,
    blobs: HashMap<u64, Span>,
    hasher: RandomState,
    /// How many bytes have been attributed to assets so far.
    recorded: usize,
    /// The size in bytes of each asset, by its kind and name.
    pub sizes: BTreeMap<(&'static str, String), usize>,
}

impl Builder {
    /// Appends records to their section.
    pub fn extend<R: Record>(&mut self, records: &[R]) -> Span {
        let start = self.count::<R>();
        self.sections.entry(R::TAG).or_default().extend(bytemuck::cast_slice::<R, u8>(records));
        Span { start, len: records.len() as u32 }
    }

    /// Appends one record, and gives its index.
    pub fn push<R: Record>(&mut self, record: R) -> u32 {
        self.extend(&[record]).start
    }

    /// Records that have been appended already.
    pub fn records<R: Record>(&self, span: Span) -> Vec<R> {
        let section = self.sections.get(&R::TAG).map_or(&[][..], Vec::as_slice);
        let records = section.chunks_exact(size_of::<R>()).skip(span.start as usize);
        records.take(span.len as usize).map(bytemuck::pod_read_unaligned).collect()
    }

    /// How many records of a kind there are so far.
    fn count<R: Record>(&self) -> u32 {
        (self.sections.get(&R::TAG).map_or(0, Vec::len) / size_of::<R>()) as u32
    }

    /// Stores `data` in the `bytes` section, on a multiple of 4.
    pub fn bytes(&mut self, data: &[u8]) -> Span {
        let section = self.sections.entry(BYTES_TAG).or_default();
        let hash = self.hasher.hash_one(data);
        if let Some(span) = self.blobs.get(&hash).filter(|span| span.of(section) == data) {
            return *span;
        }
        let span = Span { start: section.len() as u32, len: data.len() as u32 };
        section.extend(data);
        section.resize(section.len().next_multiple_of(4), 0);
        self.blobs.insert(hash, span);
        span
    }

    /// Adds everything stored since the last call to one asset's size.
    pub fn record_size(&mut self, kind: &'static str, name: &str) {
        let total = self.sections.values().map(Vec::len).sum();
        let bytes = total - std::mem::replace(&mut self.recorded, total);
        *self.sizes.entry((kind, name.to_owned())).or_default() += bytes;
    }

    pub fn text(&mut self, text: &str) -> Span {
        if text.is_empty() {
            return Span::default();
        }
        *self.texts.entry(text.to_owned()).or_insert_with(|| {
            let section = self.sections.entry(TEXT_TAG).or_default();
            section.extend(text.as_bytes());
            Span { start: (section.len() - text.len()) as u32, len: text.len() as u32 }
        })
    }

    /// The characters of all the text so far.
    pub fn characters(&self) -> impl Iterator<Item = char> {
        self.texts.keys().flat_map(|text| text.chars())
    }

    pub fn name(&mut self, name: &str) -> Name {
        Name { hash: name_hash(name), text: self.text(name) }
    }

    /// An element's id, or "no name".
    pub fn id(&mut self, id: &Option<String>) -> Name {
        id.as_deref().map(|id| self.name(id)).unwrap_or_default()
    }

    /// The index of a node that holds an element's custom data, or `NONE` if it has none.
    pub fn node(&mut self, custom: &Custom) -> u32 {
        let Custom { element, attributes, children, text } = custom;
        if attributes.is_empty() && children.is_empty() && text.is_empty() {
            return NONE;
        }
        let attributes = attributes.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let node = self.element(element, text, attributes.collect(), children);
        self.push(node)
    }

    fn element(
        &mut self,
        name: &str,
        text: &str,
        attributes: Vec<(&str, &str)>,
        children: &[std::rc::Rc<xml::Node>],
    ) -> Node {
        let attributes =
            attributes.iter().map(|(name, value)| self.element(name, value, vec![], &[]));
        let attributes: Vec<_> = attributes.collect();
        let children = children.iter().map(|child| {
            let attributes: Vec<_> =
                child.attributes.iter().map(|it| (&*it.name, &*it.value)).collect();
            self.element(&child.name, &child.text, attributes, &child.children)
        });
        let children: Vec<_> = children.collect();
        let (attributes, children) = (self.extend(&attributes), self.extend(&children));
        Node { name: self.name(name), value: self.text(text), attributes, children }
    }

    /// The whole pack, as words so that it is aligned in memory.
    pub fn finish(mut self) -> Vec<u32> {
        self.sections.retain(|_, content| !content.is_empty());
        let mut end = size_of::<Header>() + self.sections.len() * size_of::<Section>();
        let mut directory = Vec::new();
        for (&tag, content) in &self.sections {
            directory.push(Section { tag, offset: end as u32, length: content.len() as u32 });
            end += content.len().next_multiple_of(4);
        }
        let mut words = vec![0; end / 4];
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut words);
        let mut place = |at: usize, part: &[u8]| bytes[at..][..part.len()].copy_from_slice(part);
        place(size_of::<Header>(), bytemuck::cast_slice(&directory));
        for (section, content) in directory.iter().zip(self.sections.values()) {
            place(section.offset as usize, content);
        }
        let (header, body) = bytes.split_at_mut(size_of::<Header>());
        *bytemuck::from_bytes_mut(header) = Header {
            magic: MAGIC,
            version: VERSION,
            checksum: checksum(body),
            length: end as u32,
            sections: directory.len() as u32,
        };
        words
    }
}
