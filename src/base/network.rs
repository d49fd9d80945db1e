//! The client for the few commands that are given an address to read. It uses the system's
//! certificates, and the proxy that the environment names.

use std::sync::Arc;
use std::time::Duration;
use ureq::config::ConfigBuilder;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::AgentScope;
use ureq::{Agent, Error};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// `timeout` is for a whole request, with its redirects and its body.
pub fn client(timeout: Duration) -> ConfigBuilder<AgentScope> {
    #[expect(
        deprecated,
        reason = "it lacks only post-quantum key exchange, and the other provider is a large C build"
    )]
    let provider = rustls::crypto::ring::default_provider();
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(provider))
        .build();

    Agent::config_builder()
        .tls_config(tls)
        .user_agent(concat!("zenrei/", env!("CARGO_PKG_VERSION")))
        .timeout_connect(Some(CONNECT_TIMEOUT))
        .timeout_global(Some(timeout))
}

/// In plain words, and without the address, which may hold a token.
pub fn cause_of(error: &Error) -> String {
    match error {
        Error::StatusCode(code) => format!("HTTP {code}"),
        Error::Timeout(_) | Error::BodyStalled => "the host did not answer in time".into(),
        Error::HostNotFound => "the host is not known".into(),
        Error::BadUri(_) | Error::Http(_) => "the address is malformed".into(),
        Error::BodyExceedsLimit(limit) => format!("larger than the limit of {} MiB", limit >> 20),
        Error::Io(error) => error.to_string(),
        other => other.to_string(),
    }
}
