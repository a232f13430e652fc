"""The AVR in simavr, as a target."""

from coset._avr.images import IMAGES, Image, find_image, image_for
from coset._avr.simulator import AvrSimulator
from coset._protocol import Operation, Request
from coset._targets.link import Link, Progress
from coset._targets.simulated import TIMING, check_cycle_limit


class SimulatedAvr:
    """The chip with the given image, or else for each request the one that has its scheme."""

    def __init__(
        self, image: str | None, cycle_limit: int | None, progress: Progress | None
    ) -> None:
        check_cycle_limit(cycle_limit)
        self._cycle_limit = cycle_limit
        self._progress = progress
        self._is_fixed = image is not None
        self._latest = find_image(image or next(iter(IMAGES)))
        self._links: dict[Image, Link] = {}

    def exchange(self, request: Request) -> tuple[bytes, bytes]:
        if request.scheme and not self._is_fixed:
            self._latest = image_for(request.scheme.name)
        link = self._link()
        if request.operation == Operation.WIPE:
            for other in self._links.values():
                if other is not link:
                    other.exchange(request)
        return link.exchange(request)

    def close(self) -> None:
        for link in self._links.values():
            link.close()

    def _link(self) -> Link:
        if self._latest not in self._links:
            if self._progress:
                self._progress("starting the simulator, which is built on first use")
            simulator = AvrSimulator(self._latest, cycle_limit=self._cycle_limit)
            self._links[self._latest] = Link("avr", simulator, TIMING, self._progress)
        return self._links[self._latest]
