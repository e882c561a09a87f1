//! What stock Lua has and PICO-8 lacks, and what to write instead.

/// The tables of Lua's standard library.
const LIBRARIES: [&str; 9] = [
    "bit",
    "bit32",
    "coroutine",
    "debug",
    "io",
    "math",
    "os",
    "string",
    "table",
];

const REPLACEMENTS: &[(&str, &str)] = &[
    ("_G", "use _ENV"),
    (
        "collectgarbage",
        "stat(0) collects garbage and gives the memory in use",
    ),
    ("coroutine.create", "use cocreate(f)"),
    ("coroutine.resume", "use coresume(c)"),
    ("coroutine.status", "use costatus(c)"),
    ("coroutine.wrap", "use cocreate(f) and coresume(c)"),
    ("coroutine.yield", "use yield()"),
    ("debug.traceback", "use trace()"),
    ("dofile", "use #include FILE"),
    ("error", "use assert(false, message) or stop(message)"),
    ("io.write", "use printh(text)"),
    ("loadfile", "use #include FILE"),
    ("math.abs", "use abs(x)"),
    ("math.atan", "use atan2(dx, dy), which gives turns"),
    ("math.atan2", "use atan2(dx, dy), which gives turns"),
    ("math.ceil", "use ceil(x)"),
    ("math.cos", "use cos(x), which takes turns"),
    ("math.floor", "use flr(x)"),
    ("math.fmod", "use x % y"),
    ("math.huge", "the largest number is 0x7fff.ffff"),
    ("math.max", "use max(x, y)"),
    ("math.min", "use min(x, y)"),
    ("math.pi", "angles are in turns, so half a circle is 0.5"),
    ("math.pow", "use x ^ y"),
    (
        "math.random",
        "use rnd(x), or flr(rnd(n)) + 1 for a whole number from 1 to n",
    ),
    ("math.randomseed", "use srand(seed)"),
    (
        "math.sin",
        "use sin(x), which takes turns and is upside down",
    ),
    ("math.sqrt", "use sqrt(x)"),
    ("math.tan", "use -sin(x) / cos(x), in turns"),
    ("os.clock", "use time()"),
    ("os.date", "use stat(90) to stat(95)"),
    ("os.exit", "use stop()"),
    (
        "os.time",
        "use time(), or stat(90) to stat(95) for the date",
    ),
    ("pcall", "use coresume(cocreate(f), ...)"),
    ("require", "use #include FILE"),
    ("string.byte", "use ord(s, i)"),
    ("string.char", "use chr(n)"),
    ("string.find", "compare sub(s, i, j) in a loop"),
    ("string.format", "join with .. and tostr(x)"),
    ("string.gmatch", "use split(s, separator)"),
    ("string.gsub", "use split(s, separator) and join with .."),
    ("string.len", "use #s"),
    ("string.lower", "use ord(s, i) and chr(n)"),
    ("string.rep", "join with ..= in a loop"),
    ("string.sub", "use sub(s, i, j)"),
    ("string.upper", "use ord(s, i) and chr(n)"),
    ("table.concat", "join with ..= in a loop"),
    ("table.insert", "use add(t, value) or add(t, value, index)"),
    ("table.pack", "use pack(...)"),
    ("table.remove", "use deli(t, index)"),
    (
        "table.sort",
        "write a sort, or keep the order with add(t, value, index)",
    ),
    ("table.unpack", "use unpack(t)"),
    ("tonumber", "use tonum(x)"),
    ("xpcall", "use coresume(cocreate(f), ...)"),
];

/// What to write in place of a global or a `library.member` of stock Lua.
pub fn replacement(name: &str) -> Option<&'static str> {
    listed(name).or(match name.split_once('.') {
        Some(("bit" | "bit32", _)) => Some("use the operators & | ^^ ~ << >> >>>"),
        Some((library, _)) if LIBRARIES.contains(&library) => Some("it has no standard library"),
        _ => None,
    })
}

/// What to write in place of a method of stock Lua's strings.
pub fn method_replacement(name: &str) -> Option<&'static str> {
    listed(&format!("string.{name}"))
}

fn listed(name: &str) -> Option<&'static str> {
    REPLACEMENTS
        .iter()
        .find(|(stock, _)| *stock == name)
        .map(|(_, advice)| *advice)
}
