//! One run of one cart: a Lua state with the prelude and the cart's code in it.

use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{BString, FromLua, Function, Lua, ObjectLike, Table};

use super::api::{self, Value};
use super::bridge::{self, Bridge};
use super::error::{Call, CartError};
use super::{MenuItem, services};
use crate::lang::{self, Program};
use crate::p8scii;

/// PICO-8 allows 2 MB; LuaJIT's objects are larger, and compiled code counts too.
const MAX_LUA_BYTES: usize = 64 << 20;

macro_rules! prelude {
    ($($file:literal),*) => {
        concat!(include_str!("prelude/base.lua"), include_str!("prelude/templates.lua"), $("do\n", include_str!(concat!("prelude/", $file, ".lua")), "end\n",)* "return driver")
    };
}

/// Each file may use those before it.
const PRELUDE: &str = prelude!(
    "jit",
    "collector",
    "strings",
    "natives",
    "operators",
    "numbers",
    "tables",
    "order",
    "iteration",
    "recursion",
    "scheduler",
    "system",
    "inspect",
    "globals"
);

/// Why the cart handed back control.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Frame,
    Busy,
    Ended,
    Failed,
    /// A call between steps is complete.
    Returned,
}

impl FromLua for Reason {
    fn from_lua(value: mlua::Value, _: &Lua) -> mlua::Result<Reason> {
        Ok(
            match value.as_string().map(|name| name.as_bytes()).as_deref() {
                Some(b"frame") => Reason::Frame,
                Some(b"busy") => Reason::Busy,
                Some(b"ended") => Reason::Ended,
                Some(b"returned") => Reason::Returned,
                _ => Reason::Failed,
            },
        )
    }
}

/// How a step of the cart went.
pub struct Handover {
    pub reason: Reason,
    pub fps: u32,
    pub cpu: f64,
    /// Whether the display keeps its last picture until the frame is complete.
    pub holds_picture: bool,
}

pub struct Runtime {
    lua: Lua,
    driver: Table,
    step: Function,
    bridge: Rc<Bridge>,
    program: Rc<Program>,
}

impl Runtime {
    /// Compiles the bridge's running cart.
    pub fn new(bridge: &Rc<Bridge>, interpret: bool) -> Result<Runtime, CartError> {
        let state = bridge.state.borrow();
        let source = &state.running.cart.code;
        let program = Rc::new(
            lang::compile(source.runnable())
                .map_err(|error| CartError::at(error.message, source, error.span.line))?,
        );
        let (lua, pointers) = bridge::connect(bridge)?;
        describe_api(&lua, &pointers)?;
        let host = services::host(&lua, bridge, &program)?;
        let driver: Table = lua
            .load(PRELUDE)
            .set_name("=prelude")
            .call((host, pointers, interpret))?;
        // What is left to go wrong is one of LuaJIT's limits, such as the registers of a function.
        if let (Some(message), line) = driver.call_function::<(Option<BString>, Option<usize>)>(
            "start",
            lua.create_string(&program.lua)?,
        )? {
            let message = format!(
                "this code is too complex: {}",
                p8scii::to_printable(&program.translate(&message, 0))
            );
            return Err(CartError::at(
                message,
                source,
                program.source_line(line.unwrap_or(1)),
            ));
        }
        lua.set_memory_limit(MAX_LUA_BYTES)?;
        Ok(Runtime {
            step: driver.get("step")?,
            lua,
            driver,
            bridge: Rc::clone(bridge),
            program,
        })
    }

    pub fn step(&self, every_refresh: bool) -> Result<Handover, CartError> {
        let (reason, fps, cpu, holds_picture) = self.step.call(every_refresh)?;
        Ok(Handover {
            reason: self.checked(reason)?,
            fps,
            cpu,
            holds_picture,
        })
    }

    /// Turns a failure into its error.
    fn checked(&self, reason: Reason) -> Result<Reason, CartError> {
        if std::mem::take(&mut self.bridge.state.borrow_mut().faulted) {
            return Err(CartError::new(
                "a fault in Gravel: a built-in function panicked",
            ));
        }
        if reason != Reason::Failed {
            return Ok(reason);
        }
        // The report needs some room, even if the error is that there is none.
        self.lua.set_memory_limit(2 * MAX_LUA_BYTES)?;
        let (message, calls): (BString, Vec<Call>) = self.driver.call_function("failure", ())?;
        self.lua.set_memory_limit(MAX_LUA_BYTES)?;
        Err(CartError::runtime(
            &message,
            &calls,
            &self.bridge.state.borrow().running.cart.code,
            &self.program,
        ))
    }

    pub fn menu_items(&self) -> Vec<MenuItem> {
        let labels: BTreeMap<usize, BString> = self
            .driver
            .call_function("menu_labels", ())
            .unwrap_or_default();
        labels
            .into_iter()
            .map(|(index, label)| MenuItem {
                index,
                label: label.into(),
            })
            .collect()
    }

    /// Also returns whether the menu stays open.
    pub fn choose_menu_item(&self, index: usize, buttons: u8) -> Result<(Reason, bool), CartError> {
        let (reason, stay) = self.driver.call_function("choose", (index, buttons))?;
        Ok((self.checked(reason)?, stay))
    }

    pub fn eval(&self, code: &str) -> Result<(Reason, String), CartError> {
        let compile = |code: &str| lang::compile(&p8scii::from_unicode(code));
        let program = compile(&format!("return {code}"))
            .or_else(|_| compile(code))
            .map_err(|error| CartError::new(error.message))?;
        let (reason, text): (_, Option<BString>) = self
            .driver
            .call_function("eval", self.lua.create_string(&program.lua)?)?;
        let reason = self.checked(reason).map_err(|error| match error.place {
            Some(_) => error,
            None => CartError::new(String::from_utf8_lossy(
                &program.translate(error.message.as_bytes(), 2),
            )),
        })?;
        Ok((reason, p8scii::to_printable(&text.unwrap_or_default())))
    }

    pub fn kilobytes(&self) -> f64 {
        self.driver.call_function("meter", ()).unwrap_or_default()
    }
}

/// Tells the prelude what the API table holds.
fn describe_api(lua: &Lua, pointers: &Table) -> mlua::Result<()> {
    let natives = lua.create_table()?;
    for (function, entry) in (0..)
        .map_while(api::native)
        .zip(bridge::ENTRIES.iter().flatten())
    {
        let native = lua.create_table()?;
        native.set("name", function.name)?;

        native.set("address", mlua::LightUserData(entry.address.cast_mut()))?;
        native.set("arity", entry.arity)?;
        native.set("results", function.results.split_whitespace().count())?;
        native.set("has_text", function.takes_text())?;
        natives.push(native)?;
    }
    pointers.set("natives", natives)?;
    pointers.set(
        "names",
        lua.create_sequence_from(api::functions().map(|function| function.name))?,
    )?;
    pointers.set(
        "marks",
        [
            Value::ABSENT,
            Value::NIL,
            Value::FALSE,
            Value::TRUE,
            Value::OTHER,
        ]
        .map(|mark| mark.0),
    )
}
