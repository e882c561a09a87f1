//! The crate's only unsafe code: the functions that the prelude calls through LuaJIT's FFI.
//!
//! No FFI function calls back into Lua or unwinds into it. Carts never hold one of these pointers.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::ffi::{c_int, c_void};
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use mlua::{LightUserData, Lua, Table, ffi};

use super::api::{self, Args, Reply, Value};
use super::state::State;
use crate::fix::Fix;

/// What native calls act on.
pub struct Bridge {
    pub state: RefCell<State>,
    /// The prelude reads each call's results from here.
    reply: [Cell<Value>; 4],
}

impl Bridge {
    pub fn new(state: State) -> Rc<Bridge> {
        Rc::new(Bridge {
            state: RefCell::new(state),
            reply: Reply::NOTHING.0.map(Cell::new),
        })
    }

    /// Calls one of the API's natives, and returns its cost in cycles.
    #[inline(always)]
    fn call<const INDEX: usize>(&self, count: c_int, values: &[Value], text: &[u8]) -> f64 {
        let Some(function) = (const { api::native(INDEX) }) else {
            return 0.0;
        };
        let Some(native) = function.native else {
            return 0.0;
        };
        let args = Args {
            values: &values[..values.len().min(count as usize)],
            text,
        };
        let call = || {
            let machine = &mut self.state.borrow_mut().machine;
            let reply = native(machine, &args);
            self.reply[0].set(reply.0[0]);
            if reply.0[1] != Value::ABSENT {
                self.reply
                    .iter()
                    .zip(reply.0)
                    .for_each(|(slot, value)| slot.set(value));
            }
            std::mem::take(&mut machine.cycles).into()
        };
        catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|_| {
            self.state.borrow_mut().faulted = true;
            0.0
        })
    }
}

/// How the prelude calls a native: `address(bridge, count, [text, length,] arity doubles)`.
#[derive(Clone, Copy)]
pub struct Entry {
    pub address: *const c_void,
    pub arity: usize,
}

/// Each native has an entry of its own, into which the compiler can fold it.
const fn entry<const INDEX: usize>() -> Option<Entry> {
    let Some(function) = api::native(INDEX) else {
        return None;
    };
    let (address, arity) = match function.arity() {
        _ if function.takes_text() => (call_with_text::<INDEX> as _, 4),
        ..=1 => (call1::<INDEX> as _, 1),
        2..=3 => (call3::<INDEX> as _, 3),
        4..=5 => (call5::<INDEX> as _, 5),
        6..=7 => (call7::<INDEX> as _, 7),
        _ => (call10::<INDEX> as _, 10),
    };
    Some(Entry { address, arity })
}

macro_rules! entries {
    ($($row:literal)*) => {
        [$(entries!(@row $row: 0 1 2 3 4 5 6 7)),*]
    };
    (@row $row:literal: $($column:literal)*) => {
        [$(entry::<{ 8 * $row + $column }>()),*]
    };
}

/// In the order of the API table.
pub const ENTRIES: &[Option<Entry>] = entries!(0 1 2 3 4 5 6).as_flattened();
const _: () = assert!(api::native(ENTRIES.len()).is_none(), "add a row of entries");

/// A Lua state with every library, which keeps the bridge alive, and the prelude's `pointers`.
pub fn connect(bridge: &Rc<Bridge>) -> mlua::Result<(Lua, Table)> {
    // SAFETY: only the prelude sees the unsafe libraries; a cart's environment is built from nothing.
    let lua = unsafe { Lua::unsafe_new() };
    lua.set_app_data(Rc::clone(bridge));
    let addresses: [(&str, *const c_void); 14] = [
        ("bridge", Rc::as_ptr(bridge).cast()),
        ("reply", bridge.reply.as_ptr().cast()),
        ("pick", pick as _),
        ("print_pause", print_pause as _),
        ("parse", parse as _),
        ("format", format as _),
        ("add", add as _),
        ("mul", mul as _),
        ("div", div as _),
        ("pow", pow as _),
        ("atan2", atan2 as _),
        ("sin", sin as _),
        ("cos", cos as _),
        ("sqrt", sqrt as _),
    ];
    let pointers = lua.create_table_from(
        addresses.map(|(name, address)| (name, LightUserData(address.cast_mut()))),
    )?;
    // SAFETY: both keep to the rules of Lua's C API.
    pointers.set("unpack_many", unsafe {
        lua.create_c_function(unpack_many)
    }?)?;
    pointers.set("instantiate", unsafe {
        lua.create_c_function(instantiate)
    }?)?;
    Ok((lua, pointers))
}

