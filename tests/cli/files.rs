//! Carts that try to reach files, or the terminal, that are not theirs.

use crate::desk::{Desk, Outcome};

const SECRET: &str = "pico-8 cartridge\nversion 42\n__lua__\nprinth'the secret'\n__gfx__\n77\n";

/// A desk with files of the user's all around the cart's folder and the saves.
fn furnished() -> Desk {
    let desk = Desk::new();
    for name in [
        "secret.p8",
        "secret.p8l",
        "secret.p8d.txt",
        "carts/notes.txt",
        "saves/notes.txt",
    ] {
        desk.write(name, SECRET);
    }
    desk
}

/// Runs the code, and checks that it changed no file and made none outside Gravel's own folders.
fn try_code(desk: &Desk, code: &str) -> Outcome {
    desk.write("carts/game.lua", code);
    let before = desk.files();
    let outcome = desk.gravel("carts/game.lua --headless --frames 200 --save-dir saves");
    assert!(matches!(outcome.status, Some(0 | 1)), "{code}: {outcome:?}");
    assert!(!outcome.out.contains("the secret"), "{code}");
    let is_gravels = |name: &String| {
        let folder = name.rsplit_once('/').unwrap_or_default().0;
        ["saves/cdata", "saves/cstore", "saves/printh"].contains(&folder)
    };
    let others = |files: std::collections::BTreeMap<_, _>| {
        files.into_iter().filter(|(name, _)| !is_gravels(name))
    };
    assert!(
        others(desk.files()).eq(others(before)),
        "{code}: {:?}",
        desk.files().keys()
    );
    outcome
}

fn count(desk: &Desk, folder: &str) -> usize {
    std::fs::read_dir(desk.path(folder)).unwrap().count()
}

#[test]
fn no_name_leads_out() {
    let desk = furnished();
    let absolute = desk.path("secret").to_string_lossy().replace('\\', "/");
    let long = "a".repeat(5000);
    let names = [
        "../secret",
        "../secret.p8",
        "../../secret",
        "../../../secret",
        "a/../../secret",
        "..\\\\secret",
        "#../secret",
        &absolute,
        "notes.txt",
        "../notes.txt",
        "game.lua",
        "..",
        ".",
        "",
        "/",
        "a\\0b",
        "-rf",
        "con",
        &long,
    ];
    for name in names {
        try_code(
            &desk,
            &format!(
                "n=\"{name}\" printh('x',n) printh('x',n,true,true) cstore(0,0,9,n) cartdata(n) dset(0,1)"
            ),
        );
        try_code(
            &desk,
            &format!(
                "n=\"{name}\" extcmd('set_filename',n) extcmd'screen' extcmd'video' extcmd'folder' save(n)"
            ),
        );
        try_code(
            &desk,
            &format!("n=\"{name}\" reload(0,0,1,n) if(@0==0x77) printh'the secret'"),
        );
        try_code(&desk, &format!("load(\"{name}\")"));
    }
}

#[test]
#[cfg(unix)]
fn no_link_leads_out() {
    let desk = furnished();
    let links = [
        ("secret.p8", "carts/link.p8"),
        ("", "carts/up"),
        ("secret.p8d.txt", "saves/cdata/link.p8d.txt"),
        ("secret.p8l", "saves/printh/game.link.p8l"),
        ("new.p8l", "saves/printh/game.dangling.p8l"),
    ];
    for (target, link) in links {
        std::fs::create_dir_all(desk.path(link).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(desk.path(target), desk.path(link)).unwrap();
    }
    desk.write("secret.p8d.txt", "7".repeat(512));
    for name in ["link", "up/secret", "dangling"] {
        try_code(
            &desk,
            &format!("printh('x','{name}') printh('x','{name}',true) load'{name}'"),
        );
        try_code(
            &desk,
            &format!("reload(0,0,1,'{name}') if(@0==0x77) printh'the secret'"),
        );
        try_code(
            &desk,
            &format!(
                "cartdata'{name}' if(dget(0)>1) printh'the secret'\ndset(0,1) cstore(0,0,9,'{name}')"
            ),
        );
    }
}

#[test]
fn a_missing_cart_is_named_once() {
    let outcome = try_code(
        &furnished(),
        "for i=1,3 do reload(0,0,1,'art') end printh((load'art'))",
    );
    assert_eq!(outcome.printed(), "false\n");
    assert_eq!(
        outcome.err,
        "gravel: cannot find the cart art.p8 beside the first\n"
    );
}

#[test]
fn printh_appends_or_overwrites_in_a_file_of_gravels() {
    let desk = furnished();
    let outcome = try_code(
        &desk,
        "printh('a','log') printh('b','log',true) printh('♥','log') printh('c','@clip')",
    );
    assert_eq!(outcome.printed(), "");
    assert!(outcome.err.contains("game.log.p8l"));
    assert_eq!(desk.text("saves/printh/game.log.p8l"), "b\n♥\n");
    assert_eq!(desk.text("saves/printh/game.clipboard.p8l"), "c\n");
}

#[test]
fn the_number_of_files_is_capped() {
    let desk = furnished();
    try_code(
        &desk,
        "for i=1,100 do printh('x','f'..i) cstore(0,0,1,'f'..i) end",
    );
    try_code(
        &desk,
        "n=tonum(stat(6)) or 0 cartdata('f'..n) dset(0,1) flip() run(tostr(n+1))",
    );
    assert_eq!(
        ["saves/printh", "saves/cstore", "saves/cdata"].map(|folder| count(&desk, folder)),
        [64; 3]
    );
}

#[test]
fn what_a_cart_prints_to_files_is_capped_across_runs() {
    let desk = furnished();
    for _ in 0..2 {
        let outcome = try_code(
            &desk,
            "s='x' for i=1,14 do s..=s end for i=1,700 do printh(s,'f'..i%3) end",
        );
        assert_eq!(outcome.status, Some(0));
    }
    let size: usize = desk
        .files()
        .iter()
        .filter(|(name, _)| name.contains("printh"))
        .map(|(_, bytes)| bytes.len())
        .sum();
    assert!((15 << 20..=16 << 20).contains(&size), "{size}");
}

#[test]
fn no_text_controls_the_terminal() {
    let desk = furnished();
    let all = "s='' for i=0,255 do s..=chr(i) end s='\\27[2J'..s";
    let uses = [
        "printh(s)",
        "assert(false,s)",
        "stop(s)",
        "load(sub(s,1,9))",
        "reload(0,0,1,sub(s,1,9))",
        "cstore(0,0,1,'/'..s)",
        "printh('x',sub(s,1,9))",
        "cartdata(sub(s,1,9))",
        "_ENV[s]()",
        "x={} x[s].y=1",
        "x=1+nil --\x1b[2J\u{9b}\x07",
        "\x1b[2J",
    ];
    for code in uses {
        let Outcome { out, err, .. } = try_code(&desk, &format!("{all}\n{code}"));
        let is_control = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
        assert!(
            !out.contains(is_control) && !err.contains(is_control),
            "{code}: {out:?} {err:?}"
        );
    }
}
