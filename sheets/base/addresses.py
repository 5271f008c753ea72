"""The address at which other people can reach this site."""

import re
from ipaddress import ip_address, ip_network
from typing import NamedTuple

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.translation import gettext as _

from rulesets.engine import Refusal

# Linux and macOS give an adapter a short name. Windows gives a description.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vmenet|vnic|vbox|bridge\d{3}|lx[cd]br|incusbr|podman|cni"
    r"|u?tun|tap|wg|zt|feth|ppp|ipsec|ham\d|nordlynx)"
    r"|virtual|vmware|hyper-v|parallels|vpn|wireguard|wintun|tunnel|tailscale|zerotier|hamachi"
    r"|anyconnect|loopback|bluetooth",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
# VirtualBox's default, and the range that mesh VPNs take.
_VIRTUAL_RANGES = (ip_network("192.168.56.0/24"), ip_network("100.64.0.0/10"))
_CHOSEN = "lan_address"  # in the session


class Network(NamedTuple):
    address: str
    adapter: str


def networks() -> list[Network]:
    """This machine's IPv4 addresses, the likeliest to be the room's Wi-Fi first."""
    found = {
        Network(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    }
    return sorted(found, key=lambda network: (_doubts(network), network))


def _doubts(network: Network) -> tuple[bool, ...]:
    """Reasons to think that the room's phones are not on it, the strongest first."""
    address = ip_address(network.address)
    return (
        bool(_VIRTUAL.search(network.adapter)),
        not _WIRELESS.search(network.adapter),
        any(address in virtual for virtual in _VIRTUAL_RANGES),
        network.address.endswith(".1"),  # in a room that is the router; so we made this network
        not address.is_private,
        not network.address.startswith("192.168."),
    )


def lan_addresses() -> list[str]:
    return [network.address for network in networks()]


def other_networks(request: HttpRequest) -> list[Network]:
    """Those that this browser's links could name in place of the one that they do."""
    if (in_use := _lan_address(request)) is None:
        return []
    return [network for network in networks() if network.address != in_use]


def choose(request: HttpRequest, address: str) -> None:
    """It holds for every link and QR code that this browser is shown."""
    if _lan_address(request) is None or address not in lan_addresses():
        raise Refusal(_("This computer cannot be reached at that address now."))
    request.session[_CHOSEN] = address


def _lan_address(request: HttpRequest) -> str | None:
    """What stands in for "localhost" in links, where something has to."""
    if settings.PUBLIC_URL or not settings.ON_LAN or not _asked_on_loopback(request):
        return None
    addresses, chosen = lan_addresses(), request.session.get(_CHOSEN)
    return chosen if chosen in addresses else next(iter(addresses), None)


def _asked_on_loopback(request: HttpRequest) -> bool:
    host = split_domain_port(request.get_host())[0]
    return host in ("localhost", "127.0.0.1", "[::1]", "0.0.0.0") or host.endswith(".localhost")


def reachable_by_others(request: HttpRequest) -> bool:
    return bool(settings.PUBLIC_URL or settings.ON_LAN or not _asked_on_loopback(request))


def shareable_url(request: HttpRequest, path: str) -> str:
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    if address := _lan_address(request):
        return f"http://{address}:{request.get_port()}{path}"
    return request.build_absolute_uri(path)
