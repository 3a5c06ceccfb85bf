//! A small HTTP server on loopback that answers from a script.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

pub enum Reply {
    Whole(Vec<u8>),
    /// In twenty pieces, with pauses.
    Slowly(Vec<u8>),
    /// Promises all, sends half, and hangs up.
    CutOff(Vec<u8>),
    /// Promises all, sends half, and falls silent.
    Stalling(Vec<u8>),
    Silence,
    Status(u16),
    Redirect(&'static str),
}

pub struct Server {
    pub url: String,
    /// The head of each request, in lower case.
    pub requests: Receiver<String>,
}

/// Gives the replies in order, one a connection. The script is told the server's URL.
pub fn serve(script: impl FnOnce(&str) -> Vec<Reply>) -> Server {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let replies = script(&url);
    let (sender, requests) = mpsc::channel();
    std::thread::spawn(move || {
        // It outlives its script, so that no other test gets its port.
        let replies = replies.into_iter().chain(std::iter::repeat_with(|| Reply::Status(404)));
        for (reply, stream) in replies.zip(listener.incoming().flatten()) {
            let head = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
            let _ = sender.send(head.collect::<Vec<_>>().join("\n").to_lowercase());
            let _ = answer(stream, &reply);
        }
    });
    Server { url, requests }
}

fn answer(mut stream: TcpStream, reply: &Reply) -> std::io::Result<()> {
    let (status, extra, body) = match reply {
        Reply::Silence => return stream.read(&mut [0]).map(drop),
        Reply::Status(status) => (*status, String::new(), &b"{\"object\": \"error\"}"[..]),
        Reply::Redirect(path) => (302, format!("Location: {path}\r\n"), &b""[..]),
        Reply::Whole(body) | Reply::Slowly(body) | Reply::CutOff(body) | Reply::Stalling(body) => {
            (200, String::new(), &body[..])
        }
    };
    write!(stream, "HTTP/1.1 {status} -\r\n{extra}Connection: close\r\nContent-Length: {}\r\n\r\n", body.len())?;
    match reply {
        Reply::Slowly(_) => body.chunks(body.len().div_ceil(20)).try_for_each(|piece| {
            std::thread::sleep(Duration::from_millis(15));
            stream.write_all(piece)
        }),
        Reply::CutOff(_) => stream.write_all(&body[..body.len() / 2]),
        Reply::Stalling(_) => stream.write_all(&body[..body.len() / 2]).and_then(|()| stream.read(&mut [0]).map(drop)),
        _ => stream.write_all(body),
    }
}
