pub(crate) struct Options {
    pub zoom: Option<f64>,
    pub placeholders: bool,
    pub procedurals: std::collections::BTreeMap<String, ()>,
}
