//! Python's values as [`Json`]. NaN comes through, so that the engine can name the field that holds it.

use crate::Result;
use engine::error::Cause;
use engine::json::Json;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyList, PyMapping, PySequence, PyString};

/// No scene is so deep, and it ends any cycle.
const MAX_DEPTH: usize = 16;

pub fn read(value: &Bound<PyAny>, depth: usize) -> Result<Json> {
    if depth > MAX_DEPTH {
        return Err(Cause::TooDeep { levels: MAX_DEPTH }.of("The scene").into());
    }
    if value.is_none() {
        return Ok(Json::Null);
    }
    if let Ok(flag) = value.cast::<PyBool>() {
        return Ok(Json::Flag(flag.is_true()));
    }
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(Json::Text(text.to_string_lossy().into()));
    }
    // Most values are these, and a search for an attribute that they lack is slow.
    if value.is_exact_instance_of::<PyFloat>() || value.is_exact_instance_of::<PyInt>() {
        return Ok(Json::Number(value.extract()?));
    }
    if let Ok(items) = value.cast::<PyList>() {
        return read_list(items, depth);
    }
    // NumPy's arrays and scalars, and pandas's series.
    if value.hasattr("tolist")? {
        return read(&value.call_method0("tolist")?, depth + 1);
    }
    if let Ok(number) = value.extract() {
        return Ok(Json::Number(number));
    }
    if let Ok(fields) = value.cast::<PyMapping>() {
        let field = |item: Bound<PyAny>| Ok((item.get_item(0)?.to_string(), read(&item.get_item(1)?, depth + 1)?));
        return fields.items()?.iter().map(field).collect::<Result<_>>().map(Json::Object);
    }
    if let Ok(items) = value.cast::<PySequence>() {
        return read_list(items, depth);
    }
    let kind = value.get_type().name()?;
    Err(PyTypeError::new_err(format!("A scene holds only numbers, text, lists and dicts, not a {kind}.")).into())
}

fn read_list(items: &Bound<PyAny>, depth: usize) -> Result<Json> {
    items.try_iter()?.map(|item| read(&item?, depth + 1)).collect::<Result<_>>().map(Json::List)
}
