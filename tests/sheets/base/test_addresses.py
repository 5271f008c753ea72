"""With made-up adapters. Nothing here touches a network."""

import ifaddr
import pytest

from sheets.base import addresses

VIRTUAL = [
    ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
    ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.80.1"),
    ("Hyper-V Virtual Ethernet Adapter", "192.168.144.1"),
    ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"),
    ("WireGuard Tunnel", "192.168.2.5"),
    ("TAP-Windows Adapter V9", "192.168.9.6"),
    ("bridge100", "192.168.64.1"),
    ("wg0", "192.168.2.5"),
    ("docker0", "172.17.0.1"),
    ("ztabcdef12", "192.168.192.40"),
    ("something new", "192.168.77.1"),
]


@pytest.fixture
def adapters(monkeypatch):
    def have(*pairs):
        made = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in pairs]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)

    return have


@pytest.mark.parametrize(
    "real", ["Intel(R) Wi-Fi 6 AX201 160MHz", "Realtek PCIe GbE Controller", "en0", "wlp2s0", "br0"]
)
def test_the_rooms_network_comes_first_and_the_others_follow(adapters, real):
    for name, address in VIRTUAL:
        adapters(("lo", "127.0.0.1"), (name, address), ("en5", "169.254.3.4"), (real, "10.0.0.23"))
        assert addresses.lan_addresses() == ["10.0.0.23", address], name


def test_another_address_is_a_tap_away_and_lasts_while_the_machine_has_it(cast, adapters, settings):
    settings.ON_LAN = True
    adapters(("wlan0", "10.0.0.23"), ("eth0", "192.168.1.9"))
    browser, invite = cast.gm.browser, f"/tables/{cast.table}/invite/"
    here = {"headers": {"Host": "localhost"}}
    first = browser.get(invite, **here).text
    assert "http://10.0.0.23:80/join/" in first and 'value="192.168.1.9"' in first

    def choose(address):
        return browser.post(f"{invite}address/", {"address": address}, **here)

    assert choose("elsewhere.example").status_code == 409
    second = browser.get(choose("192.168.1.9").url, **here).text
    assert "http://192.168.1.9:80/join/" in second and 'value="10.0.0.23"' in second
    adapters(("wlan0", "10.0.0.23"))
    third = browser.get(invite, **here).text
    assert "http://10.0.0.23:80/join/" in third and 'name="address"' not in third
