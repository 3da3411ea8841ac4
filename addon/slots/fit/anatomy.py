"""Which of an artist's bones are hips, head, arms and legs: by name where names tell, else by structure.

Left and right go by where a bone is, as some artists name the sides as they see them.
"""

import re
from dataclasses import dataclass, field

import numpy as np

from ...core import transforms
from ...core.model import Node
from ...core.pose import Surface
from ...modelling.biped import SIDES
from .names import letters

ARM, LEG = ("upper_arm", "forearm", "hand"), ("thigh", "shin", "foot")
_NAMES = {
    "upper_arm": "upperarm|uparm|armupper|arm",
    "forearm": "forearm|lowerarm|armlower|elbow",
    "hand": "hand|wrist",
    "thigh": "thigh|upleg|upperleg|legupper",
    "shin": "shin|calf|lowerleg|leglower|knee|leg",
    "foot": "foot|feet|ankle",
    "head": "head",
    "jaw": "jaw|lowerjaw",
    "tail": "tail",
}
_AFFIXES = {"l", "r", "left", "right", "def", "b", "bip", "bone", "j", "jnt", "joint", "mixamorig"}
_NO_ARMS = {"wing", "ear", "horn", "hair", "cape", "fin"}
# Shares of the model's height.
_OFF_CENTRE = 0.02
_ON_THE_GROUND = 0.1
_LEVEL_BACK = 0.5  # the sine of a back's slope, below which a beast with its hands down is on all fours


@dataclass
class Anatomy:
    """By the built-in skeleton's names. One that the rig lacks, such as a hand, has a place but no bone."""

    bones: dict[str, Node] = field(default_factory=dict)
    places: dict[str, tuple[Node, np.ndarray]] = field(default_factory=dict)  # each in a bone's own space
    on_all_fours: bool = False


def find_anatomy(surface: Surface, world: np.ndarray, points: np.ndarray) -> Anatomy | None:
    """From the matrices and vertices of a pose that faces +Z. None without two arms and two legs."""
    return _Search(surface, world, points).run()


