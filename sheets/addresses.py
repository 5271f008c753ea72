"""The address at which other people can reach this site."""

from ipaddress import ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "tailscale")


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the room's Wi-Fi first."""
    found = [
        (
            adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS),
            not ip.ip.startswith("192.168."),
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def _asked_on_loopback(request: HttpRequest) -> bool:
    host = split_domain_port(request.get_host())[0]
    return host in ("localhost", "127.0.0.1", "[::1]", "0.0.0.0") or host.endswith(".localhost")


def reachable_by_others(request: HttpRequest) -> bool:
    return bool(settings.PUBLIC_URL or settings.ON_LAN or not _asked_on_loopback(request))


def shareable_url(request: HttpRequest, path: str) -> str:
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    if settings.ON_LAN and _asked_on_loopback(request) and (addresses := lan_addresses()):
        return f"http://{addresses[0]}:{request.get_port()}{path}"
    return request.build_absolute_uri(path)
