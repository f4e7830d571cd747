//! Prints each public item of the crates whose rustdoc JSON files are given as arguments.

fn main() -> Result<(), public_api::Error> {
    for path in std::env::args_os().skip(1) {
        let builder = public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true);
        print!("{}", builder.build()?);
    }
    Ok(())
}
