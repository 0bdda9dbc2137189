//! A folder to run the command in.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const CLASSIC: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
pub const MAZE: &str = "#####\n#S..#\n#.#E#\n#####\n";
pub const MAZE_SOLVED: &str = "1 1 1 1 1\n1 2 2 2 1\n1 3 1 2 1\n1 1 1 1 1\n";

pub struct Scratch(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Scratch {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| scratch.write(name, text));
        scratch
    }

    /// With a copy of `puzzles`.
    pub fn with_samples() -> Self {
        let scratch = Self::new(&[]);
        for entry in walkdir::WalkDir::new("puzzles").into_iter().flatten() {
            fs::read(entry.path()).into_iter().for_each(|bytes| scratch.write(entry.path(), bytes));
        }
        scratch
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names of all files below a folder, hidden ones too.
    pub fn list(&self, folder: &str) -> String {
        let root = self.path(folder);
        let entries = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().flatten();
        let files = entries.filter(|entry| !entry.file_type().is_dir());
        let names =
            files.map(|file| file.path().strip_prefix(&root).unwrap().display().to_string());
        names.collect::<Vec<_>>().join(" ").replace('\\', "/")
    }

    /// Arguments are split at spaces, except within single quotes.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.clean(env!("CARGO_BIN_EXE_puzzlekit"));
        for (number, part) in arguments.split('\'').enumerate() {
            match number % 2 {
                0 => command.args(part.split(' ').filter(|word| !word.is_empty())),
                _ => command.arg(part),
            };
        }
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.pipe("", arguments)
    }

    pub fn pipe(&self, input: impl AsRef<[u8]>, arguments: &str) -> Run {
        Run::of(self.command(arguments), input.as_ref())
    }

    /// A script for `sh`, which finds `puzzlekit` on its path.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Run {
        let folder = Path::new(env!("CARGO_BIN_EXE_puzzlekit")).parent().unwrap();
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
        let mut command = self.clean("sh");
        command.env("PATH", path).env("HOME", self.path("")).args(["-c", script]);
        Run::of(command, b"")
    }

    /// Nothing from outside may colour the output, or point git at another repository.
    fn clean(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        let is_foreign = |name: &String| name.contains("COLOR") || name.starts_with("GIT_");
        for name in std::env::vars_os().flat_map(|(name, _)| name.into_string()).filter(is_foreign)
        {
            command.env_remove(name);
        }
        command.current_dir(self.path(""));
        command
    }
}

pub fn run(arguments: &str) -> Run {
    pipe("", arguments)
}

pub fn pipe(input: impl AsRef<[u8]>, arguments: &str) -> Run {
    Scratch::new(&[]).pipe(input, arguments)
}

impl Run {
    pub fn of(mut command: Command, input: &[u8]) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // A command that refuses its input need not read it.
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap()
        });
        let [out, err] = [output.stdout, output.stderr].map(|b| String::from_utf8_lossy(&b).into());
        Self { status: output.status.code().unwrap_or(-1), out, err }
    }

    /// The output of a run that went well and said nothing else.
    #[track_caller]
    pub fn clean(self) -> String {
        assert_eq!((self.status, &*self.err), (0, ""), "{self:?}");
        self.out
    }

    /// Asserts the status, and that each text is somewhere in what the command wrote.
    #[track_caller]
    pub fn says(self, status: i32, texts: &[&str]) -> Self {
        assert_eq!(self.status, status, "{self:?}");
        for text in texts {
            assert!(self.out.contains(text) || self.err.contains(text), "no {text:?} in {self:?}");
        }
        self
    }
}
