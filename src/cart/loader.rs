//! Reads a cart's file, and puts the files that it names in their places.

use std::io;
use std::path::{Component, Path, PathBuf};

use super::directive::{Directive, Scanner};
use super::error::{file_name, refuse};
use super::limits::{MAX_CODE_SIZE, MAX_FILE_SIZE, MAX_INCLUDE_DEPTH, MAX_INCLUDES, MAX_PATH};
use super::p8::{self, Line};
use super::store::Store;
use super::{Art, Cart, Format, FormatError, LoadError, Source, png, rom};
use crate::p8scii;

const TAB_BREAK: &[u8] = b"-->8";

pub fn load(store: Store, path: &Path) -> Result<Cart, LoadError> {
    let on_disk = |files| {
        if matches!(store, Store::Disk) {
            files
        } else {
            vec![]
        }
    };
    match load_with_files(store, path) {
        Ok((cart, files)) => Ok(Cart {
            files: on_disk(files),
            ..cart
        }),
        Err(error) => Err(LoadError {
            files: on_disk(error.files),
            ..error
        }),
    }
}

/// The cart, and the paths in the store that it was read from.
pub fn load_with_files(store: Store, path: &Path) -> Result<(Cart, Vec<PathBuf>), LoadError> {
    let mut loader = Loader {
        store,
        cart: Cart::blank(Source::new(&file_name(path), vec![])),
        files: vec![],
        open: vec![(store.identity(path), None)],
        bytes_left: MAX_FILE_SIZE,
        includes_left: MAX_INCLUDES,
    };
    match loader.read_cart(path) {
        Ok(()) => Ok((loader.cart, loader.files)),
        Err(error) => Err(LoadError {
            files: loader.files,
            ..error
        }),
    }
}

struct Loader<'a> {
    store: Store<'a>,
    cart: Cart,
    files: Vec<PathBuf>,
    /// The files and tabs being read, each included by the one before.
    open: Vec<(PathBuf, Option<usize>)>,
    bytes_left: usize,
    includes_left: usize,
}

