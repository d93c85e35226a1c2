use super::{check, with_program};
use crate::sandbox::Sandbox;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

/// Starts a server on loopback, and gives its address.
pub fn serve() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || listener.incoming().for_each(|stream| drop(stream.and_then(|stream| answer(&stream)))));
    address
}

fn answer(mut stream: &TcpStream) -> io::Result<()> {
    let mut reader = BufReader::new(stream);
    // A TLS handshake is not a request.
    if !reader.fill_buf()?.first().is_some_and(u8::is_ascii_uppercase) {
        return Ok(());
    }
    let head: Vec<String> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let header = |name: &str| {
        let values = head.iter().filter_map(|line| Some(line.to_lowercase().strip_prefix(name)?.to_owned()));
        values.reduce(|all, value| format!("{all}, {value}"))
    };
    let mut content = String::new();
    reader
        .by_ref()
        .take(header("content-length: ").map_or(0, |length| length.parse().unwrap()))
        .read_to_string(&mut content)?;
    let words: Vec<&str> = head[0].split(' ').collect();
    let (status, body) = match words[1] {
        "/echo" => (200, format!("{} {} {content}", words[0], header("x-note: ").unwrap_or_default()).into_bytes()),
        "/length" => (200, header("content-length: ").unwrap_or_default().into_bytes()),
        "/type" => (200, header("content-type: ").unwrap_or_default().into_bytes()),
        "/moved" => (302, Vec::new()),
        "/json" => (200, br#"{"count": 3}"#.to_vec()),
        "/loop" => return stream.write_all(b"HTTP/1.1 307 Again\r\nLocation: loop\r\nContent-Length: 0\r\n\r\n"),
        "/big" => (200, vec![b'x'; 12_000_000]),
        "/binary" => (200, vec![0xFF]),
        "/cut" => return stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 10\r\n\r\nshort"),
        "/hang-up" => return Ok(()),
        "/silent" => return reader.read_to_string(&mut content).map(drop),
        _ => (404, Vec::new()),
    };
    let headers = format!("X-Served: yes\r\nLocation: /echo\r\nConnection: close\r\nContent-Length: {}", body.len());
    write!(stream, "HTTP/1.1 {status} Status\r\n{headers}\r\n\r\n")?;
    stream.write_all(&body)
}

#[test]
fn requests_work_in_process_and_in_a_built_program() {
    let (sandbox, server) = (with_program("http"), serve());
    check(&sandbox, &[&server]);
    sandbox.roc(&["build", "--dev", "main.roc", "--output", "client"]).exits(0);
    sandbox.run(sandbox.path("client"), &[&server]).exits(0);
}

#[test]
fn a_program_without_requests_links_no_tls() {
    let sandbox = Sandbox::with_app("import pf.Http\nmain! = |_| Stdout.line!(Http.header((\"hello\", \"\")).name)");
    sandbox.roc(&["build", "main.roc", "--output", "hello"]).exits(0);
    let symbols = sandbox.run("nm", &["hello"]).exits(0).mentions("roc_fx_stdout_line").stdout;
    assert!(!symbols.contains("rustls") && !symbols.contains("roc_fx_command_run"));
}
