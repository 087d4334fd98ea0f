"""A slider's frames as they go from the kernel to a page, and how they are made to fit it."""

import json
from dataclasses import dataclass

from bfskit.widgets.buffers import Json

RECORDING = "application/vnd.gridlib.slider+json"  # the type of an output that holds one


@dataclass
class RecordedSlider:
    label: str
    description: str
    heading: str
    last: int  # the slider's last position
    stops: list[int]
    step: int  # between two neighboring values, or 0 if they are not evenly spaced numbers
    readout_width: int
    is_film: bool  # only a film may lose frames
    poster: str  # the opening picture, as a URL
    frames: list[Json]  # the most wanted first, starting with the opening one
    buffers: list[str]  # compressed, in base64, in the order in which the frames first use them
    buffer_counts: list[int]  # for each frame, how many buffers it and those before it use

    def for_the_page(self) -> Json:
        """What templates/page.js reads."""
        return {
            "label": self.label,
            "description": self.description,
            "stops": self.stops,
            "step": self.step,
            "readoutWidth": self.readout_width,
            "frames": self.frames,
            "buffers": self.buffers,
        }

    def size(self) -> int:
        """In bytes, as it is written in a page."""
        frames = json.dumps(self.frames, separators=(",", ":"))
        quotes_and_commas = 3 * len(self.buffers)
        return len(self.poster) + len(frames) + sum(map(len, self.buffers)) + quotes_and_commas

    def can_lose_a_frame(self) -> bool:
        """The opening frame stays, with the stops and both ends."""
        return self.is_film and len(self.frames) > 3 + len(self.stops)

    def lose_a_frame(self) -> None:
        self.frames.pop()
        self.buffer_counts.pop()
        del self.buffers[self.buffer_counts[-1] :]


def fit(recordings: list[RecordedSlider], most_bytes: int) -> None:
    """Take the least wanted frame from the largest film, until they all fit."""
    sizes = [recording.size() for recording in recordings]
    while sum(sizes) > most_bytes:
        films = [n for n, recording in enumerate(recordings) if recording.can_lose_a_frame()]
        if not films:
            return
        largest = max(films, key=lambda n: sizes[n])
        recordings[largest].lose_a_frame()
        sizes[largest] = recordings[largest].size()
