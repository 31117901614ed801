"""Debian's Caddy and nginx with the recipe's files. They listen on loopback, and call nobody."""

import os
import signal
import ssl

import trustme

from tests.hosting.slow.server.recipe import DOMAIN, adapted
from tests.server import require
from tests.services import Service, free_port


class Proxy(Service):
    shutdown = signal.SIGTERM
    authority: str

    def __init__(self):
        super().__init__()
        self.upstream = free_port()

    def trust(self):
        """Trusts this proxy's authority, and no other."""
        return ssl.create_default_context(cafile=self.folder / self.authority)


class Caddy(Proxy):
    # Only its debug log says when the certificate, which it makes in the background, is in use.
    ready = "added certificate to cache"
    authority = "caddy/pki/authorities/local/root.crt"

    def command(self):
        site = {"cards.example.org": DOMAIN, "127.0.0.1:8000": f"127.0.0.1:{self.upstream}"}
        options = [
            "debug",
            "admin off",
            "local_certs",
            "skip_install_trust",
            "ocsp_stapling off",
            "auto_https disable_redirects",
            "default_bind 127.0.0.1",
            f"https_port {self.port}",
        ]
        lines = ["{", *options, "}", adapted("Caddyfile", site)]
        (self.folder / "Caddyfile").write_text("\n".join(lines))
        homes = [f"{name}={self.folder}" for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")]
        return ["env", *homes, require("caddy", "caddy"), "run", "--config", "Caddyfile"]


class Nginx(Proxy):
    ready = "event method"
    authority = "authority.pem"

    def __init__(self, changes=()):
        super().__init__()
        self.changes = dict(changes)

    def command(self):
        # Debian keeps it off an ordinary user's PATH.
        debians = "/usr/sbin/nginx"
        program = require(debians if os.access(debians, os.X_OK) else "nginx", "nginx")
        self._issue_certificate()
        site = {
            "listen 80;": f"listen unix:{self.folder}/http.socket;",
            "listen 443 ssl;": f"listen 127.0.0.1:{self.port} ssl;",
            "listen [::]:80;": "",
            "listen [::]:443 ssl;": "",
            "/etc/letsencrypt/live/cards.example.org": self.folder,
            "cards.example.org": DOMAIN,
            "127.0.0.1:8000": f"127.0.0.1:{self.upstream}",
        }
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        lines = [
            "daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}",
            "http {",
            *(f"{kind}_temp_path {kind};" for kind in kinds),
            adapted("nginx.conf", site | self.changes),
            "}",
        ]
        (self.folder / "nginx.conf").write_text("\n".join(lines))
        return [program, "-e", "stderr", "-p", self.folder, "-c", "nginx.conf"]

    def _issue_certificate(self):
        authority = trustme.CA()
        issued = authority.issue_cert(DOMAIN)
        authority.cert_pem.write_to_path(self.folder / self.authority)
        issued.cert_chain_pems[0].write_to_path(self.folder / "fullchain.pem")
        issued.private_key_pem.write_to_path(self.folder / "privkey.pem")
