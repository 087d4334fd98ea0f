/* global Frame, Picture, Player, addButton, addElement */

// Ties a picture or a player to its widget in the kernel, which is `Screen` in screen.py.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function currentFrame(model) {
  const { parts, buffers } = model.get("frame");
  return new Frame(parts, buffers);
}

function onMessage(model, type, handle) {
  model.on("msg:custom", (message, buffers) => {
    if (message.type === type) handle(message, buffers);
  });
}

function hasModifier(event) {
  return event.ctrlKey || event.altKey || event.metaKey;
}

/** Give the keyboard to `target()` on a press in `element`, before the notebook can take it. */
function focusOnPress(element, target) {
  element.addEventListener("mousedown", (event) => {
    if (event.target.matches("input")) return;
    event.preventDefault();
    target().focus({ preventScroll: true });
  });
}

/** Only the kernel can run a `route_to` of the reader's own. It is asked one question at a time. */
function askKernelForRoutes(model, picture) {
  let question = null;
  let answer = null;
  picture.outsideRoute = (spot) => {
    const about = JSON.stringify(spot);
    if (answer?.frame === picture.frame && answer.about === about) return answer.route;
    if (!question) {
      question = { frame: picture.frame, about };
      model.send({ type: "route", position: picture.frame.position, spot });
    }
    return [];
  };
  onMessage(model, "route", ({ route, spot }) => {
    // The same view may be shown twice, and each then hears the answers to both.
    if (question?.about !== JSON.stringify(spot)) return;
    answer = { ...question, route };
    question = null;
    picture.drawCursor();
  });
}

// A view with a slider

/** The player's host, made of the kernel and the model of a real ipywidgets slider. */
function kernelHost(model, slider) {
  const host = {
    lastTold: null,
    position: () => slider.get("value"),
    // A value that seems to have come from the kernel is not sent back to it.
    glide: (position) => slider.set_state({ value: position }),
    move(position) {
      if (!slider.comm || !slider.comm_live) return; // the view is closing, or its kernel has gone
      host.lastTold = position;
      host.glide(position);
      slider.save({ value: position }, { patch: true });
    },
    askAhead: (positions) => model.send({ type: "ahead", positions }),
    goToTyped: (text) => model.send({ type: "typed", text }),
  };
  return host;
}

async function renderPlayer(model, el, signal) {
  const slider = await model.widget_manager.get_model(model.get("slider_id"));
  if (signal.aborted) return;
  const host = kernelHost(model, slider);
  const player = new Player(el, model.get("description"), model.get("player"), host);

  const onSliderChange = () => {
    // The kernel repeats what it is told, and Play may have gone on since then.
    const isEcho = player.isFilming() && slider.get("value") === host.lastTold;
    if (!isEcho) player.follow(slider.get("value"));
  };
  slider.on("change:value", onSliderChange);
  signal.addEventListener("abort", () => {
    slider.off("change:value", onSliderChange);
    player.close();
  });
  document.addEventListener("visibilitychange", () => player.pause(), { signal });

  model.on("change:player", () => (player.settings = model.get("player")));
  model.on("change:frame", () => player.showCurrent(currentFrame(model)));
  onMessage(model, "forget", () => player.forgetAhead());
  onMessage(model, "ahead", ({ frames }, buffers) => {
    player.receiveAhead(frames.map((parts) => new Frame(parts, buffers)));
  });
  askKernelForRoutes(model, player.picture);
  attendToSlider(el, player, signal);
  player.showCurrent(currentFrame(model));
}

/** The slider is a widget of its own, beside this one in a box. */
function attendToSlider(el, player, signal) {
  const box = () => el.closest(".gridlib-player");
  const handle = () => box().querySelector("[role=slider]");
  // After a click, the arrows move the slider and not the page.
  focusOnPress(player.controls, handle);
  focusOnPress(player.picture.element, handle);

  const isOurs = (event) => box()?.contains(event.target);
  const options = { capture: true, signal };
  const getReady = (event) => {
    if (isOurs(event) && !player.restTimer) player.lookAround();
  };
  document.addEventListener("pointerover", getReady, options);
  document.addEventListener("focusin", getReady, options);
  const pauseOnGrab = (event) => {
    if (isOurs(event) && !el.contains(event.target)) player.pause();
  };
  document.addEventListener("pointerdown", pauseOnGrab, options);
}

// A view that is worked with buttons, keys and the pointer

function renderBoard(model, el) {
  const buttons = addElement(el, "div", "gridlib-controls");
  for (const label of model.get("buttons")) {
    addButton(buttons, label, () => model.send({ type: "button", label }));
  }
  const picture = new Picture(el, model.get("description"));
  let newest = null;
  const showCurrent = async () => {
    const frame = currentFrame(model);
    newest = frame;
    await frame.decoding;
    if (frame === newest) picture.show(frame);
    frame.close();
  };
  model.on("change:frame", showCurrent);
  showCurrent();

  if (model.get("keys_taken").length > 0) {
    picture.element.tabIndex = 0;
    picture.element.role = "application";
    picture.element.ariaLabel = model.get("description");
    focusOnPress(buttons, () => picture.element);
    focusOnPress(picture.element, () => picture.element);
    sendPointer(model, picture);
    sendKeys(model, picture);
  }
}

/** Report a press, each further cell that it is dragged over, and its release. */
function sendPointer(model, picture) {
  const { element } = picture;
  let lastSent = null; // while the button is down
  element.style.touchAction = model.get("is_drawn_on") ? "none" : "manipulation";
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !picture.spot) return;
    element.setPointerCapture(event.pointerId);
    lastSent = JSON.stringify(picture.spot);
    model.send({ type: "press", spot: picture.spot });
  });
  if (!model.get("is_drawn_on")) return;
  element.addEventListener("pointermove", () => {
    if (!lastSent || !picture.spot || JSON.stringify(picture.spot) === lastSent) return;
    lastSent = JSON.stringify(picture.spot);
    model.send({ type: "drag", spot: picture.spot });
  });
  element.addEventListener("lostpointercapture", () => {
    lastSent = null;
    model.send({ type: "release" });
  });
}

/** Report the view's own keys. On a map that is drawn on, the arrows move the cursor. */
function sendKeys(model, picture) {
  let lastSpot = { panel: 0, cell: [0, 0] };
  picture.element.addEventListener("pointermove", () => (lastSpot = picture.spot ?? lastSpot));
  picture.element.addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (hasModifier(event) || !model.get("keys_taken").includes(key) || !picture.frame) return;
    event.preventDefault();
    const isCursorShown = picture.spot && picture.frame.mapOf(picture.spot);
    // A key changes only a cell that can be seen to be chosen, so the first one shows the cursor.
    if (model.get("is_drawn_on") && (key in ARROWS || !isCursorShown)) {
      lastSpot = stepWithin(picture.frame.maps[0], picture.spot ?? lastSpot, ARROWS[key]);
      picture.moveCursor(lastSpot);
    } else {
      model.send({ type: "key", key, spot: picture.spot });
    }
  });
}

function stepWithin({ panel, view }, { cell: [x, y] }, [dx, dy] = [0, 0]) {
  const clamp = (number, size) => Math.min(Math.max(number, 0), size - 1);
  return { panel, cell: [clamp(x + dx, view.width), clamp(y + dy, view.height)] };
}

export default {
  async render({ model: script, host, el, signal }) {
    const model = await host.getModel(script.get("owner"));
    el.classList.add("gridlib-screen");
    if (model.get("slider_id")) await renderPlayer(model, el, signal);
    else renderBoard(model, el);
  },
};
