"""The rule book of one stage.

State:
    score, lives (shared, counting the tank in play), left (enemies not yet destroyed),
    waiting (not yet on the field), eagle (1 while the base stands), seconds (since the start)
    tiles       676 letters, row by row; the same object while unchanged
    tank.ID     (kind, x, z, direction, health, level, flags); the flags' bits are in numbers.py
    shot.ID     (x, y, z, direction, side, power); side 0 is the players', power 1 breaks steel
    pickup.ID   (kind, x, z, seconds left)
    timer.NAME  seconds left of clock, shovel, and helmet.N, ammo.N, magnet.N, boost.N for player N

Events, where a point is [x, y, z], a tank or pickup is its ID, and tiles are [column, row] pairs:
    start     stage
    arrive    tank, kind, point: it begins to arrive
    fire      tank, kind, shot, point (the muzzle), direction, side
    brick     point, direction, side, tiles (those broken)
    steel     point, direction, side, tiles (those broken, mostly none)
    edge      point, direction, side
    clash     point: two shots met
    armour    tank, kind, point, health: hit, and still going
    shielded  tank, kind, point: hit to no effect, by an enemy or a friend
    destroy   tank, kind, point, points (0 for a player), by (a player's number, or 0)
    drop      pickup, kind, point
    collect   pickup, kind, point, points, tank, player
    life      lives: one was gained
    slide     tank, kind, point: a player begins to skid
    eagle     point: the base fell
    end       outcome ("cleared", "eagle" or "lives")

Summary: score, lives, stars (each player's level), kills (by kind), stage, seconds, outcome.
"""
