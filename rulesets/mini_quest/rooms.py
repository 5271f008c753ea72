"""Rolling a new room, and walking into one."""

from rulesets.engine import Roll
from rulesets.mini_quest.blows import begin_fight
from rulesets.mini_quest.chart import CHART
from rulesets.mini_quest.grid import Square
from rulesets.mini_quest.mapping import add_room
from rulesets.mini_quest.state import MOST_ROOMS, Door, Monster, Room, RoomKind, Run
from rulesets.mini_quest.view import Play, run_of

SHORT_GAME = 5, 10  # the latest rooms for the sanctum and for the boss
MOST_ITEMS_NAMED = 2
LAST_ROOMS = MOST_ROOMS - 1, MOST_ROOMS


def begin_floor(play: Play) -> None:
    run_of(play).rooms = []
    room = _roll_room(play, None)
    _enter(play, room, room.doors[0])


def go_through(play: Play, room: Room, door: Door) -> None:
    run = run_of(play)
    if door.to is None:
        beyond = _roll_room(play, (room, door))
    else:
        beyond = run.rooms[door.to - 1]
        play.say("move", f"{run.name} goes to room {beyond.number}.", tone="quiet")
    _enter(play, beyond, next(one for one in beyond.doors if one.to == room.number))


def routes(run: Run) -> dict[int, tuple[Room, Door]]:
    """The last door on the way to each other room, nearest first. Monsters bar the way on."""
    found: dict[int, tuple[Room, Door]] = {}
    passable = [run.here]
    for room in passable:
        for door in room.doors:
            if door.to and door.to != run.room and door.to not in found:
                found[door.to] = room, door
                if not run.rooms[door.to - 1].monsters:
                    passable.append(run.rooms[door.to - 1])
    return found


def closed_doors(run: Run) -> list[tuple[Room, Door]]:
    """Those that can be walked to and opened, nearest first."""
    if len(run.rooms) >= MOST_ROOMS:
        return []
    others = (run.rooms[number - 1] for number in routes(run))
    rooms = [run.here, *(room for room in others if not room.monsters)]
    return [(room, door) for room in rooms for door in room.doors if door.to is None]


def _roll_room(play: Play, origin: tuple[Room, Door] | None) -> Room:
    run = run_of(play)
    dice = play.throw(None, [6] * 5, "Room")
    columns = CHART.r, CHART.r, CHART.r, CHART.monsters, CHART.chests
    read = [column[die.face - 1] for column, die in zip(columns, dice, strict=True)]
    length, width, doors, monsters, chests = read
    kind = _kind(run, not monsters and not chests, play.game.options.short_game)
    if kind != "plain":
        monsters = chests = int(kind == "boss")
    room = add_room(run.rooms, origin, _grown(width, length, monsters + 1), doors, play.chance)
    room.kind, room.chests = kind, chests
    room.monsters = [Monster(id=n, at=(room.x, room.y)) for n in range(1, monsters + 1)]
    reading = "Length {}, width {}, doors {}, monsters {}, chests {}.".format(*read)
    play.say(
        "room",
        f"Room {room.number}, {room.width} by {room.length}: {contents(room)}.",
        rolls=[Roll(total=sum(die.face for die in dice), dice=dice, label="Room")],
        detail=reading,
        data={"room": room.number},
    )
    return room


def _kind(run: Run, special: bool, short_game: bool) -> RoomKind:
    number = len(run.rooms) + 1
    sanctum_by, boss_by = SHORT_GAME if short_game else LAST_ROOMS
    if not run.room_of_kind("sanctum"):
        return "sanctum" if special or number == sanctum_by else "plain"
    if not run.room_of_kind("boss"):
        return "boss" if special or number == boss_by else "plain"
    return "empty" if special else "plain"


def _grown(width: int, length: int, squares: int) -> Square:
    while width * length < squares:
        width, length = (width + 1, length) if width <= length else (width, length + 1)
    return width, length


def _enter(play: Play, room: Room, door: Door) -> None:
    run = run_of(play)
    run.room, run.at = room.number, door.at
    if room.monsters:
        free = play.chance.shuffled([square for square in room.squares if square != run.at])
        for monster, square in zip(room.monsters, free, strict=False):
            monster.at = square
        begin_fight(play)


def contents(room: Room) -> str:
    if room.kind == "sanctum":
        things = ["a spent sanctum" if room.rested else "a sanctum"]
    elif room.kind == "boss":
        things = ["the boss"] * len(room.monsters) + ["the stairs"]
    else:
        things = _counted(len(room.monsters), "monster")
    things += _counted(room.chests, "chest")
    few = len(room.items) <= MOST_ITEMS_NAMED
    things += [item.name for item in room.items] if few else _counted(len(room.items), "item")
    *most, last = things or ["empty"]
    return f"{', '.join(most)} and {last}" if most else last


def _counted(number: int, noun: str) -> list[str]:
    return [f"{number} {noun}{'s' * (number > 1)}"] if number else []
