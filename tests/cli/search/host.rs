//! A web server on loopback, which answers as a test tells it to and remembers what it was asked.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

#[derive(Clone, Debug)]
pub struct Asked {
    pub path: String,
    /// The request line and the headers.
    pub head: String,
    /// One more than the last wave that had an answer when this request came.
    pub wave: usize,
}

pub struct Reply {
    pub status: u16,
    pub header: String,
    pub body: Vec<u8>,
}

pub struct Host {
    pub port: u16,
    state: Arc<State>,
}

pub struct State {
    answer: Box<dyn Fn(&Asked) -> Reply + Send + Sync>,
    log: Mutex<Vec<Asked>>,
    answered_wave: AtomicUsize,
}

impl Reply {
    pub fn new(status: u16, header: &str, body: impl Into<Vec<u8>>) -> Self {
        Self {
            status,
            header: header.into(),
            body: body.into(),
        }
    }

    pub fn status(status: u16) -> Self {
        Self::new(status, "", "")
    }

    pub fn redirect(status: u16, to: &str) -> Self {
        Self::new(status, &format!("Location: {to}"), "")
    }

    pub fn page() -> Self {
        Self::new(200, "Content-Type: text/html", "\n<!DOCTYPE html><h1>Hello")
    }

    /// The file of `folder`, which is served below `/kb/`.
    pub fn file(folder: &Path, asked: &Asked) -> Self {
        let Some(path) = asked.path.strip_prefix("/kb/") else {
            return Self::status(404);
        };
        match std::fs::read(folder.join(path)) {
            Ok(bytes) => Self::new(200, "", bytes),
            Err(_) => Self::status(404),
        }
    }
}

impl Host {
    pub fn start(answer: impl Fn(&Asked) -> Reply + Send + Sync + 'static) -> Self {
        Self::start_with(answer, |state, stream| state.serve(stream))
    }

    /// `connect` takes each connection, and hands it or a wrapper of it to [`State::serve`].
    pub fn start_with(
        answer: impl Fn(&Asked) -> Reply + Send + Sync + 'static,
        connect: impl Fn(&State, TcpStream) + Clone + Send + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let host = Self {
            port: listener.local_addr().unwrap().port(),
            state: Arc::new(State {
                answer: Box::new(answer),
                log: Mutex::default(),
                answered_wave: AtomicUsize::default(),
            }),
        };

        let state = host.state.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let state = state.clone();
                let connect = connect.clone();
                thread::spawn(move || connect(&state, stream));
            }
        });
        host
    }

    pub fn origin(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    pub fn url(&self) -> String {
        format!("{}/kb/", self.origin())
    }

    /// The requests since the last call.
    pub fn take_log(&self) -> Vec<Asked> {
        self.state.answered_wave.store(0, Ordering::SeqCst);
        std::mem::take(&mut self.state.log.lock().unwrap())
    }
}

impl State {
    pub fn serve(&self, mut stream: impl Read + Write) {
        while let Some(head) = read_head(&mut stream) {
            let asked = Asked {
                path: head.split(' ').nth(1).unwrap().into(),
                wave: self.answered_wave.load(Ordering::SeqCst) + 1,
                head,
            };
            self.log.lock().unwrap().push(asked.clone());

            let reply = (self.answer)(&asked);
            self.answered_wave.fetch_max(asked.wave, Ordering::SeqCst);

            let length = format!("Content-Length: {}", reply.body.len());
            let headers = format!("{length}\r\n{}", reply.header);
            let head = format!("HTTP/1.1 {} X\r\n{}\r\n\r\n", reply.status, headers.trim());
            let response = [head.into_bytes(), reply.body].concat();
            stream.write_all(&response).ok();
            stream.flush().ok();
        }
    }
}

/// `None` once the client has gone.
pub fn read_head(stream: &mut impl Read) -> Option<String> {
    let mut reader = BufReader::new(stream);
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        if reader.read_line(&mut head).ok()? == 0 {
            return None;
        }
    }
    Some(head)
}
