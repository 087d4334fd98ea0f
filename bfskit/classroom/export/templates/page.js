/* global Frame, Player, addElement */

// Gives each recorded slider to the player that the notebooks use, and stands in for the kernel.

const PLAY_MS = 20000; // for a whole recording
const SLOWEST_MS = 400; // for one frame

async function inflate(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new DataView(await new Response(stream).arrayBuffer());
}

/** Only the buffers of the frame that is wanted are unpacked, so a long page opens at once. */
async function unpackFrame(parts, packed) {
  const used = parts.tiles.map((tile) => tile.image);
  for (const { facts } of parts.maps) {
    used.push(facts.walls, facts.values, facts.stepsBack, facts.revisits);
  }
  const buffers = [];
  const unpack = async (index) => (buffers[index] = await inflate(packed[index]));
  await Promise.all([...new Set(used)].filter((index) => index !== null).map(unpack));
  return new Frame(parts, buffers);
}

/** A long slider has only some of its frames. Here, a position is a place among those. */
class RecordedSlider {
  constructor(box, recording) {
    this.recording = recording;
    this.frames = [...recording.frames].sort((a, b) => a.position - b.position);
    const last = this.frames.length - 1;

    box.replaceChildren();
    const label = addElement(box, "label", "", { textContent: recording.label });
    // Without `autocomplete`, the Back button would put the slider where the picture is not.
    this.range = addElement(label, "input", "", { type: "range", max: last, autocomplete: "off" });
    this.range.value = this.frames.indexOf(recording.frames[0]);
    this.range.addEventListener("input", () => {
      this.player.follow(this.position());
      this.deliver();
    });

    const isStop = (index) => recording.stops.includes(this.frames[index].position);
    const settings = {
      label: recording.label,
      last,
      stops: [...this.frames.keys()].filter(isStop),
      stride: 1,
      interval: Math.min(SLOWEST_MS, PLAY_MS / this.frames.length),
      back: "Back",
      forward: "Next",
      readoutWidth: recording.readoutWidth,
    };
    this.player = new Player(box, recording.description, settings, this);
    this.deliver();
  }

  position() {
    return this.range.valueAsNumber;
  }

  move(position) {
    this.range.value = position;
    this.deliver();
  }

  async deliver() {
    const position = this.position();
    const parts = { ...this.frames[position], position };
    this.range.ariaValueText = parts.value;
    if (this.recording.step > 0) {
      this.player.backButton.textContent = `−${this.distanceTo(position - 1)}`;
      this.player.forwardButton.textContent = `+${this.distanceTo(position + 1)}`;
    }
    const frame = await unpackFrame(parts, this.recording.buffers);
    if (position === this.position()) this.player.showCurrent(frame);
    else frame.close();
  }

  /** How far the value changes on the way to a neighboring frame. */
  distanceTo(neighbor) {
    const from = this.frames[this.position()].position;
    const to = this.frames[neighbor]?.position ?? from + 1;
    return (Math.abs(to - from) * this.recording.step).toLocaleString("en");
  }
}

for (const figure of document.querySelectorAll("figure.slider")) {
  const recording = JSON.parse(figure.querySelector("script").textContent);
  new RecordedSlider(figure.querySelector(".gridlib-player"), recording);
}
