"""This machine's addresses, read from its interfaces without contacting anyone."""

import errno
import re
import socket
from ipaddress import IPv4Address

import ifaddr

from config.environment import SetupError

EVERY_INTERFACE = ("0.0.0.0", "::")
# Unix names an adapter by its kind. Windows names it by a GUID, and describes it in words.
_VIRTUAL = re.compile(
    r"^(br-|bridge\d|docker|lx[cd]|podman|tap|u?tun|vbox|veth|virbr|vme?net|wg|zt)"
    r"|bluetooth|hyper-v|loopback|tailscale|tunnel|virtual|vmware|vpn|wintun|wireguard|zerotier",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|802\.11", re.IGNORECASE)


def lan_addresses() -> list[str]:
    """The addresses by which a phone might reach this machine, the likeliest first."""
    found = [
        (_is(_VIRTUAL, adapter), not address.is_private, not _is(_WIRELESS, adapter), str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not address.is_loopback and not address.is_link_local
    ]
    return [address for *_, address in sorted(found, key=lambda entry: entry[:-1])]


def _is(kind: re.Pattern[str], adapter: ifaddr.Adapter) -> bool:
    names = (adapter.nice_name, *(ip.nice_name for ip in adapter.ips))
    return any(kind.search(name) for name in names)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(f"port {port} is in use. Choose another with --port.") from error
        raise SetupError(f"cannot listen on {host}, port {port}: {error.strerror}") from error
