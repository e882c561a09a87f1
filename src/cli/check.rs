//! `gravel check`: a cart's errors, its likely mistakes, and its size against PICO-8's limits.

use std::io::{self, IsTerminal};
use std::ops::Range;
use std::path::PathBuf;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use crate::cart::{
    Cart, LoadError, MAX_CHARS, MAX_COMPRESSED, MAX_TOKENS, Source, compressed_size,
};
use crate::console::api;
use crate::lang::{self, Finding, Severity};
use crate::p8scii::to_printable;

/// The most warnings about the code that are listed.
const MAX_WARNINGS: usize = 500;
/// The most characters of a line that are kept after the fault: more than a terminal shows.
const MAX_TAIL: usize = 200;

#[derive(clap::Args)]
pub struct Args {
    /// A cart's file, or the name of a bundled cart
    cart: PathBuf,
    /// Print one JSON object, for editors
    #[arg(long)]
    json: bool,
}

/// The sizes are `None` for a cart that cannot be read.
#[derive(Default, Serialize)]
struct Report {
    tokens: Option<usize>,
    chars: Option<usize>,
    compressed: Option<usize>,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize)]
struct Diagnostic {
    severity: Severity,
    rule: &'static str,
    message: String,
    file: String,
    line: Option<usize>,
    column: Option<usize>,
    /// The line's text, and the bytes of it that are at fault.
    #[serde(skip)]
    excerpt: Option<(String, Range<usize>)>,
}

pub fn run(Args { cart, json }: Args) -> anyhow::Result<ExitCode> {
    let report = match Cart::open(&cart) {
        Ok(cart) => Report::of(&cart),
        Err(error) if json && !error.missing => Report {
            diagnostics: vec![error.into()],
            ..Report::default()
        },
        Err(error) => return Err(error.into()),
    };
    super::print(if json {
        serde_json::to_string(&report)? + "\n"
    } else {
        report.to_text()
    })?;
    Ok(if report.count(Severity::Error) > 0 {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    })
}

impl Report {
    fn of(cart: &Cart) -> Report {
        let code = cart.code.text();
        let review = lang::review(
            code,
            &Vec::from_iter(api::functions().map(|function| function.name)),
        );
        let (tokens, chars, compressed) = (review.tokens, code.len(), compressed_size(code));
        let mut diagnostics = Vec::from_iter(
            review
                .findings
                .iter()
                .take(MAX_WARNINGS)
                .map(|finding| Diagnostic::at(finding, &cart.code)),
        );

        let mut add = |severity, rule, message, line| {
            let file = cart.code.locate(0).file;
            diagnostics.push(Diagnostic {
                severity,
                rule,
                message,
                file,
                line,
                column: None,
                excerpt: None,
            });
        };
        if !review.complete || review.findings.len() > MAX_WARNINGS {
            add(
                Severity::Warning,
                "unfinished",
                "there may be more: fix these and check again".into(),
                None,
            );
        }
        if let Some(&line) = cart.stray_lines.first() {
            add(
                Severity::Warning,
                "stray-text",
                "this line has text that its section has no place for".into(),
                Some(line),
            );
        }
        if tokens > MAX_TOKENS {
            add(
                Severity::Error,
                "tokens",
                format!("the code has {tokens} tokens, and PICO-8 runs at most {MAX_TOKENS}"),
                None,
            );
        }
        if chars > MAX_CHARS {
            let message =
                format!("the code has {chars} characters, and PICO-8 runs at most {MAX_CHARS}");
            add(
                Severity::Error,
                "chars",
                message + &minify_advice(code, <[u8]>::len, MAX_CHARS),
                None,
            );
        }
        if compressed > MAX_COMPRESSED {
            let message = format!(
                "the code compresses to {compressed} bytes, and a .p8.png or .rom holds {MAX_COMPRESSED}"
            );
            add(
                Severity::Warning,
                "compressed",
                message + &minify_advice(code, compressed_size, MAX_COMPRESSED),
                None,
            );
        }
        Report {
            tokens: Some(tokens),
            chars: Some(chars),
            compressed: Some(compressed),
            diagnostics,
        }
    }

    fn count(&self, severity: Severity) -> usize {
        self.diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.severity == severity)
            .count()
    }

    fn to_text(&self) -> String {
        let is_coloured = io::stdout().is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let renderer = if is_coloured {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        let mut text = String::from_iter(
            self.diagnostics
                .iter()
                .map(|diagnostic| renderer.render(&[diagnostic.group()]) + "\n\n"),
        );
        let sizes = [
            ("tokens", self.tokens, MAX_TOKENS),
            ("characters", self.chars, MAX_CHARS),
            ("compressed", self.compressed, MAX_COMPRESSED),
        ];
        for (name, size, limit) in sizes {
            let size = size.unwrap_or_default();
            text += &format!(
                "{name:<10} {size:>6} of {limit:<5} {:>4}%\n",
                (size * 100).div_ceil(limit)
            );
        }
        let counted = |severity, noun| match self.count(severity) {
            0 => format!("no {noun}s"),
            1 => format!("1 {noun}"),
            count => format!("{count} {noun}s"),
        };
        text + &format!(
            "{}, {}\n",
            counted(Severity::Error, "error"),
            counted(Severity::Warning, "warning")
        )
    }
}

/// Tells of `--minify` if it brings this measure of the code within its limit.
fn minify_advice(code: &[u8], measure: fn(&[u8]) -> usize, limit: usize) -> String {
    let size = lang::minify(code)
        .map(|code| measure(&code))
        .ok()
        .filter(|&size| size <= limit);
    size.map(|size| format!(": `gravel convert --minify` makes it {size}"))
        .unwrap_or_default()
}

impl Diagnostic {
    fn at(
        Finding {
            severity,
            rule,
            message,
            span,
        }: &Finding,
        source: &Source,
    ) -> Diagnostic {
        let (code, place) = (source.text(), source.locate(span.line));
        let line = lang::line_around(code, span.start);
        let end = span.end.min(line.end);
        let [before, fault, after] = [
            line.start..span.start,
            span.start..end,
            end..line.end.min(end + MAX_TAIL),
        ]
        .map(|part| to_printable(&code[part]));
        Diagnostic {
            severity: *severity,
            rule,
            message: message.clone(),
            file: place.file,
            line: Some(place.line),
            column: Some(before.chars().count() + 1),
            excerpt: Some((
                format!("{before}{fault}{after}"),
                before.len()..before.len() + fault.len(),
            )),
        }
    }

    fn group(&self) -> Group<'_> {
        let level = if self.severity == Severity::Error {
            Level::ERROR
        } else {
            Level::WARNING
        };
        let title = level.primary_title(&self.message);
        match (&self.excerpt, self.line) {
            (Some((text, fault)), Some(line)) => title.element(
                Snippet::source(text)
                    .path(&self.file)
                    .line_start(line)
                    .annotation(AnnotationKind::Primary.span(fault.clone())),
            ),
            (_, Some(line)) => title.element(Origin::path(&self.file).line(line)),
            (_, None) => title.element(Origin::path(&self.file)),
        }
    }
}

impl From<LoadError> for Diagnostic {
    fn from(
        LoadError {
            file,
            line,
            message,
            ..
        }: LoadError,
    ) -> Diagnostic {
        Diagnostic {
            severity: Severity::Error,
            rule: "load",
            message,
            file,
            line,
            column: None,
            excerpt: None,
        }
    }
}
