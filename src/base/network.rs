//! The client for the few commands that are given an address to read. It uses the system's
//! certificates, and the proxy that the environment names.

use std::env;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use ureq::config::ConfigBuilder;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::AgentScope;
use ureq::{Agent, Error, Proxy, ProxyProtocol};
use url::{Host, Url};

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
        Error::Io(error) => match error.get_ref().and_then(|inner| inner.downcast_ref()) {
            Some(error) => tls_cause(error),
            None => error.to_string(),
        },
        Error::Rustls(error) => tls_cause(error),
        other => other.to_string(),
    }
}

fn tls_cause(error: &rustls::Error) -> String {
    match error {
        rustls::Error::InvalidCertificate(reason) => format!(
            "the host's certificate is not trusted ({reason}); \
             a private authority belongs in the system's store or, on Linux, in SSL_CERT_FILE"
        ),
        other => format!("no secure connection could be made ({other})"),
    }
}

pub fn is_loopback(url: &Url) -> bool {
    url.host_str() == Some("localhost") || ip_of(url).is_some_and(|ip| ip.is_loopback())
}

fn ip_of(url: &Url) -> Option<IpAddr> {
    match url.host()? {
        Host::Ipv4(ip) => Some(ip.into()),
        Host::Ipv6(ip) => Some(ip.into()),
        Host::Domain(_) => None,
    }
}

/// The proxy that curl would use, except that loopback never has one. The client's own choice
/// ignores the scheme, and prefers `ALL_PROXY`, which often names a SOCKS proxy.
pub fn proxy_for(url: &Url) -> Result<Option<Proxy>, String> {
    let exempt = proxy_variable("no").unwrap_or_default();
    let mut exempt = exempt.split([',', ' ']);
    if is_loopback(url) || exempt.any(|entry| exempts(entry, url)) {
        return Ok(None);
    }

    let Some(address) = proxy_variable(url.scheme()).or_else(|| proxy_variable("all")) else {
        return Ok(None);
    };
    match Proxy::new(&address) {
        Ok(proxy) if matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https) => {
            Ok(Some(proxy))
        }
        _ => Err(format!(
            "the proxy in the environment is no HTTP proxy; \
             name one in {}_proxy, or list the host in no_proxy",
            url.scheme()
        )),
    }
}

/// `https` gives the value of `https_proxy`, or else of `HTTPS_PROXY`.
fn proxy_variable(prefix: &str) -> Option<String> {
    let name = format!("{prefix}_proxy");
    for name in [name.clone(), name.to_ascii_uppercase()] {
        if let Ok(value) = env::var(name)
            && !value.is_empty()
        {
            return Some(value);
        }
    }
    None
}

/// An entry of `no_proxy` is `*`, a domain with those below it, an IP address or a range of them.
fn exempts(entry: &str, url: &Url) -> bool {
    if entry == "*" {
        return true;
    }

    let port = format!(":{}", url.port_or_known_default().unwrap_or_default());
    let entry = entry.strip_suffix(&port).unwrap_or(entry);
    if let Some(ip) = ip_of(url) {
        return is_in_range(ip, entry);
    }

    let domain = entry.trim_start_matches(['*', '.']).to_ascii_lowercase();
    let host = url.host_str().unwrap_or_default();
    !domain.is_empty() && (host == domain || host.ends_with(&format!(".{domain}")))
}

/// `range` is one address, or is like `10.0.0.0/8`.
fn is_in_range(ip: IpAddr, range: &str) -> bool {
    let (first, prefix) = range.split_once('/').unwrap_or((range, ""));
    let shared_bits = match (ip, first.trim_matches(['[', ']']).parse()) {
        (_, Ok(first)) if ip == first => return true,
        (IpAddr::V4(a), Ok(IpAddr::V4(b))) => (a.to_bits() ^ b.to_bits()).leading_zeros(),
        (IpAddr::V6(a), Ok(IpAddr::V6(b))) => (a.to_bits() ^ b.to_bits()).leading_zeros(),
        _ => return false,
    };
    prefix
        .parse()
        .is_ok_and(|prefix: u32| shared_bits >= prefix)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_proxy_takes_domains_addresses_and_ranges() {
        for (entry, url, expected) in [
            ("corp.test", "https://kb.corp.test/", true),
            ("*.Corp.test", "https://kb.corp.test/", true),
            ("corp.test:443", "https://corp.test/", true),
            ("corp.test:80", "https://corp.test/", false),
            ("corp.test", "https://notcorp.test/", false),
            ("", "https://corp.test./", false),
            ("192.0.2.0/24", "http://192.0.2.7/", true),
            ("192.0.2.0/30", "http://192.0.2.7/", false),
            ("192.0.2.6", "http://192.0.2.7/", false),
            ("2001:db8::/32", "http://[2001:db8::1]/", true),
        ] {
            let url = Url::parse(url).unwrap();
            assert_eq!(exempts(entry, &url), expected, "{entry} {url}");
        }
    }
}
