//! `--fetch-images`: copies of the images that posts show from other servers.
//!
//! The addresses come from texts that anyone may have written. So only an image is kept, whatever
//! the host says that it sent, and a cloud's metadata service is never asked.

use super::destination::{Destination, Written};
use crate::base::{hash, network};
use crate::text::regex;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};
use std::time::Duration;
use ureq::config::Config;
use ureq::http::Uri;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};
use ureq::{Agent, Error, ResponseExt};

/// Below `content/`.
const FOLDER: &str = "images";
const MAX_IMAGE_BYTES: u64 = 20 << 20;
const MAX_TOTAL_BYTES: u64 = 4 << 30;
const TIMEOUT: Duration = Duration::from_secs(30);
/// A host that is gone would otherwise cost a time-out for each of its images.
const MAX_TIMEOUTS_PER_HOST: usize = 3;
/// Those of Alibaba Cloud and of AWS. The others are link-local.
const METADATA_SERVICES: [IpAddr; 2] = [
    IpAddr::V4(Ipv4Addr::new(100, 100, 100, 200)),
    IpAddr::V6(Ipv6Addr::new(0xfd00, 0xec2, 0, 0, 0, 0, 0, 0x254)),
];

/// Each kind's extension, and bytes that it has at an offset.
const SIGNATURES: [(&str, usize, &[u8]); 5] = [
    ("png", 0, b"\x89PNG\r\n\x1a\n"),
    ("jpg", 0, b"\xff\xd8\xff"),
    ("gif", 0, b"GIF8"),
    ("webp", 8, b"WEBPVP8"),
    ("avif", 4, b"ftypavif"),
];
const SVG: &str = "svg";

/// The copy's name below `content/`, or why there is none.
type Copy = Result<String, String>;

#[derive(Clone, Default)]
struct HostRecord {
    requests: usize,
    timeouts: usize,
}

pub struct RemoteImages<'a> {
    destination: &'a Destination,
    agent: Agent,
    /// By address, so that each is asked for once.
    copies: Mutex<FxHashMap<String, Arc<OnceLock<Copy>>>>,
    hosts: Mutex<BTreeMap<String, HostRecord>>,
    total_bytes: AtomicU64,
    new_count: AtomicUsize,
}

impl<'a> RemoteImages<'a> {
    pub fn new(destination: &'a Destination) -> Self {
        let config = network::client(TIMEOUT).build();
        Self {
            destination,
            agent: Agent::with_parts(config, DefaultConnector::new(), GuardedResolver),
            copies: Mutex::default(),
            hosts: Mutex::default(),
            total_bytes: AtomicU64::default(),
            new_count: AtomicUsize::default(),
        }
    }

    pub fn copy(&self, address: &str) -> Copy {
        let mut copies = self.copies.lock().expect("no holder panics");
        let copy = copies.entry(address.into()).or_default().clone();
        drop(copies);
        copy.get_or_init(|| self.fetch_and_keep(address)).clone()
    }

    /// How many files were written.
    pub fn new_count(&self) -> usize {
        self.new_count.load(Ordering::Relaxed)
    }

    pub fn requests_by_host(&self) -> BTreeMap<String, usize> {
        let hosts = self.hosts.lock().expect("no holder panics");
        let records = hosts.iter();
        records
            .map(|(host, record)| (host.clone(), record.requests))
            .collect()
    }

    fn fetch_and_keep(&self, address: &str) -> Copy {
        // The name comes from the address, so a later run finds the copy though the link has expired.
        let stem = format!("{FOLDER}/{:016x}", hash::of_bytes(address.as_bytes()));
        for extension in SIGNATURES
            .map(|(extension, ..)| extension)
            .iter()
            .chain(&[SVG])
        {
            let name = format!("{stem}.{extension}");
            if self.destination.has(&name) {
                return Ok(name);
            }
        }

        let bytes = self.fetch(address)?;
        let extension = extension_of(&bytes).ok_or("the host sent something that is no image")?;
        let name = format!("{stem}.{extension}");
        let written = self.destination.add(&name, &bytes[..]);
        if written.map_err(|error| error.to_string())? == Written::New {
            self.new_count.fetch_add(1, Ordering::Relaxed);
        }
        Ok(name)
    }

