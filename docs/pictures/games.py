"""Makes each game's picture for the manual: a moment of a bot's round, with the player's HUD.
A game's proofs come too, and the README's picture is laid out from them all.

uv run docs/pictures/games.py [GAME]...
"""

import sys
import tempfile
from pathlib import Path

import bpy
import numpy as np
from playset.addon.games import GAMES
from playset.addon.play.film.exposure import expose
from playset.addon.play.hud.canvas import paint
from playset.addon.play.session import Session

WIDTH, HEIGHT, RATE, GAP = 1100, 620, 30, 3
# The round, and how many seconds into it.
MOMENTS = {
    "monster_block": ({"seed": 7, "monster": "bongo"}, 9.3),
    "workbench_robot": ({"seed": 1}, 0.1),
    "battle_city": ({"seed": 1, "campaign": "endless", "stage": 1, "biome": "grass", "players": 1}, 7.0),
    "crazy_tanks": ({"seed": 4, "players": ["person", "ai", "ai"]}, 3.8),
    "club_no9": ({"seed": 2, "tour": False}, 1.0),
}
FAST_PICTURES = ("battle_city", "club_no9")  # these take minutes in Rich with no graphics card
RICH_PROOFS = ("charge",)  # the rest show the Fast look


def picture(session: Session, scratch: Path) -> np.ndarray:
    setup, seconds = MOMENTS[session.game.id]
    session.assets.wait()
    shapes = session.frame(0.0, WIDTH, HEIGHT)
    session.start(session.rules.setup(setup["seed"]) | setup, "bot")
    if session.game.id in FAST_PICTURES:
        session.stage.set_look("fast")
    session.player = "person"  # no Watching badge
    for _ in range(round(seconds * RATE)):
        shapes = session.frame(1 / RATE, WIDTH, HEIGHT)
    return paint(expose(session.stage.scene, WIDTH, HEIGHT, scratch), shapes)


def proof(session: Session, name: str, scratch: Path) -> np.ndarray:
    session.stage.set_look("rich" if name in RICH_PROOFS else "fast")
    return session.view.proofs[name](
        session, lambda *size: expose(session.stage.scene, *size, scratch), 1, WIDTH
    )


def together() -> np.ndarray:
    """Two games above and three below."""

    def tile(game: str, width: int) -> np.ndarray:
        image = bpy.data.images.load(str(Path(__file__).with_name(f"{game}_play.jpg").resolve()))
        image.scale(width - 2 * GAP, height := width * HEIGHT // WIDTH)
        pixels = np.array(image.pixels[:]).reshape(height, -1, 4)[::-1] * 255
        return np.pad(pixels, ((GAP, GAP), (GAP, GAP), (0, 0)), constant_values=255)

    rows = ("monster_block", "crazy_tanks"), ("battle_city", "workbench_robot", "club_no9")
    return np.vstack([np.hstack([tile(game, 1500 // len(row)) for game in row]) for row in rows])


def save(pixels: np.ndarray, name: str) -> None:
    path, (height, width) = Path(__file__).with_name(f"{name}.jpg").resolve(), pixels.shape[:2]
    image = bpy.data.images.new(name, width, height)
    rgba = np.dstack([pixels[::-1, :, :3] / 255, np.ones((height, width))])
    image.pixels.foreach_set(rgba.astype(np.float32).ravel())
    image.file_format = "JPEG"
    image.save(filepath=str(path), quality=82)


if __name__ == "__main__":
    for game in GAMES:
        if game.id in (sys.argv[1:] or MOMENTS):
            with tempfile.TemporaryDirectory() as scratch:
                session = Session(game, Path(scratch))
                save(picture(session, Path(scratch)), f"{game.id}_play")
                for name in session.view.proofs:
                    save(proof(session, name, Path(scratch)), f"{game.id}_{name}")
                session.close()
    save(together(), "five_games")
