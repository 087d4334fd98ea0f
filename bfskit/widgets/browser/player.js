/* global Picture, Reel, addButton, addElement */
/* exported Player */

// A picture with Play, two step buttons and a readout, for a slider that belongs to the host.
//
// The host is a kernel or an exported page. Whenever it hears that the slider has moved, it makes
// that frame afresh and hands it to `showCurrent`. Frames drawn ahead only save the wait for it.

const PLAY = "▶\uFE0E Play"; // the second character keeps phones from making it an emoji
const FILM_AHEAD = 36; // frames
const FILM_BATCH = 12; // each message makes JupyterLab redraw its toolbar, so they must be few
const STEPS_AHEAD = 6; // on each side of a slider at rest
const STEPS_BATCH = 3; // few, since a jump that comes next has to wait for them
const REST_MS = 250; // after a jump, another is likely, as in a drag

class Player {
  /**
   * `settings` is described in explorer.py. `host` has:
   *   position()             where the slider is
   *   move(position)         moves the slider, and answers with `showCurrent`
   *   glide(position)        moves the slider and does nothing more; only needed for a film
   *   askAhead(positions)    answers with `receiveAhead`; only for a film or steady frames
   *   goToTyped(text)        if it can read a typed value
   */
  constructor(parent, description, settings, host) {
    this.settings = settings;
    this.host = host;
    this.position = host.position();
    this.isPlaying = false;
    this.isTyping = false;
    this.isInSight = false;
    this.reel = new Reel(host.askAhead, settings.isSteady ? 2 : 1);
    this.addControls(parent);
    this.picture = new Picture(parent, description);
    this.watchSight();
  }

  addControls(parent) {
    this.controls = addElement(parent, "div", "gridlib-controls");
    this.readout = addElement(this.controls, "input", "gridlib-readout", {
      ariaLabel: this.settings.label,
      autocomplete: "off",
      readOnly: !this.host.goToTyped,
      onfocus: () => this.pause(),
      oninput: () => (this.isTyping = true),
      onblur: () => this.sendTyped(),
      onkeydown: (event) => {
        if (event.key === "Enter") this.sendTyped();
      },
    });
    this.readout.style.width = `${this.settings.readoutWidth}ch`;
    this.backButton = addButton(this.controls, this.settings.back, () => this.step(-1));
    this.forwardButton = addButton(this.controls, this.settings.forward, () => this.step(1));
    this.playButton = addButton(this.controls, PLAY, () => this.togglePlay());
    this.playButton.classList.add("gridlib-play");
  }

