//! The methods. Each is one file or folder, and one line here.

use crate::data::Extent;
use crate::error::Result;
use crate::fit::{Method, Settings};
use crate::input::Field;

/// What the tree, the forest and boosting share.
mod cart;
/// What the Gaussian mixtures and the implicit pairs share.
mod em;
/// It is not among the methods on offer, as it needs someone's code.
mod external;

pub use external::METHOD as EXTERNAL;

macro_rules! methods {
    ($($module:ident,)*) => {
        $(mod $module;)*
        /// In the order of "Add a fit".
        pub static METHODS: &[&Method] = &[$(&$module::METHOD),*];
    };
}

methods! {
    histogram,
    polynomial,
    kernels,
    logistic,
    network,
    svm,
    parzen,
    mixture,
    implicit_pair,
    neighbors,
    tree,
    forest,
    boosting,
}

/// The method that a field names.
pub fn named(field: Field) -> Result<&'static Method> {
    let mut names: Vec<_> = METHODS.iter().map(|method| method.name).collect();
    names.push(EXTERNAL.name);
    Ok(METHODS.get(field.one_of(&names)?).unwrap_or(&&EXTERNAL))
}

/// Reads one entry of a scene's `fits`.
pub fn read(fit: Field, features: usize, extent: impl FnOnce() -> Extent) -> Result<Settings> {
    Settings::read(named(fit.get("method"))?, fit, features, extent)
}