    fn fetch(&self, address: &str) -> Result<Vec<u8>, String> {
        if self.total_bytes.load(Ordering::Relaxed) > MAX_TOTAL_BYTES {
            return Err(format!(
                "past the limit of {} GiB in all",
                MAX_TOTAL_BYTES >> 30
            ));
        }

        let uri: Uri = address.parse().map_err(|_| "the address is malformed")?;
        let host = uri.host().unwrap_or_default().to_owned();
        if self.note(&host, |_| {}).timeouts >= MAX_TIMEOUTS_PER_HOST {
            return Err("the host did not answer in time".into());
        }

        let result = self.request(uri);
        let is_timeout = matches!(result, Err(Error::Timeout(_)));
        self.note(&host, |record| {
            record.requests += 1;
            record.timeouts += usize::from(is_timeout);
        });

        let bytes = result.map_err(|error| network::cause_of(&error))?;
        self.total_bytes
            .fetch_add(bytes.len() as u64, Ordering::Relaxed);
        Ok(bytes)
    }

    fn request(&self, uri: Uri) -> Result<Vec<u8>, Error> {
        let request = self.agent.get(uri).config().save_redirect_history(true);
        let mut response = request.build().call()?;

        // The first is the host that the post names.
        for uri in response
            .get_redirect_history()
            .into_iter()
            .flatten()
            .skip(1)
        {
            self.note(uri.host().unwrap_or_default(), |record| {
                record.requests += 1
            });
        }
        let body = response.body_mut().with_config();
        body.limit(MAX_IMAGE_BYTES).read_to_vec()
    }

    /// Changes what is known of a host, and returns it.
    fn note(&self, host: &str, change: impl FnOnce(&mut HostRecord)) -> HostRecord {
        let mut hosts = self.hosts.lock().expect("no holder panics");
        let record = hosts.entry(host.into()).or_default();
        change(record);
        record.clone()
    }
}

fn extension_of(bytes: &[u8]) -> Option<&'static str> {
    static SVG_START: LazyLock<regex::Regex> = LazyLock::new(|| {
        // A sign-in page has icons too, but does not start with one.
        regex(
            r"(?xs) ^ \x{feff}?
            (?: \s | <\?xml [^>]* > | <!DOCTYPE\x20svg [^>]* > | <!-- .*? --> )*
            <svg \s",
        )
    });

    for (extension, offset, signature) in SIGNATURES {
        if bytes
            .get(offset..)
            .is_some_and(|rest| rest.starts_with(signature))
        {
            return Some(extension);
        }
    }
    SVG_START
        .is_match(str::from_utf8(bytes).ok()?)
        .then_some(SVG)
}

/// Private addresses pass, since a team's wiki is on one.
#[derive(Debug)]
struct GuardedResolver;

impl Resolver for GuardedResolver {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, Error> {
        let addresses = DefaultResolver::default().resolve(uri, config, timeout)?;
        if addresses
            .iter()
            .any(|address| is_metadata_service(address.ip()))
        {
            let refusal = std::io::Error::other("the address of a cloud's metadata service");
            return Err(refusal.into());
        }
        Ok(addresses)
    }
}

fn is_metadata_service(address: IpAddr) -> bool {
    let address = address.to_canonical();
    let is_link_local = match address {
        IpAddr::V4(address) => address.is_link_local(),
        IpAddr::V6(address) => address.is_unicast_link_local(),
    };
    is_link_local || METADATA_SERVICES.contains(&address)
}

#[cfg(test)]
mod tests {
    use super::is_metadata_service;

    #[test]
    fn metadata_services_are_told_from_an_intranet() {
        for (address, expected) in [
            ("169.254.169.254", true),
            ("::ffff:169.254.169.254", true),
            ("100.100.100.200", true),
            ("fd00:ec2::254", true),
            ("10.0.0.7", false),
            ("127.0.0.1", false),
        ] {
            let found = is_metadata_service(address.parse().unwrap());
            assert_eq!(found, expected, "{address}");
        }
    }
}
