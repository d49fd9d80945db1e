//! A real nginx on loopback, and curl to visit it.

use crate::fixture::Site;
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command};

pub struct Nginx {
    process: Child,
    pub url: String,
}

pub struct Response {
    /// In lower case, with the status line.
    pub head: String,
    pub body: Vec<u8>,
}

impl Nginx {
    /// `directives` go in its one `server` block. Its own files go beside the site.
    pub fn start(site: &Site, directives: &str) -> Self {
        let address = TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap();
        let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|name| format!("{name}_temp_path tmp;"));
        let settings = format!(
            "daemon off; master_process off; pid nginx.pid; events {{}}
             http {{ access_log off; default_type application/octet-stream; {}
                     server {{ listen {address};\n{directives} }} }}",
            temporary.concat()
        );
        site.write("../nginx/nginx.conf", settings);
        let mut command = Command::new("nginx");
        command
            .args(["-e", "error.log", "-c", "nginx.conf", "-p"])
            .arg(site.path("../nginx/"));
        let process = command
            .spawn()
            .expect("nginx, which scripts/setup installs");
        let mut nginx = Self {
            process,
            url: format!("http://{address}"),
        };
        while TcpStream::connect(address).is_err() {
            assert!(
                nginx.process.try_wait().unwrap().is_none(),
                "{}",
                site.read("../nginx/error.log")
            );
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        nginx
    }

    /// `user` is `name:password`.
    pub fn get(&self, path: &str, user: &str) -> Response {
        self.curl(path, &["--user", user])
    }

    pub fn curl(&self, path: &str, options: &[&str]) -> Response {
        let url = format!("{}/{path}", self.url);
        let output = Command::new("curl")
            .args(["-si", "--noproxy", "*", &url])
            .args(options)
            .output()
            .unwrap()
            .stdout;
        let end = output
            .windows(4)
            .position(|bytes| bytes == b"\r\n\r\n")
            .unwrap()
            + 4;
        Response {
            head: String::from_utf8_lossy(&output[..end]).to_lowercase(),
            body: output[end..].into(),
        }
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
