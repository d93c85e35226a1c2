//! One request and its response, with nothing on the Roc heap, so that any thread can make it.

use std::io::ErrorKind;
use std::time::Duration;

use roc_runtime::caught::Interruption;
use ureq::tls::TlsConfig;
use ureq::{Agent, Body, Error, http};

pub(crate) struct Head {
    pub status: u16,
    pub headers: Vec<(String, String)>,
}

#[derive(Clone)]
pub(crate) enum Failure {
    Timeout,
    Network,
    BadBody,
    Other(String),
    /// A caught signal ends only a wait, and not the exchange.
    Interrupted,
    /// The rest are for streaming. This one too ends only a wait.
    NotReady,
    TooLong,
    Closed,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match error {
            Error::Timeout(_) => Failure::Timeout,
            // A refused certificate is an I/O error too, but its text is worth having.
            Error::Io(cause) if cause.kind() != ErrorKind::InvalidData => Failure::Network,
            Error::HostNotFound | Error::ConnectionFailed => Failure::Network,
            other => Failure::Other(other.to_string()),
        }
    }
}

impl From<Interruption> for Failure {
    fn from(_: Interruption) -> Failure {
        Failure::Interrupted
    }
}

impl Failure {
    pub fn in_body(error: std::io::Error) -> Failure {
        if matches!(Error::from(error), Error::Timeout(_)) { Failure::Timeout } else { Failure::BadBody }
    }
}

/// It keeps no connection for later: the server may close one just as the next request goes out.
pub(crate) fn new_agent() -> Agent {
    let config = Agent::config_builder().http_status_as_error(false).allow_non_standard_methods(true);
    config
        .max_idle_connections(0)
        .max_redirects(0)
        .proxy(None)
        .user_agent("roc")
        .tls_config(tls_config())
        .build()
        .into()
}

/// TLS with Mozilla's root certificates. ureq is built without a default, so every agent needs this.
#[allow(deprecated, reason = "rustls discourages ring only because it has no post-quantum key exchange")]
pub fn tls_config() -> TlsConfig {
    TlsConfig::builder().unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into()).build()
}

/// Returns once the headers are in. A timeout of zero is none.
pub(crate) fn send(
    agent: &Agent,
    request: http::request::Builder,
    body: &[u8],
    timeout_ms: u64,
) -> Result<(Head, Body), Failure> {
    // These methods state a length even of zero, and the others only if there is a body.
    let method = request.method_ref().map(http::Method::as_str);
    let has_length = !body.is_empty() || matches!(method, Some("POST" | "PUT" | "PATCH"));
    let sent = if has_length { run(agent, request, body, timeout_ms) } else { run(agent, request, (), timeout_ms) };
    let (parts, body) = sent?.into_parts();
    let headers = parts.headers.iter();
    let headers =
        headers.map(|(name, value)| (name.to_string(), String::from_utf8_lossy(value.as_bytes()).into_owned()));
    Ok((Head { status: parts.status.as_u16(), headers: headers.collect() }, body))
}

fn run(
    agent: &Agent,
    request: http::request::Builder,
    body: impl ureq::AsSendBody,
    timeout_ms: u64,
) -> Result<http::Response<Body>, Error> {
    // A longer timeout is as good as none, and could overflow the clock.
    let timeout = (1..=u32::MAX.into()).contains(&timeout_ms).then(|| Duration::from_millis(timeout_ms));
    agent.run(agent.configure_request(request.body(body)?).timeout_global(timeout).build())
}
