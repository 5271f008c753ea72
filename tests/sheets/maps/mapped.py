"""An adventure with a map, run through the API."""

import io

from PIL import Image

from tests.maps import as_file


class Mapped:
    def __init__(self, gm, content, name="map.json"):
        content = content if isinstance(content, bytes) else as_file(content)
        self.gm, self.adventure = gm, gm.call("POST", f"adventures?name={name}", content)["id"]
        self.path = f"adventures/{self.adventure}"
        self.id = gm.call("GET", f"{self.path}/maps")[0]

    def enter(self, *keys):
        for key in keys:
            self.gm.call("POST", f"{self.path}/places/{key}/enter")

    def do(self, verb, **asked):
        return self.gm.call("POST", f"map/{verb}", {"id": self.id, **asked})


def keys_for(member):
    reply = member.api("GET", "map")
    return None if reply.status_code == 404 else [one["key"] for one in reply.json()["places"]]


def piece_paths(member):
    return [one["url"].split("/", 5)[5] for one in member.call("GET", "map")["pictures"]]


def colours_for(member):
    """Of every pixel that they can get, clear or not: "R", "G" or "B"."""
    found = set()
    for path in piece_paths(member):
        picture = Image.open(io.BytesIO(member.api("GET", path).content)).convert("RGB")
        for _count, colour in picture.getcolors(10**6):
            if max(colour) > 200 and sorted(colour)[1] < 60:
                found.add("RGB"[colour.index(max(colour))])
    return found
