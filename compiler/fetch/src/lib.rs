//! Downloads packages into the cache, and makes and unpacks the bundles of Roc 0.1.
//!
//! The archive is held in memory until its hash has been checked. It is then unpacked into a temporary folder, which is
//! renamed into place, so the cache holds a package whole or not at all, and two downloads at once do no harm.

mod archive;
mod bundle;
#[cfg(test)]
mod tests;

use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use base64::Engine;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use roc_load::PackageUrl;

use crate::archive::Rules;
pub use crate::bundle::{bundle, unbundle};

/// Puts the package into `folder`, unless it is there already. It may take `limit` bytes as it is sent, and again
/// uncompressed. The error is a sentence for the user.
pub fn download(url: &PackageUrl, folder: &Path, limit: u64) -> Result<(), String> {
    let rules = if url.is_bundle() { Rules::Bundle } else { Rules::Classic };
    if rules.is_installed(folder) {
        return Ok(());
    }
    let sent = receive(&url.address, limit, rules)?;
    if rules == Rules::Bundle {
        return bundle::install(&sent, &url.hash, folder, limit);
    }
    let tar = decompress(&url.address, &sent, limit)?;
    let hash = hash(&tar);
    if hash != url.hash {
        return Err(format!("What the server sent is not what the URL promises. Its hash is:\n    {hash}"));
    }
    archive::install(&tar[..], folder, rules, limit)
}

fn hash(tar: &[u8]) -> String {
    base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(blake3::hash(tar).as_bytes())
}

fn agent(address: &str) -> ureq::Agent {
    let config = ureq::Agent::config_builder()
        .tls_config(roc_http::tls_config())
        .timeout_resolve(Some(Duration::from_secs(30)))
        .timeout_connect(Some(Duration::from_secs(30)))
        .timeout_recv_response(Some(Duration::from_secs(60)))
        .timeout_global(Some(Duration::from_secs(30 * 60)));
    // Plain HTTP is for loopback only, so neither a redirect nor a proxy may take it elsewhere.
    let config =
        if address.starts_with("https:") { config.https_only(true) } else { config.max_redirects(0).proxy(None) };
    config.build().into()
}

fn receive(address: &str, limit: u64, rules: Rules) -> Result<Vec<u8>, String> {
    let response = agent(address).get(address).call().map_err(|error| match error {
        ureq::Error::StatusCode(status) => format!("The server answered with status {status}."),
        error => format!("The server cannot be reached: {error}."),
    })?;
    if !response.status().is_success() {
        return Err(format!("The server answered with status {}.", response.status().as_u16()));
    }
    let length = response.body().content_length();
    if length.is_some_and(|length| length > limit) {
        return Err(too_large(limit, rules));
    }
    eprintln!("Downloading {address}");
    let body = progress_bar(length).wrap_read(response.into_body().into_reader());
    read_at_most(limit, rules, body, |error| format!("The download broke off: {error}."))
}

/// It draws only on a terminal.
fn progress_bar(length: Option<u64>) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (ProgressBar::new(length), "{bar:40} {bytes} of {total_bytes}"),
        None => (ProgressBar::no_length(), "{spinner} {bytes}"),
    };
    bar.with_style(ProgressStyle::with_template(template).expect("both are valid"))
        .with_finish(ProgressFinish::AndClear)
}

fn decompress(address: &str, sent: &[u8], limit: u64) -> Result<Vec<u8>, String> {
    let reader: Box<dyn Read> = match address.rsplit_once('.') {
        Some((_, "br")) => Box::new(brotli_decompressor::Decompressor::new(sent, 1 << 16)),
        Some((_, "gz")) => Box::new(flate2::read::MultiGzDecoder::new(sent)),
        _ => Box::new(sent),
    };
    read_at_most(limit, Rules::Classic, reader, |error| {
        format!("What the server sent cannot be decompressed: {error}.")
    })
}

fn read_at_most(
    limit: u64,
    rules: Rules,
    reader: impl Read,
    explain: impl FnOnce(io::Error) -> String,
) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    reader.take(limit.saturating_add(1)).read_to_end(&mut bytes).map_err(explain)?;
    if bytes.len() as u64 > limit { Err(too_large(limit, rules)) } else { Ok(bytes) }
}

fn too_large(limit: u64, rules: Rules) -> String {
    let flag = if rules == Rules::Bundle { ", which `--max-package-mb` sets" } else { "" };
    format!("It is larger than the limit of {} MB{flag}.", limit >> 20)
}
