"""This machine's addresses, read from its interfaces without contacting anyone."""

import errno
import socket
from ipaddress import IPv4Address

import ifaddr

from config.environment import SetupError

EVERY_INTERFACE = ("0.0.0.0", "::")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


def lan_addresses() -> list[str]:
    """The addresses by which a phone might reach this machine, the likeliest first."""
    found = [
        (adapter.name.startswith(_VIRTUAL), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not address.is_loopback and not address.is_link_local
    ]
    return [address for *_, address in sorted(found, key=lambda entry: entry[:2])]


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(f"port {port} is in use. Choose another with --port.") from error
        raise SetupError(f"cannot listen on {host}, port {port}: {error.strerror}") from error
