//! The hosted functions of `Tcp`. A connection is a [`Channel`]. Timeouts are in nanoseconds.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::os::fd::OwnedFd;
use std::sync::mpsc;

use crate::Outcome;
use crate::channel::Channel;
use crate::outcome::{answer, resource};
use crate::waiting::Deadline;
use roc_runtime::abi::RawList;
use roc_runtime::{Console, Out, RocStr, exports, with_console};

/// The system's look-up takes no timeout, so one that has a deadline runs on a thread that can be left behind.
fn addresses(host: &str, port: u16, deadline: Deadline) -> io::Result<Vec<SocketAddr>> {
    let name = host.to_owned();
    let look_up = move || (name, port).to_socket_addrs().map(Vec::from_iter);
    let Some(time) = deadline.remaining().filter(|_| host.parse::<IpAddr>().is_err()) else { return look_up() };
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || drop(sender.send(look_up())))?;
    receiver.recv_timeout(time).map_err(|_| ErrorKind::TimedOut)?
}

fn connect(host: &str, port: u16, deadline: Deadline) -> io::Result<TcpStream> {
    let mut outcome = Err(ErrorKind::AddrNotAvailable.into());
    for address in addresses(host, port, deadline)? {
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
    Ok(console.handles.open(Channel::new(OwnedFd::from(stream).into(), 0)))
}

exports! {
    pub extern "C" fn roc_fx_tcp_connect(out: Out<Outcome<RawList>>, host: &RocStr, port: u16, timeout: u64) {
        answer(out, |console| {
            console.flush_quietly();
            open(console, connect(host, port, Deadline::after(timeout))?)
        });
    }

    pub extern "C" fn roc_fx_tcp_listen(out: Out<Outcome<RawList>>, host: &RocStr, port: u16, timeout: u64) {
        answer(out, |console| {
            console.flush_quietly();
            let listener = TcpListener::bind(&addresses(host, port, Deadline::after(timeout))?[..])?;
            listener.set_nonblocking(true)?;
            Ok(console.handles.open(listener))
        });
    }

    pub extern "C" fn roc_fx_tcp_accept(out: Out<Outcome<RawList>>, handle: &RawList, timeout: u64) {
        answer(out, |console| {
            console.flush_quietly();
            let (stream, _) = Deadline::after(timeout).retry(resource(console, handle)?, libc::POLLIN, TcpListener::accept)?;
            open(console, stream)
        });
    }

    pub extern "C" fn roc_fx_tcp_local_port(out: Out<Outcome<u64>>, handle: &RawList) {
        answer(out, |console| Ok(resource::<TcpListener>(console, handle)?.local_addr()?.port().into()));
    }

    pub extern "C" fn roc_fx_handle_close(handle: &RawList) {
        with_console(|console| console.handles.close(handle));
    }
}
