//! The hosted functions of `Tcp` and `UnixSocket`. A connection is a [`Channel`]. Timeouts are in nanoseconds.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::net::UnixListener;
use std::sync::mpsc;
use std::time::Duration;

use crate::Outcome;
use crate::channel::Channel;
use crate::files::{Bytes, as_path};
use crate::outcome::{answer, answer_waiting, resource};
use crate::waiting::{Deadline, NANOS_BETWEEN_CHECKS, is_transient};
use roc_runtime::abi::RawList;
use roc_runtime::{Console, Out, RocStr, caught, exports, with_console};

/// For work that neither a deadline nor a signal can stop. Its thread is left behind if one of them comes first.
fn on_a_thread<T: Send + 'static>(
    deadline: Deadline,
    work: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> io::Result<T> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || drop(sender.send(work())))?;
    let received = caught::receive(&receiver, deadline.remaining().unwrap_or(Duration::MAX));
    received.map_err(io::Error::other)?.map_err(|_| ErrorKind::TimedOut)?
}

fn addresses(host: &str, port: u16, deadline: Deadline) -> io::Result<Vec<SocketAddr>> {
    let name = host.to_owned();
    let look_up = move || (name, port).to_socket_addrs().map(Vec::from_iter);
    if host.parse::<IpAddr>().is_ok() { look_up() } else { on_a_thread(deadline, look_up) }
}

fn connect(addresses: Vec<SocketAddr>, deadline: Deadline) -> io::Result<TcpStream> {
    let mut outcome = Err(ErrorKind::AddrNotAvailable.into());
    for address in addresses {
        outcome = outcome.or_else(|_| match deadline.remaining() {
            None => TcpStream::connect(address),
            Some(time) if time.is_zero() => Err(ErrorKind::TimedOut.into()),
            Some(time) => TcpStream::connect_timeout(&address, time),
        });
    }
    outcome
}

fn open(console: &mut Console, stream: TcpStream) -> io::Result<RawList> {
    stream.set_nonblocking(true)?;
    // Writes are not buffered, so a request made of two would wait for the peer's delayed acknowledgement.
    stream.set_nodelay(true)?;
    Ok(console.handles.open(Channel::of_socket(stream)))
}

/// An empty path, or one with a zero byte, would name a socket that is not a file.
fn unix_address(path: &[u8]) -> io::Result<libc::sockaddr_un> {
    let mut address = libc::sockaddr_un { sun_family: libc::AF_UNIX as libc::sa_family_t, sun_path: [0; _] };
    if !(1..address.sun_path.len()).contains(&path.len()) || path.contains(&0) {
        return Err(io::Error::other("a socket's path must have from 1 to 107 bytes, none of them zero"));
    }
    address.sun_path.iter_mut().zip(path).for_each(|(place, &byte)| *place = byte as libc::c_char);
    Ok(address)
}

/// Rust's library would wait without end for a listener whose queue is full.
fn connect_unix(address: &libc::sockaddr_un, deadline: Deadline) -> io::Result<OwnedFd> {
    // SAFETY: the call takes no pointers, and a descriptor that it gives is new.
    let socket = unsafe {
        match libc::socket(libc::AF_UNIX, libc::SOCK_STREAM | libc::SOCK_NONBLOCK | libc::SOCK_CLOEXEC, 0) {
            -1 => return Err(io::Error::last_os_error()),
            descriptor => OwnedFd::from_raw_fd(descriptor),
        }
    };
    let size = size_of_val(address) as libc::socklen_t;
    // SAFETY: the address has that size.
    while unsafe { libc::connect(socket.as_raw_fd(), std::ptr::from_ref(address).cast(), size) } != 0 {
        match io::Error::last_os_error() {
            error if !is_transient(&error) => return Err(error),
            _ if deadline.has_passed() => return Err(ErrorKind::TimedOut.into()),
            _ => deadline.or_sooner(Deadline::after(NANOS_BETWEEN_CHECKS)).poll(&mut [])?,
        }
    }
    Ok(socket)
}

exports! {
    pub extern "C" fn roc_fx_tcp_connect(out: Out<Outcome<RawList>>, host: &RocStr, port: u16, timeout: u64) {
        answer_waiting(out, |console| {
            console.flush_quietly();
            let deadline = Deadline::after(timeout);
            let addresses = addresses(host, port, deadline)?;
            let attempt = move || connect(addresses, deadline);
            open(console, if caught::is_catching() { on_a_thread(deadline, attempt) } else { attempt() }?)
        });
    }

    pub extern "C" fn roc_fx_tcp_listen(out: Out<Outcome<RawList>>, host: &RocStr, port: u16, timeout: u64) {
        answer_waiting(out, |console| {
            console.flush_quietly();
            let listener = TcpListener::bind(&addresses(host, port, Deadline::after(timeout))?[..])?;
            listener.set_nonblocking(true)?;
            Ok(console.handles.open(listener))
        });
    }

    pub extern "C" fn roc_fx_tcp_accept(out: Out<Outcome<RawList>>, handle: &RawList, timeout: u64) {
        answer_waiting(out, |console| {
            console.flush_quietly();
            let (stream, _) = Deadline::after(timeout).retry(resource(console, handle)?, libc::POLLIN, TcpListener::accept)?;
            open(console, stream)
        });
    }

    pub extern "C" fn roc_fx_tcp_local_port(out: Out<Outcome<u64>>, handle: &RawList) {
        answer(out, |console| Ok(resource::<TcpListener>(console, handle)?.local_addr()?.port().into()));
    }

    pub extern "C" fn roc_fx_unix_connect(out: Out<Outcome<RawList>>, path: &Bytes, timeout: u64) {
        answer_waiting(out, |console| {
            console.flush_quietly();
            let socket = connect_unix(&unix_address(path)?, Deadline::after(timeout))?;
            Ok(console.handles.open(Channel::of_socket(socket)))
        });
    }

    pub extern "C" fn roc_fx_unix_listen(out: Out<Outcome<RawList>>, path: &Bytes) {
        answer_waiting(out, |console| {
            console.flush_quietly();
            let listener = unix_address(path).and_then(|_| UnixListener::bind(as_path(path)))?;
            listener.set_nonblocking(true)?;
            Ok(console.handles.open(listener))
        });
    }

    pub extern "C" fn roc_fx_unix_accept(out: Out<Outcome<RawList>>, handle: &RawList, timeout: u64) {
        answer_waiting(out, |console| {
            console.flush_quietly();
            let (stream, _) = Deadline::after(timeout).retry(resource(console, handle)?, libc::POLLIN, UnixListener::accept)?;
            stream.set_nonblocking(true)?;
            Ok(console.handles.open(Channel::of_socket(stream)))
        });
    }

    pub extern "C" fn roc_fx_handle_close(handle: &RawList) {
        with_console(|console| console.handles.close(handle));
    }
}
