//! What the page in `docs/page` asks of the library. Each call stands alone, so that the worker that
//! makes it can be ended at any time. `docs/page/types.js` has the same types.

#![cfg(target_family = "wasm")]

#[cfg(not(any(target_feature = "simd128", clippy)))]
compile_error!("the module needs the flags in wasm.toml, which RUSTFLAGS would replace");

mod carried;
mod compare;
mod edit;
mod generate;
mod job;
mod note;
mod open;
mod options;
mod picture;
mod steps;
mod sums;
mod survey;
mod write;

use js_sys::Function;
use serde::Serialize;
use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, puzzlekit::Error>;

/// Sends a part of a result ahead of the rest.
struct Ahead(Function);

impl Ahead {
    fn send(&self, part: &impl Serialize) {
        self.0.call1(&JsValue::NULL, &to_js(part)).unwrap_throw();
    }
}

fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_throw()
}

/// Gives an operation's result, or throws its error as a note.
#[wasm_bindgen]
pub fn call(
    operation: &str,
    request: JsValue,
    send_ahead: Function,
) -> std::result::Result<JsValue, JsValue> {
    use serde_wasm_bindgen::from_value;

    fn reply(result: Result<impl Serialize>) -> std::result::Result<JsValue, JsValue> {
        result.map(|value| to_js(&value)).map_err(|error| to_js(&note::Note::trouble(&error)))
    }

    let ahead = &Ahead(send_ahead);
    match operation {
        "formats" => reply(Ok(write::formats())),
        "open" => reply(open::open(&from_value(request)?, ahead)),
        "write" => reply(write::write(&from_value(request)?)),
        "edit" => reply(edit::edit(&from_value(request)?)),
        "survey" => reply(survey::survey(&from_value(request)?)),
        "seek" => reply(steps::seek(&from_value(request)?)),
        "trace" => reply(steps::trace(&from_value(request)?)),
        "explain" => reply(steps::explain(&from_value(request)?, ahead)),
        "compare" => reply(compare::compare(&from_value(request)?)),
        "generate" => reply(generate::generate(&from_value(request)?)),
        "preview" => reply(generate::preview(&from_value(request)?)),
        _ => Err(JsError::new(&format!("no operation is called {operation}")).into()),
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn error(message: &str);
}

/// Without this hook, all that a panic shows is `unreachable`.
#[wasm_bindgen(start)]
fn log_panics() {
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
}
