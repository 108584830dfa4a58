//! The Python boundary, and nothing else. A matrix crosses it as the bytes of its doubles, a column at a time.

mod json;

use engine::data::Points;
use engine::error::{Cause, Error};
use engine::scene::Scene;
use engine::{fit, outside, task};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};

/// A refusal of ours, or whatever the caller's code raised.
struct Raised(PyErr);

type Result<T> = std::result::Result<T, Raised>;

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        Raised(PyValueError::new_err(error.to_string()))
    }
}

impl From<serde_json::Error> for Raised {
    fn from(error: serde_json::Error) -> Self {
        Raised(PyValueError::new_err(error.to_string()))
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Raised(error)
    }
}

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> Self {
        raised.0
    }
}

fn packed<'py>(py: Python<'py>, columns: &[Vec<f64>]) -> Bound<'py, PyByteArray> {
    let bytes: Vec<_> = columns.concat().into_iter().map(f64::to_ne_bytes).collect();
    PyByteArray::new(py, bytes.as_flattened())
}

fn unpacked(bytes: &[u8]) -> Vec<f64> {
    bytes.as_chunks().0.iter().copied().map(f64::from_ne_bytes).collect()
}

/// A scene that has been read and checked.
#[pyclass(name = "Scene", unsendable)]
struct CheckedScene(Scene);

#[pymethods]
impl CheckedScene {
    #[new]
    fn new(scene: &Bound<PyAny>) -> Result<Self> {
        Ok(CheckedScene(Scene::read(&json::read(scene, 0)?)?))
    }

    #[getter]
    fn features(&self) -> usize {
        self.0.features()
    }

    #[getter]
    fn classes(&self) -> usize {
        self.0.classes()
    }

    #[getter]
    fn is_infinite(&self) -> bool {
        self.0.is_infinite()
    }

    /// As JSON, with every default filled in.
    fn full(&self) -> Result<String> {
        Ok(serde_json::to_string(&self.0.full())?)
    }

    /// The points, and a byte for each one's class.
    fn sample<'py>(&self, py: Python<'py>) -> (Bound<'py, PyByteArray>, Bound<'py, PyBytes>) {
        let data = self.0.data();
        (packed(py, &data.x.columns), PyBytes::new(py, &data.y))
    }

    fn posterior<'py>(&self, py: Python<'py>, columns: Vec<Bound<PyBytes>>) -> Result<Bound<'py, PyByteArray>> {
        let world = self.0.world().ok_or_else(|| Cause::NoTruth.of("posterior"))?;
        if columns.len() != world.features() {
            return Err(Cause::WrongFeatures { expected: world.features() }.of("X").into());
        }
        let at = Points::checked("X", columns.iter().map(|column| unpacked(column.as_bytes())).collect())?;
        Ok(packed(py, &task::finish(fit::predict(&world, &at))))
    }

    /// As JSON. `predict` takes a matrix of points, and gives one of outputs.
    fn score(&self, predict: &Bound<PyAny>) -> Result<String> {
        let ask = |at: &Points| -> Result<_> {
            let outputs = predict.call1((packed(predict.py(), &at.columns),))?;
            Ok(unpacked(outputs.extract::<&[u8]>().map_err(PyErr::from)?))
        };
        Ok(serde_json::to_string(&outside::score(&self.0, ask)?)?)
    }
}

#[pymodule]
fn _engine(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<CheckedScene>()
}
