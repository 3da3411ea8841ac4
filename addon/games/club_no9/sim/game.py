"""A visit to the club: one walks about, and steps up to one activity at a time (activity.py).

Setup: "seed", "table" ("pool", "snooker"), "mode" ("match", "practice", "lesson"), "opponent" ("bot",
"friend"), "level" (1 to 3), "lesson" (0 to 3; on the pool table), "walk" (start at the door) and
"one_frame" (the outcome is "frame" once the frame on "table" is decided). Only "seed" is needed.

Inputs:
  walking    values "walk" (right, forward) and "look" (yaw, pitch; up is positive); "use" steps up
  aiming     values "aim" (an angle), "power" (a change) and "spin" (side, top: rates of SPIN_RATE);
             "charge" raises the power from 0 while held; "shoot"; "reset" centres the tip and the power;
             "hand" takes the cue ball up, in practice or while it is in hand
  placing    value "place" (x, y); "hand", "use", "charge", "shoot" or "confirm" puts the ball down
  any time   "back"; "rerack" and "mode", which mid-match set `asking` until "confirm" or the same key
             again says yes, or "back" no; "confirm" racks again after a frame; "next" skips an exercise

State:
  doing          "walk", "aim", "place", "roll" (from the swing on) or "watch" (the computer's turn)
  at, near       the activity one is at, and the one that "use" would start; or ""
  you            x, z, yaw, pitch
  ball.T.NAME    x, y on table T; absent once potted
  frame.T        mode, player, winner (-1 until decided), in hand (0 or 1), and what is on: "break", "open",
                 "solids", "stripes", "black"; "red", "colour" or a colour's name; "any" outside a match
  score.T        two scores (8-ball: own balls left; practice: potted, left), the run, two counts of frames won
  combo.T        scoring strokes in a row
  groups.pool    each player's "solids" or "stripes", or ""
  badges         the names earned on this visit (referee.BADGES)
  shot           the last stroke's number (0 before any), seconds into it
  At a table:
  aim            angle, power, side, top. The sim turns the cue as a turn starts: see the event `address`
  cue            metres between tip and ball; negative in the follow-through
  hand           where the ball in hand may go: "table", "kitchen", "d", or ""
  thinking       1 while the computer plans
  asking         "rerack", "mode" or ""
  lesson         lesson, exercise (0 is the demonstration), tries, exercises passed in this lesson
  lesson.target  x, y, radius

Events; all but `step` and `badge` have "table", and a point is [x, y] on it:
  approach, leave
  step      point (x, z), foot (0 or 1)
  rack      mode
  address   angle, player: a stroke is to be played, and the cue has been turned to a ball that is on
  place     point: the ball in hand is put down
  strike    number, layout, velocity, spin, duration, player, power, opening (it is the break)
  ball, cushion, pocket    speed, point, names
  points    player, points, run, combo, names
  foul      player, points, why: "in_off", "no_hit", "wrong_ball", "wrong_pot", "no_cushion", "weak_break"
  groups    groups, player
  respot    name, point, tie (it is the black, after a tie)
  turn      player, in_hand, computer
  frame     winner, why: "black", "early_black", "foul_on_black", "points" or "cleared" (practice)
  badge     name, player
  refused   what ("hand": the ball is not in hand)
  exercise  passed, why, lesson, exercise
  lesson    lesson, passed (a count), last (no lesson follows, and the table goes over to practice)

A bot may read `game.doing`, `.at`, `.walker` (x, z, yaw) and `.tables[name]`: its `.frame` (frames.Frame),
`.cue` (angle, power, side, top) and `.strokes`. referee.py has `legal_targets(frame)` and
`judge(frame, shot)`, racks.py `placed(frame, point)`, numbers.py `stroke_speed(power)` and `power_for`.
"""
