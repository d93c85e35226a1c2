//! What Roc calls. A failure is told as a response that stands in for it, which each dialect's `Http` knows by its body.

use std::sync::LazyLock;
use std::time::Duration;

use roc_runtime::abi::RawList;
use roc_runtime::{Out, Pair, RocList, RocStr, caught, exports, with_console};
use ureq::{Agent, http};

use crate::streaming::Exchange;
use crate::transfer::{Failure, Head, new_agent, send};

type Headers = RocList<Pair<RocStr>>;

/// `(List (Str, Str), List U8, U16, Bool)`
#[repr(C)]
#[derive(Default)]
pub struct Response {
    headers: Headers,
    body: RocList<u8>,
    status: u16,
    /// It stands in for a failure, and came from no server.
    is_failure: bool,
}

impl From<&Head> for Response {
    fn from(head: &Head) -> Response {
        let headers = head.headers.iter().map(|(name, value)| Pair(name.as_str().into(), value.as_str().into()));
        Response { headers: headers.collect(), status: head.status, ..Response::default() }
    }
}

fn stand_in(failure: Failure) -> Response {
    let (status, body) = match &failure {
        Failure::Timeout => (408, "Request Timeout"),
        Failure::Network => (500, "Network Error"),
        Failure::BadBody => (500, "Bad Body"),
        Failure::Other(text) => (500, &*format!("OTHER ERROR\n{text}")),
        Failure::Interrupted => (500, "Interrupted"),
        Failure::NotReady => (500, "Not Ready"),
        Failure::TooLong => (500, "Too Long"),
        Failure::Closed => (500, "Closed"),
    };
    Response { headers: RocList::new(), body: body.as_bytes().into(), status, is_failure: true }
}

fn request(method: &str, uri: &str, headers: &Headers) -> http::request::Builder {
    let request = http::Request::builder().method(method).uri(uri);
    headers.iter().fold(request, |request, Pair(name, value)| request.header(&**name, value.as_bytes()))
}

fn send_here(request: http::request::Builder, body: &[u8], timeout_ms: u64) -> Result<Response, Failure> {
    static AGENT: LazyLock<Agent> = LazyLock::new(new_agent);
    let (head, body) = send(&AGENT, request, body, timeout_ms)?;
    let mut response = Response::from(&head);
    std::io::copy(&mut body.into_reader(), &mut response.body).map_err(Failure::in_body)?;
    Ok(response)
}

/// A signal cannot stop ureq, but it can stop the wait for a thread.
fn send_on_a_thread(request: http::request::Builder, body: &[u8], timeout_ms: u64) -> Result<Response, Failure> {
    caught::check().map_err(|_| Failure::Interrupted)?;
    let mut exchange = Exchange::default();
    exchange.start(0, request, body, timeout_ms);
    let head = Response::from(exchange.head(0, Duration::MAX, Duration::MAX)?);
    Ok(Response { body: exchange.read_to_end(Duration::MAX, usize::MAX)?[..].into(), ..head })
}

fn with_exchange(
    out: Out<Response>,
    handle: &RawList,
    action: impl FnOnce(&mut Exchange) -> Result<Response, Failure>,
) {
    out.write(with_console(|console| {
        console.flush_quietly();
        console.handles.get(handle).ok_or(Failure::Closed).and_then(action).unwrap_or_else(stand_in)
    }));
}

exports! {
    pub extern "C" fn roc_fx_http_send(
        out: Out<Response>,
        method: &RocStr,
        uri: &RocStr,
        headers: &Headers,
        body: &RocList<u8>,
        timeout_ms: u64,
    ) {
        out.write(with_console(|console| {
            console.flush_quietly();
            let make = if caught::is_catching() { send_on_a_thread } else { send_here };
            make(request(method, uri, headers), body, timeout_ms).unwrap_or_else(stand_in)
        }));
    }

    pub extern "C" fn roc_fx_http_open(out: Out<RawList>) {
        out.write(with_console(|console| console.handles.open(Exchange::default())));
    }

    /// The head of the exchange's request of this index, which is started if it has not been.
    pub extern "C" fn roc_fx_http_head(
        out: Out<Response>,
        handle: &RawList,
        index: usize,
        method: &RocStr,
        uri: &RocStr,
        headers: &Headers,
        body: &RocList<u8>,
        timeout_ms: u64,
        idle_nanos: u64,
        patience_nanos: u64,
    ) {
        with_exchange(out, handle, |exchange| {
            exchange.start(index, request(method, uri, headers), body, timeout_ms);
            exchange.head(index, Duration::from_nanos(idle_nanos), Duration::from_nanos(patience_nanos)).map(Response::from)
        });
    }

    /// The next chunk of the body, or all the rest if it is within the limit.
    pub extern "C" fn roc_fx_http_read(out: Out<Response>, handle: &RawList, idle_nanos: u64, reads_all: bool, limit: usize) {
        with_exchange(out, handle, |exchange| {
            let idle = Duration::from_nanos(idle_nanos);
            let bytes = if reads_all { exchange.read_to_end(idle, limit) } else { exchange.read_chunk(idle) }?;
            Ok(Response { body: bytes[..].into(), ..Response::default() })
        });
    }
}