impl Loader<'_> {
    fn read_cart(&mut self, path: &Path) -> Result<(), LoadError> {
        let in_file = |error: FormatError| error.in_file(path);
        let bytes = self
            .read(path)
            .map_err(|error| LoadError::unreadable(path, &error))?;
        let code = match Format::announced(&bytes).or(Format::of(path)) {
            Some(Format::P8) => p8::read(&bytes, &mut self.cart),
            Some(Format::Lua) => p8::lines(&bytes).map(Iterator::collect),
            Some(binary) => {
                self.cart = read_binary(binary, path, &bytes)?;
                return Ok(());
            }
            None => Err(FormatError::new(
                "not a cart: Gravel reads .p8, .p8.png, .rom and .lua files",
            )),
        };
        self.add_code(path, &code.map_err(in_file)?)
    }

    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        if !self.files.iter().any(|file| file == path) {
            self.files.push(path.to_owned());
        }
        let bytes = self.store.read(path, self.bytes_left)?;
        self.bytes_left -= bytes.len();
        Ok(bytes)
    }

    fn add_code(&mut self, path: &Path, code: &[Line]) -> Result<(), LoadError> {
        let file = file_name(path);
        let mut scanner = Scanner::default();
        for line in code {
            let here = |error: FormatError| error.at(line.number).in_file(path);
            match scanner.scan(line.text) {
                None => self
                    .cart
                    .code
                    .push_line(&p8scii::from_file(line.text), &file, line.number),
                Some(Directive::Include { name, tab }) => {
                    let (included, bytes) = self.read_named(path, &name).map_err(here)?;
                    self.enter(&included, tab).map_err(here)?;
                    self.include(&included, &bytes, tab, here)?;
                    self.open.pop();
                }
                Some(Directive::Art { art, name }) => {
                    self.claim(art).map_err(here)?;
                    let (named, bytes) = self.read_named(path, &name).map_err(here)?;
                    art.import(&mut self.cart, &bytes)
                        .map_err(|error| error.in_file(&named))?;
                }
            }
            self.check_size().map_err(here)?;
        }
        Ok(())
    }

    fn claim(&mut self, art: Art) -> Result<(), FormatError> {
        if self.cart.linked.contains(&art) {
            refuse!("a cart can have only one --#{} line", art.name());
        }
        self.cart.linked.push(art);
        Ok(())
    }

    fn check_size(&self) -> Result<(), FormatError> {
        if self.cart.code.text().len() > MAX_CODE_SIZE {
            refuse!(
                "too much code: Gravel loads up to {} MB",
                MAX_CODE_SIZE >> 20
            );
        }
        Ok(())
    }

    /// Finds and reads a file that the one at `from` names.
    fn read_named(&mut self, from: &Path, name: &str) -> Result<(PathBuf, Vec<u8>), FormatError> {
        if name.len() > MAX_PATH {
            refuse!("cannot include {name:.20}…: a path may have {MAX_PATH} bytes");
        }
        if matches!(self.store, Store::Lone(_)) {
            refuse!("cannot include {name}: this cart was not read from a folder");
        }
        if name.contains(':') || Path::new(name).components().next() == Some(Component::RootDir) {
            refuse!("cannot include {name}: the path must be relative to this file");
        }
        let Some(left) = self.includes_left.checked_sub(1) else {
            refuse!("too many includes: a cart may have {MAX_INCLUDES}");
        };
        self.includes_left = left;
        let path = self
            .store
            .resolve(from.parent().unwrap_or(from), Path::new(name));
        let target = self.store.identity(&path);
        let is_outside = matches!(self.store, Store::Disk)
            && path.exists()
            && self.open[0]
                .0
                .parent()
                .is_some_and(|folder| !target.starts_with(folder));
        if is_outside && Format::of(&target).is_none() && Art::of(&target).is_none() {
            refuse!(
                "cannot include {name}: outside the cart's folder, only .lua files, carts and art can be included"
            );
        }
        match self.read(&path) {
            Ok(bytes) => Ok((path, bytes)),
            Err(error) => refuse!("cannot include {}", LoadError::unreadable(&path, &error)),
        }
    }

    fn enter(&mut self, path: &Path, tab: Option<usize>) -> Result<(), FormatError> {
        let entry = (self.store.identity(path), tab);
        if let Some(start) = self.open.iter().position(|open| *open == entry) {
            let cycle = self.open[start..].iter().chain([&entry]);
            let names: Vec<_> = cycle
                .map(|(path, _)| path.file_name().unwrap_or_default().to_string_lossy())
                .collect();
            refuse!("the includes form a cycle: {}", names.join(" includes "));
        }
        if self.open.len() > MAX_INCLUDE_DEPTH {
            refuse!("includes are nested more than {MAX_INCLUDE_DEPTH} deep");
        }
        self.open.push(entry);
        Ok(())
    }

    /// Adds the code of an included file. `here` places an error on the `#include` line.
    fn include(
        &mut self,
        path: &Path,
        bytes: &[u8],
        tab: Option<usize>,
        here: impl Fn(FormatError) -> LoadError,
    ) -> Result<(), LoadError> {
        let unpacked;
        let code = match Format::announced(bytes).or(Format::of(path)) {
            Some(Format::P8) => p8::read(bytes, &mut Cart::from_code("", "")),
            Some(Format::Lua) | None => p8::lines(bytes).map(Iterator::collect),
            Some(binary) => {
                unpacked = p8::code_text(&read_binary(binary, path, bytes)?.code);
                Ok(p8::split_lines(unpacked.as_bytes()).collect())
            }
        };
        let code: Vec<Line> = code.map_err(|error| error.in_file(path))?;
        let Some(tab) = tab else {
            return self.add_code(path, &code);
        };
        let tabs = || code.split(|line| line.text.trim_ascii_end() == TAB_BREAK);
        let no_tab = || {
            format!(
                "{} has no tab {tab}: its tabs are 0 to {}",
                path.display(),
                tabs().count() - 1
            )
        };
        self.add_code(
            path,
            tabs()
                .nth(tab)
                .ok_or_else(|| here(FormatError::new(no_tab())))?,
        )
    }
}

fn read_binary(format: Format, path: &Path, bytes: &[u8]) -> Result<Cart, LoadError> {
    let read = if format == Format::Png {
        png::read
    } else {
        rom::read
    };
    read(&file_name(path), bytes).map_err(|error| error.in_file(path))
}
