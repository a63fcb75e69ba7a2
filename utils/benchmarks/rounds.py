"""Times several sides in rounds, and tabulates the first beside the others. No GPU is needed."""

from collections.abc import Callable
from statistics import geometric_mean, median

ROUNDS = 9
Rates = dict[str, list[float]]


def take_turns(sides: dict[str, Callable[[], float]]) -> Rates:
    """Each side gives a rate in each round. The side that goes first rotates."""
    names = list(sides)
    rates: Rates = {name: [] for name in names}
    for turn in range(ROUNDS):
        for place in range(len(names)):
            name = names[(turn + place) % len(names)]
            rates[name].append(sides[name]())
    return rates


class Table:
    """Prints rows as they come, so that a deadlock leaves those before it."""

    def __init__(self, title: str, peers: list[str]) -> None:
        self.ratios: Rates = {peer: [] for peer in peers}
        self.rows = 0
        print(f"\n{title}: TFLOP/s, as medians of {ROUNDS} rounds\n")
        print("| Shape | Ours |" + "".join(f" {peer} | Ratio |" for peer in peers))
        print("|---|--:|" + "--:|--:|" * len(peers))

    def start(self, shape: str) -> None:
        print(f"| {shape} |", end="", flush=True)

    def finish(self, rates: Rates) -> None:
        """A side that failed has no rates."""
        self.rows += 1
        cells = [f"{median(rates['Ours']):.0f}" if "Ours" in rates else "failed"]
        for peer, ratios in self.ratios.items():
            cells += [f"{median(rates[peer]):.0f}" if peer in rates else "failed", ""]
            if "Ours" in rates and peer in rates:
                ratios.append(
                    median(a / b for a, b in zip(rates["Ours"], rates[peer], strict=True))
                )
                cells[-1] = f"{ratios[-1]:.3f}"
        print("".join(f" {cell} |" for cell in cells))

    def summarize(self) -> None:
        print()
        for peer, ratios in self.ratios.items():
            if len(ratios) == self.rows:
                print(
                    f"{peer}: geometric mean {geometric_mean(ratios):.3f}, lowest {min(ratios):.3f}"
                )
            else:
                print(f"{peer}: no mean, as only {len(ratios)} of {self.rows} shapes have a ratio")
