//! An HTTP server on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

pub struct Server {
    pub url: String,
    paths: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// `answer` is given the server's URL and a path, and gives a body or a status.
    pub fn start(answer: impl Fn(&str, &str) -> Result<Vec<u8>, u16> + Send + 'static) -> Server {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (url, paths) = (format!("http://{}", listener.local_addr().unwrap()), Arc::new(Mutex::new(Vec::new())));
        let server = Server { url: url.clone(), paths: paths.clone() };
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let head = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
                let path = head.collect::<String>().split(' ').nth(1).unwrap_or_default().to_owned();
                let (status, body) = answer(&url, &path).map_or_else(|status| (status, Vec::new()), |body| (200, body));
                paths.lock().unwrap().push(path);
                let head =
                    format!("HTTP/1.1 {status} X\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
                let _ = stream.write_all(&[head.as_bytes(), &body].concat());
            }
        });
        server
    }

    pub fn paths(&self) -> Vec<String> {
        self.paths.lock().unwrap().clone()
    }
}
