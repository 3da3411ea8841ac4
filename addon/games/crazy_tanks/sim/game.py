"""The rule book: whose turn it is, what they may do, and who has won.

Setup: "seed", "players" (two or three of "person" and "ai") and, to fix it for the match, "wind" (x, z).

State:
  phase      "aim", "charge", "ready" (released, about to leave), "flight", "settle" or "over"
  turn       counts from 1; `round` counts the times that play has gone round; `active` is a tank's index
  worn       1 from round WEAR_ROUND on, when each shot costs its tank WEAR armour, so that every match ends
  wind       x, z in m/s; `charge` 0 to 100, kept until the next turn; `move` is the metres left
  launch     the active tank's muzzle
  tank.N     x, y, z, heading, nx, ny, nz, armour, alive, moving (ballistics.body_axes turns the model)
  aim.N      azimuth, elevation, reference power, shell kind, target
  ammo.N     a count for each of KINDS; -1 is unlimited
  shell.ID   kind, x, y, z, vx, vy, vz
  crater.ID  x, y, z, radius, depth: the arguments of Island.dig, in the order of their IDs
  fire.ID    x, z, radius, actions left
  prop.I     y, gone: only for those of Island.props that have changed

Events, a point being [x, y, z]:
  turn      tank, turn, person (a boolean), wind
  charge    tank                      cancel   tank                 release  tank, power
  fire      tank, kind, power, point, direction
  split     point                     bounce   point, surface, speed
  blast     point, kind, radius (the crater's at most), surface ("ground", "rock", "tank" or "water"), tank
  splash    point, size (metres), kind (a shell's, or "tank")
  damage    tank, amount, point, cause ("blast", "fall", "fire", "water" or "wear"), by (a tank)
  burn      point, radius, fire (its ID): a fire starts
  douse     point, fire (its ID, or -1 if it never caught), cause ("water" or "spent")
  collect   tank, prop, amount, point
  topple    prop, kind, point, direction (x, z), cause ("blast", "tank" or "water"): it is gone
  land      tank, point, speed
  out       tank, point, cause (as for damage)
  end       outcome, winner (-1 in a draw)

A Mind may read `game.island`, `.models`, `.tanks` (tanks.Tank), `.props.standing` (props.Thing),
`.fires.zones` (fire.Zone), `.phase`, `.turn`, `.active`, `.wind`, `.charge` and `.move`, or `.state()`.
"""
