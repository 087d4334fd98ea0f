/* exported Picture, addElement, addButton */

// Shows a frame, and draws the cursor and the route over it without asking anyone.

const SVG = "http://www.w3.org/2000/svg";
const SMALLEST_CURSOR = 9; // pixels
const ROOMY_CELL = 20; // pixels; such a cell may have a number in it

function addElement(parent, tag, className, properties = {}) {
  const element = Object.assign(document.createElement(tag), { className }, properties);
  parent.append(element);
  return element;
}

function addButton(parent, label, onclick) {
  return addElement(parent, "button", "gridlib-button", { textContent: label, onclick });
}

function addShape(parent, tag, className) {
  const shape = document.createElementNS(SVG, tag);
  shape.setAttribute("class", className);
  parent.append(shape);
  return shape;
}

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

/** Writing the same text again would make the browser lay the page out again. */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

class Picture {
  constructor(parent, description) {
    this.frame = null;
    this.spot = null; // the panel and cell under the cursor
    this.pointer = null; // in the picture's pixels, while it is the pointer that sets the cursor
    /** Gives the route to a spot if the frame lacks it. It may call `drawCursor` again later. */
    this.outsideRoute = () => [];

    const stage = addElement(parent, "div", "gridlib-stage");
    this.element = addElement(stage, "div", "gridlib-picture");
    this.canvas = addElement(this.element, "canvas", "", { width: 0, height: 0 });
    setAttributes(this.canvas, { role: "img", "aria-label": description });
    this.overlay = addShape(this.element, "svg", "gridlib-overlay");
    this.overlay.setAttribute("preserveAspectRatio", "none");
    // Each shape is drawn twice, so that its dark edge shows on light cells.
    this.routeLines = ["edge", "fill"].map((part) =>
      addShape(this.overlay, "polyline", `gridlib-route gridlib-${part}`),
    );
    this.cursorBoxes = ["edge", "fill"].map((part) =>
      addShape(this.overlay, "rect", `gridlib-cursor gridlib-${part}`),
    );
    this.failure = addElement(this.element, "div", "gridlib-text gridlib-failure");

    const words = addElement(parent, "div", "gridlib-words");
    this.status = addElement(words, "div", "gridlib-text gridlib-status");
    const footnote = addElement(words, "div", "gridlib-footnote");
    this.caption = addElement(footnote, "div", "gridlib-text gridlib-caption");
    this.pointed = addElement(footnote, "div", "gridlib-text gridlib-pointed");
    this.description = description;

    this.element.addEventListener("pointermove", (event) => this.followPointer(event));
    this.element.addEventListener("pointerdown", (event) => this.followPointer(event));
    this.element.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") this.moveCursor(null); // a lifted finger also leaves
    });
  }

  /** `frame` must have been decoded. */
  show(frame) {
    this.frame = frame;
    this.paint(frame);
    setText(this.failure, frame.error);
    setText(this.status, frame.text);
    setText(this.caption, `${this.description} ${frame.invitation}`.trim());
    if (this.pointer) this.spot = frame.spotAt(...this.pointer);
    this.drawCursor();
  }

  paint(frame) {
    const { canvas } = this;
    const hasPicture = frame.tiles.length > 0;
    if (hasPicture && (canvas.width !== frame.width || canvas.height !== frame.height)) {
      canvas.width = frame.width;
      canvas.height = frame.height;
    }
    const context = canvas.getContext("2d");
    if (!hasPicture) context.clearRect(0, 0, canvas.width, canvas.height);
    for (const { bitmap, left, top } of frame.tiles) context.drawImage(bitmap, left, top);
    canvas.dataset.position = frame.position;
  }

  /** Fade the picture while it is not the one that the slider asks for. */
  setBehind(isBehind) {
    this.element.classList.toggle("gridlib-behind", isBehind);
  }

  followPointer(event) {
    if (!this.frame) return;
    const box = this.canvas.getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * this.canvas.width;
    const y = ((event.clientY - box.top) / box.height) * this.canvas.height;
    this.pointer = [x, y];
    this.spot = this.frame.spotAt(x, y);
    this.drawCursor();
  }

  moveCursor(spot) {
    this.pointer = null;
    this.spot = spot;
    this.drawCursor();
  }

  drawCursor() {
    const map = this.spot && this.frame?.mapOf(this.spot);
    this.overlay.style.display = map ? "block" : "none";
    this.caption.style.visibility = map ? "hidden" : "visible";
    if (!map) {
      setText(this.pointed, "");
      return;
    }
    const { cell } = this.spot;
    const mustAsk = map.needsKernel && map.isReached(cell);
    const route = mustAsk ? this.outsideRoute(this.spot) : map.routeTo(cell);
    setText(this.pointed, map.describe(cell, route));
    this.placeOverlay(map);

    const cellPixels = map.area.width / map.view.width;
    this.overlay.classList.toggle("gridlib-roomy", cellPixels >= ROOMY_CELL);
    for (const line of this.routeLines) line.setAttribute("points", route.join(" "));
    const side = Math.max(cellPixels - 4, SMALLEST_CURSOR) / cellPixels;
    const square = { x: cell[0] - side / 2, y: cell[1] - side / 2, width: side, height: side };
    for (const box of this.cursorBoxes) setAttributes(box, square);
  }

  /** Lay the overlay on one map, so that its units are that map's cells. */
  placeOverlay({ area, view }) {
    const { width, height } = this.frame;
    Object.assign(this.overlay.style, {
      left: `${(100 * area.left) / width}%`,
      top: `${(100 * area.top) / height}%`,
      width: `${(100 * area.width) / width}%`,
      height: `${(100 * area.height) / height}%`,
    });
    const viewBox = [view.left - 0.5, view.top - 0.5, view.width, view.height];
    this.overlay.setAttribute("viewBox", viewBox.join(" "));
  }
}