class _Search:
    def __init__(self, surface: Surface, world: np.ndarray, points: np.ndarray) -> None:
        nodes, only = surface.model.nodes, surface.thinned()
        self.world = dict(zip(nodes, world, strict=True))
        self.ground, self.height = points[:, 1].min(), np.ptp(points[:, 1])
        bones = set(surface.model.bones)
        # The vertices that each bone carries, with those of the bones and objects under it.
        carried: dict[Node, list[np.ndarray]] = {}
        self.moving: set[Node] = set()  # the bones with vertices of their own, unlike a rig's controls
        owners = surface.owners[only]
        for owner in np.unique(owners):
            above = [node for node in nodes[owner].lineage() if node in bones]
            self.moving.update(above[:1])
            for bone in above:
                carried.setdefault(bone, []).append(points[only[owners == owner]])
        self.flesh = {node: np.vstack(carried[node]) for node in nodes if node in carried}
        self.middle = float(np.median([self.place(bone)[0] for bone in self.flesh] or [0]))
        self.found = Anatomy()

    def place(self, bone: Node) -> np.ndarray:
        return self.world[bone][:3, 3]

    def side(self, bone: Node | None) -> int:
        """1 if all that it carries is on the left, -1 on the right, else 0."""
        if bone not in self.flesh:
            return 0
        across = (self.flesh[bone][:, 0] - self.middle) / self.height
        way = int(np.sign(across.mean()))
        return way if abs(across.mean()) > _OFF_CENTRE and (way * across > 0).mean() > 0.9 else 0

    def named(self, part: str, way: int | None = None) -> list[Node]:
        """The bones of that name, from the body outwards; none if they are not one chain."""
        found = [
            bone
            for bone in self.flesh
            if re.fullmatch(_NAMES[part], "".join(w for w in letters(bone.name) if w not in _AFFIXES))
            and (way is None or way * (self.place(bone)[0] - self.middle) > 0)
        ]
        found = [bone for bone in found if bone in self.moving] or found
        return found if found and set(found) <= set(found[-1].lineage()) else []

    def run(self) -> Anatomy | None:
        if not self.flesh or not self.height:
            return None
        for side, way in SIDES:
            if not self._limbs(side, way):
                return None
        if not self._trunk():
            return None
        bones = self.found.bones
        back = transforms.unit(self._between("upper_arm") - self._between("thigh"))
        hands_down = all(self._grounded(bones[f"forearm.{side}"]) for side, _ in SIDES)
        self.found.on_all_fours = bool(hands_down and back[1] < _LEVEL_BACK)
        return self.found

    def _between(self, part: str) -> np.ndarray:
        return np.mean([self.place(self.found.bones[f"{part}.{side}"]) for side, _ in SIDES], axis=0)

    def _grounded(self, bone: Node) -> bool:
        return bool(self.flesh[bone][:, 1].min() < self.ground + _ON_THE_GROUND * self.height)

    def _take(self, part: str, bone: Node, place: np.ndarray | None = None, drives: bool = True) -> None:
        local = np.zeros(3) if place is None else transforms.apply(np.linalg.pinv(self.world[bone]), place)
        self.found.places[part] = bone, local
        if drives:
            self.found.bones[part] = bone

    def _limbs(self, side: str, way: int) -> bool:
        limbs = {parts: [next(iter(self.named(part, way)), None) for part in parts] for parts in (LEG, ARM)}
        limbs = {parts: bones for parts, bones in limbs.items() if bones[0] and bones[1]}
        for parts in (LEG, ARM):
            if parts not in limbs:
                taken = {node for bones in limbs.values() for b in bones if b for node in b.lineage()}
                chains = [chain for chain in self._chains(way) if chain[0] not in taken]
                if not (chain := self._leg(chains) if parts is LEG else self._arm(chains)):
                    return False
                limbs[parts] = self._joints(chain)
            upper, lower, end = limbs[parts]
            assert upper and lower
            self._take(f"{parts[0]}.{side}", upper)
            self._take(f"{parts[1]}.{side}", lower)
            self._take(f"{parts[2]}.{side}", end or lower, None if end else self._tip(lower), bool(end))
        return True

    def _tip(self, bone: Node) -> np.ndarray:
        distances = np.linalg.norm(self.flesh[bone] - self.place(bone), axis=1)
        return self.flesh[bone][distances >= 0.9 * distances.max()].mean(axis=0)

    def _chains(self, way: int) -> list[list[Node]]:
        """Each run of two or more bones that leaves the body on one side, out to its furthest end."""
        chains = []
        for root in (bone for bone in self.flesh if self.side(bone) == way != self.side(bone.parent)):
            under = [bone for bone in self.flesh if root in bone.lineage()]
            last = max(under, key=lambda bone: float(np.linalg.norm(self.place(bone) - self.place(root))))
            chains.append([bone for bone in under if bone in last.lineage()])
        return [chain for chain in chains if len(chain) > 1]

    def _leg(self, chains: list[list[Node]]) -> list[Node] | None:
        """Of the limbs that reach the ground, the one that starts lowest and furthest back."""
        standing = (chain for chain in chains if self._grounded(chain[0]))
        return min(standing, key=lambda chain: self.place(chain[0])[1:].sum(), default=None)

    def _arm(self, chains: list[list[Node]]) -> list[Node] | None:
        arms = (c for c in chains if not any(_NO_ARMS.intersection(letters(bone.name)) for bone in c))
        return max(arms, key=lambda chain: self._links(chain).sum(), default=None)

    def _links(self, chain: list[Node]) -> np.ndarray:
        places = [*map(self.place, chain), self._tip(chain[-1])]
        return np.linalg.norm(np.diff(places, axis=0), axis=1)

    def _joints(self, chain: list[Node]) -> list[Node | None]:
        """A limb bends between its two longest bones: a collarbone, a hand and fingers are shorter."""
        links = self._links(chain)
        first = int((links[:-1] * links[1:]).argmax())
        return [*chain, None][first : first + 3]

    def _trunk(self) -> bool:
        bones, hips, shoulders = self.found.bones, self._between("thigh"), self._between("upper_arm")
        limbs, back = set(bones.values()), shoulders - hips
        along = {
            bone: float((self.place(bone) - hips) @ back / max(back @ back, 1e-12))
            for bone in self.flesh
            if not self.side(bone) and not limbs.intersection(bone.lineage())
        }
        if not along:
            return False
        head = next(iter(self.named("head")), None) or self._head(along)
        trunk = [bone for bone in head.lineage() if bone in along][::-1]
        # The root may lie on the floor; the hips are the last bone that carries both legs and trunk.
        legs = set(bones["thigh.L"].lineage())
        root = next((bone for bone in trunk[::-1] if bone in legs), trunk[0] if trunk else head)
        self._take("hips", root, hips)
        above = [bone for bone in trunk if bone is not root and root in bone.lineage()]
        spine = [bone for bone in above if bone is not head and 0 < along[bone] < 0.9]
        for part, bone, share in (("spine", spine[:-1][:1], 0.25), ("chest", spine[-1:], 0.6)):
            self._take(part, bone[0] if bone else root, None if bone else hips + share * back, bool(bone))
        self._take("head", head, drives=head is not root and head not in spine)
        for jaw in self.named("jaw")[:1]:
            self._take("jaw", jaw)
        for number, bone in enumerate(self.named("tail"), 1):
            self._take(f"tail.{number}", bone)
        return True

    def _head(self, along: dict[Node, float]) -> Node:
        """Beyond the shoulders, the bone with the most of its own; else the end of the spine."""
        own = {bone: len(self.flesh[bone]) for bone in along if along[bone] > 1}
        for bone in list(own):
            if bone.parent in own:
                own[bone.parent] -= len(self.flesh[bone])
        scores = own or along
        return max(scores, key=lambda bone: scores[bone])
