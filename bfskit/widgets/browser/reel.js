/* exported Reel */

// The frames that the kernel has drawn ahead of time. It holds only those that are still wanted.

class Reel {
  /** `ask(positions)` sends a request, which is answered by a call of `receive`. */
  constructor(ask, mostRequests) {
    this.ask = ask;
    this.mostRequests = mostRequests;
    this.frames = new Map();
    this.wanted = [];
    this.requests = []; // the lists of positions that have not been answered, oldest first
  }

  /** The frame at `position`, if it can be drawn at once. */
  ready(position) {
    const frame = this.frames.get(position);
    return frame?.tiles ? frame : null;
  }

  /** Drop every frame that is not at one of `positions`, which has the most urgent first. */
  keepOnly(positions) {
    this.wanted = positions;
    for (const [position, frame] of this.frames) {
      if (!positions.includes(position)) {
        frame.close();
        this.frames.delete(position);
      }
    }
  }

  /** The wanted positions that have neither come nor been asked for. */
  missing() {
    const asked = this.requests.flat();
    return this.wanted.filter((wanted) => !this.frames.has(wanted) && !asked.includes(wanted));
  }

  request(positions) {
    if (positions.length === 0 || this.requests.length >= this.mostRequests) return;
    this.requests.push(positions);
    this.ask(positions);
  }

  /** Take the answer to the oldest request. A slow kernel sends fewer frames than were asked. */
  receive(frames) {
    this.requests.shift();
    for (const frame of frames) this.add(frame);
  }

  add(frame) {
    if (this.wanted.includes(frame.position) && !this.frames.has(frame.position)) {
      this.frames.set(frame.position, frame);
    } else {
      frame.close();
    }
  }
}
