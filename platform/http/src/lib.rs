//! The hosted function of `Http`. It is a crate of its own so that only the programs that use it link TLS.

use std::sync::LazyLock;
use std::time::Duration;

use roc_runtime::{Out, Pair, RocList, RocStr, exports, with_console};
use ureq::tls::TlsConfig;
use ureq::{Agent, Error, http};

type Headers = RocList<Pair<RocStr>>;

/// `(List (Str, Str), List U8, U16, Bool)`
#[repr(C)]
pub struct Response {
    headers: Headers,
    body: RocList<u8>,
    status: u16,
    /// It stands in for a failure, and came from no server.
    is_failure: bool,
}

/// It keeps no connection for later: the server may close one just as the next request goes out.
static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    let config = Agent::config_builder().http_status_as_error(false).allow_non_standard_methods(true);
    config
        .max_idle_connections(0)
        .max_redirects(0)
        .proxy(None)
        .user_agent("roc")
        .tls_config(tls_config())
        .build()
        .into()
});

/// TLS with Mozilla's root certificates. ureq is built without a default, so every agent needs this.
#[allow(deprecated, reason = "rustls discourages ring only because it has no post-quantum key exchange")]
pub fn tls_config() -> TlsConfig {
    TlsConfig::builder().unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into()).build()
}

exports! {
    /// A failure is told as the response that `Http.send!` turns into that error.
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
            let request = http::Request::builder().method(&**method).uri(&**uri);
            let request = headers.iter().fold(request, |request, Pair(name, value)| request.header(&**name, value.as_bytes()));
            // These methods state a length even of zero, and the others only if there is a body.
            let has_length = !body.is_empty() || matches!(&**method, "POST" | "PUT" | "PATCH");
            let sent = if has_length { send(request, &**body, timeout_ms) } else { send(request, (), timeout_ms) };
            sent.map_or_else(|error| failure(&error), receive)
        }));
    }
}

fn send(
    request: http::request::Builder,
    body: impl ureq::AsSendBody,
    timeout_ms: u64,
) -> Result<http::Response<ureq::Body>, Error> {
    // A longer timeout is as good as none, and could overflow the clock.
    let timeout = (1..=u32::MAX.into()).contains(&timeout_ms).then(|| Duration::from_millis(timeout_ms));
    AGENT.run(AGENT.configure_request(request.body(body)?).timeout_global(timeout).build())
}

fn receive(mut response: http::Response<ureq::Body>) -> Response {
    let mut body = RocList::new();
    match std::io::copy(&mut response.body_mut().as_reader(), &mut body).map_err(Error::from) {
        Ok(_) => {}
        Err(timeout @ Error::Timeout(_)) => return failure(&timeout),
        Err(_) => return stand_in(500, "Bad Body"),
    }
    let text = |bytes: &[u8]| RocStr::from(&*String::from_utf8_lossy(bytes));
    let headers = response.headers().iter().map(|(name, value)| Pair(name.as_str().into(), text(value.as_bytes())));
    Response { headers: headers.collect(), body, status: response.status().as_u16(), is_failure: false }
}

fn failure(error: &Error) -> Response {
    match error {
        Error::Timeout(_) => stand_in(408, "Request Timeout"),
        // A refused certificate is an I/O error too, but its text is worth having.
        Error::Io(cause) if cause.kind() != std::io::ErrorKind::InvalidData => stand_in(500, "Network Error"),
        Error::HostNotFound | Error::ConnectionFailed => stand_in(500, "Network Error"),
        other => stand_in(500, &format!("OTHER ERROR\n{other}")),
    }
}

fn stand_in(status: u16, body: &str) -> Response {
    Response { headers: RocList::new(), body: body.as_bytes().into(), status, is_failure: true }
}
