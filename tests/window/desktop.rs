//! A private X server, with a home folder to go with it.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use x11rb::rust_connection::RustConnection;

/// Only a broken test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Polls until `probe` gives something, or gives up with `None`.
pub fn eventually<T>(mut probe: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        let found = probe();
        if found.is_some() || start.elapsed() > PATIENCE {
            return found;
        }
        std::thread::sleep(Duration::from_millis(15));
    }
}

struct Server(Child);

pub struct Desktop {
    /// The server ends when this, its last client, leaves.
    pub connection: RustConnection,
    _server: Server,
    display: String,
    home: TempDir,
}

impl Desktop {
    pub fn start() -> Option<Desktop> {
        let is_missing = |program: &&str| Command::new(program).arg("-help").output().is_err();
        if let Some(program) = ["Xvfb", "xdotool"].into_iter().find(is_missing) {
            assert!(std::env::var_os("CI").is_none(), "CI needs {program}");
            // Unlike `eprintln!`, this is not captured.
            writeln!(
                std::io::stderr(),
                "skipping a test of the window: {program} is not installed"
            )
            .ok();
            return None;
        }
        let mut server = Command::new("Xvfb")
            .args(
                "-displayfd 1 -screen 0 1280x800x24 -nolisten tcp -terminate -extension GLX"
                    .split(' '),
            )
            // On a busy machine a tap can last long enough to repeat.
            .args(["-ardelay", "60000"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let number = BufReader::new(server.stdout.take().unwrap())
            .lines()
            .next()
            .expect("Xvfb starts")
            .unwrap();
        let display = format!(":{number}");
        let (connection, _) = x11rb::connect(Some(&display)).unwrap();
        Some(Desktop {
            connection,
            _server: Server(server),
            display,
            home: tempfile::tempdir().unwrap(),
        })
    }

    /// A program that sees this display and home folder, and none of the user's.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.home.path())
            .env_clear()
            .env("DISPLAY", &self.display)
            .env("HOME", self.home.path());
        command.envs(
            std::env::vars_os().filter(|(name, _)| name == "PATH" || name == "LD_LIBRARY_PATH"),
        );
        command
    }

    /// Runs a chain of xdotool commands, such as `keydown z keyup z`.
    pub fn xdotool(&self, commands: &str) {
        assert!(
            self.command("xdotool")
                .args(commands.split(' '))
                .status()
                .unwrap()
                .success(),
            "xdotool {commands}"
        );
    }

    /// Taps each key in turn, such as `Down z ctrl+r`.
    pub fn keys(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if eventually(|| self.0.try_wait().unwrap()).is_none() {
            self.0.kill().ok();
        }
    }
}