  /** Nothing is drawn for a view that has been scrolled away, or is in a hidden tab. */
  watchSight() {
    const inSight = new Set();
    this.sight = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting) inSight.add(target);
        else inSight.delete(target);
      }
      this.isInSight = inSight.size > 0;
      if (!this.isInSight) this.pause();
    });
    this.sight.observe(this.controls);
    this.sight.observe(this.picture.element);
  }

  close() {
    this.isInSight = false;
    this.pause();
    clearTimeout(this.restTimer);
    this.sight.disconnect();
    this.reel.keepOnly([]);
  }

  // Showing frames

  /** The slider has moved, whoever moved it. */
  follow(position) {
    if (position === this.position) return;
    const isOneStep = Math.abs(position - this.position) === 1;
    this.position = position;
    this.pause();
    this.showPosition();
    this.lookAround(isOneStep ? 0 : REST_MS);
  }

  showPosition() {
    const frame = this.reel.ready(this.position);
    if (frame) this.show(frame);
    else this.picture.setBehind(true);
  }

  /** Take the frame that the host has made for where it last heard that the slider was. */
  async showCurrent(frame) {
    this.newest = frame;
    await frame.decoding;
    // In a drag, a late frame is still nearer the truth than the one that is shown.
    const isUseful = frame.position === this.position || !this.isUpToDate();
    if (frame === this.newest && isUseful && !this.isFilming()) this.show(frame);
    if (this.settings.isSteady) this.reel.add(frame);
    else frame.close();
  }

  show(frame) {
    this.picture.show(frame);
    this.picture.setBehind(frame.position !== this.position);
    // Writing to the field would undo a selection that is about to be typed over.
    if (!this.isTyping && this.readout.value !== frame.value) this.readout.value = frame.value;
    if (frame.error) this.pause();
  }

  isUpToDate() {
    return this.picture.frame?.position === this.position;
  }

  // Frames drawn ahead

  /** Have the frames on both sides ready for the next step, if they cannot go out of date. */
  lookAround(delay = 0) {
    if (!this.settings.isSteady || this.isFilming()) return;
    const around = [this.position];
    for (let steps = 1; steps <= STEPS_AHEAD; steps++) {
      around.push(this.position + steps, this.position - steps);
    }
    this.reel.keepOnly(around.filter((near) => near >= 0 && near <= this.settings.last));
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => {
      this.restTimer = null;
      this.askAround();
    }, delay);
  }

  askAround() {
    const isAtRest = !this.restTimer && !this.isFilming();
    if (!isAtRest || !this.isInSight || this.reel.requests.length > 0) return;
    const missing = this.reel.missing().filter((position) => position !== this.position);
    this.reel.request(missing.slice(0, STEPS_BATCH));
  }

  askForFilm() {
    const ahead = [this.after(this.position)];
    while (ahead.length < FILM_AHEAD && !this.isStop(ahead.at(-1))) {
      ahead.push(this.after(ahead.at(-1)));
    }
    this.reel.keepOnly(ahead);
    const missing = this.reel.missing();
    const canWait = missing.length < FILM_BATCH && ahead.indexOf(missing[0]) >= FILM_BATCH;
    if (!canWait) this.reel.request(missing.slice(0, FILM_BATCH));
  }

  receiveAhead(frames) {
    this.reel.receive(frames);
    if (this.isFilming()) this.askForFilm();
    else this.askAround();
  }

  /** Other code is about to run in the kernel, and may change what the frames would show. */
  forgetAhead() {
    this.reel.keepOnly([]);
  }

  // The controls

  step(by) {
    this.pause();
    this.goTo(Math.min(Math.max(this.position + by, 0), this.settings.last));
  }

  goTo(position) {
    if (position === this.position) return;
    this.position = position;
    this.showPosition();
    this.host.move(position);
    this.lookAround();
  }

  sendTyped() {
    if (!this.isTyping) return;
    this.host.goToTyped(this.readout.value);
    this.isTyping = false;
    this.readout.value = this.picture.frame?.value ?? "";
  }

  togglePlay() {
    if (this.isPlaying) {
      this.pause();
      return;
    }
    this.isPlaying = true;
    this.playButton.textContent = "Pause";
    this.due = 0;
    this.beat(performance.now());
  }

  pause() {
    if (!this.isPlaying) return;
    this.isPlaying = false;
    this.playButton.textContent = PLAY;
    cancelAnimationFrame(this.nextBeat);
    if (this.settings.isFilm) {
      this.host.move(this.position); // which it has not been told during the film
      this.reel.keepOnly([]);
      this.lookAround(REST_MS);
    }
  }

  isFilming() {
    return this.isPlaying && this.settings.isFilm;
  }

  beat(now) {
    this.nextBeat = requestAnimationFrame((time) => this.beat(time));
    const next = this.after(this.position);
    const canAdvance = this.settings.isFilm ? this.reel.ready(next) : this.isUpToDate();
    if (canAdvance && now >= this.due) {
      this.advanceTo(next);
      // A film makes up for a late beat with the next one. Steps keep their distance.
      const { isFilm, interval } = this.settings;
      this.due = isFilm ? Math.max(this.due + interval, now) : now + interval;
      if (this.isStop(next)) this.pause();
    }
    if (this.isFilming()) this.askForFilm();
  }

  advanceTo(position) {
    if (this.settings.isFilm) {
      this.position = position;
      this.host.glide(position);
      this.showPosition();
    } else {
      this.goTo(position);
    }
  }

  /** Where Play goes from `position`. It passes no stop, and starts again after the end. */
  after(position) {
    const { last, stride, stops } = this.settings;
    if (position >= last) return 0;
    return Math.min(position + stride, last, ...stops.filter((stop) => stop > position));
  }

  isStop(position) {
    return position === this.settings.last || this.settings.stops.includes(position);
  }
}
