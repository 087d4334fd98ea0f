"""Watch the worker from outside, for what a count of lines cannot catch."""

import psutil

from bfskit.checker.running.pulse import MOST_MEMORY, Alarm, Pulse

SECONDS_BETWEEN_LOOKS = 0.02
LOOKS_OF_GRACE = 25


class Watchdog:
    """It counts processor time, so a busy machine raises no alarm."""

    def __init__(self, pulse: Pulse) -> None:
        self._pulse = pulse
        self._process = psutil.Process(pulse.process)
        self._beat: int | None = None
        self._time_at_beat = 0.0
        self._time_at_last_look = 0.0
        self._memory_at_beat = 0
        self._idle_seconds = 0.0
        self._looks_since_alarm = 0

    def look(self) -> None:
        times = self._process.cpu_times()
        time_used = times.user + times.system
        memory = self._process.memory_info().rss
        if self._beat != self._pulse.beats:
            self._start_afresh(time_used, memory)
        elif self._looks_since_alarm > LOOKS_OF_GRACE:
            self._process.kill()
        elif self._looks_since_alarm:
            self._looks_since_alarm += 1
        else:
            self._raise(self._alarm_for(time_used, memory))
        self._time_at_last_look = time_used

    def _start_afresh(self, time_used: float, memory: int) -> None:
        self._beat = self._pulse.beats
        self._time_at_beat = time_used
        self._memory_at_beat = memory
        self._idle_seconds = 0
        self._looks_since_alarm = 0
        self._pulse.alarm = Alarm.NONE

    def _alarm_for(self, time_used: float, memory: int) -> Alarm:
        if time_used > self._time_at_last_look:
            self._idle_seconds = 0
        else:
            self._idle_seconds += SECONDS_BETWEEN_LOOKS
        if time_used - self._time_at_beat > self._pulse.seconds:
            return Alarm.TOO_SLOW
        if memory - self._memory_at_beat > MOST_MEMORY:
            return Alarm.TOO_BIG
        if self._idle_seconds > self._pulse.seconds:
            return Alarm.WAITING
        return Alarm.NONE

    def _raise(self, alarm: Alarm) -> None:
        if alarm is not Alarm.NONE:
            self._pulse.alarm = alarm
            self._pulse.alarmed_beat = self._beat
            self._looks_since_alarm = 1
            self._process.terminate()  # where it can, the worker ends only the call