macro_rules! call {
    ($name:ident: $($value:ident)*) => {
        extern "C" fn $name<const INDEX: usize>(bridge: &Bridge, count: c_int, $($value: f64),*) -> f64 {
            bridge.call::<INDEX>(count, &[$(Value($value)),*], b"")
        }
    };
}
call!(call1: a);
call!(call3: a b c);
call!(call5: a b c d e);
call!(call7: a b c d e f g);
call!(call10: a b c d e f g h i j);

/// # Safety
/// `text` and `length` are those of a Lua string.
unsafe extern "C" fn call_with_text<const INDEX: usize>(
    bridge: &Bridge,
    count: c_int,
    text: *const u8,
    length: usize,
    a: f64,
    b: f64,
    c: f64,
    d: f64,
) -> f64 {
    bridge.call::<INDEX>(count, &[a, b, c, d].map(Value), unsafe {
        std::slice::from_raw_parts(text, length)
    })
}

extern "C" fn pick(bridge: &Bridge, count: c_int) -> c_int {
    bridge.state.borrow_mut().machine.rnd_index(count as u32) as c_int
}

extern "C" fn print_pause(bridge: &Bridge) -> c_int {
    bridge.state.borrow().machine.print_pause as c_int
}

/// # Safety
/// `text` and `length` are those of a Lua string.
unsafe extern "C" fn parse(text: *const u8, length: usize) -> f64 {
    Fix::parse(unsafe { std::slice::from_raw_parts(text, length) })
        .map_or(Value::ABSENT.0, Fix::to_f64)
}

/// Returns the length of the text, which is at most 11.
extern "C" fn format(number: f64, out: &mut [u8; 16]) -> c_int {
    let mut free = &mut out[..];
    write!(free, "{}", Value(number).fix()).map_or(0, |()| 16 - free.len() as c_int)
}

macro_rules! exact {
    ($($name:ident($($value:ident),*) = $result:expr;)*) => {$(
        extern "C" fn $name($($value: f64),*) -> f64 {
            $(let $value = Value($value).fix();)*
            $result.to_f64()
        }
    )*};
}
exact! {
    add(a, b) = a + b;
    mul(a, b) = a * b;
    div(a, b) = a / b;
    pow(a, b) = a.pow(b);
    atan2(x, y) = Fix::atan2(x, y);
    sin(angle) = angle.sin();
    cos(angle) = angle.cos();
    sqrt(square) = square.sqrt();
}

/// `unpack(list, first, last)` past the 8000 values that `lua_checkstack` allows.
///
/// # Safety
/// The first argument is a table. LuaJIT grows the stack on each push, or raises an error.
unsafe extern "C-unwind" fn unpack_many(lua: *mut ffi::lua_State) -> c_int {
    unsafe {
        let (first, last) = (
            ffi::lua_tonumber(lua, 2) as c_int,
            ffi::lua_tonumber(lua, 3) as c_int,
        );
        for index in first..=last {
            ffi::lua_rawgeti(lua, 1, index.into());
        }
        last - first + 1
    }
}

/// Calls its first argument with the rest. The JIT gives up a trace that makes a closure, but
/// steps around a C function that has one made.
///
/// # Safety
/// There is at least one argument.
unsafe extern "C-unwind" fn instantiate(lua: *mut ffi::lua_State) -> c_int {
    unsafe { ffi::lua_call(lua, ffi::lua_gettop(lua) - 1, 1) };
    1
}
