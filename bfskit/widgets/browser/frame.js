/* exported Frame */

// One picture with its words, and what pointing at its maps needs. frame.py and hover.py make it.

const NO_ROUTE = 2 ** 31 - 1; // as in routes.py

class Frame {
  /** `parts` is the frame's JSON, which refers to `buffers` by their places in that list. */
  constructor(parts, buffers) {
    this.position = parts.position;
    this.value = parts.value;
    this.text = parts.text;
    this.error = parts.error;
    this.invitation = parts.invitation;
    this.width = parts.width;
    this.height = parts.height;
    this.maps = parts.maps.map((map) => new HoverMap(map, buffers));
    this.tiles = null; // until they are decoded
    this.decoding = this.decode(parts.tiles, buffers);
  }

  async decode(tiles, buffers) {
    const decodeOne = async ({ left, top, image }) => {
      const bitmap = await createImageBitmap(new Blob([buffers[image]]));
      return { left, top, bitmap };
    };
    this.tiles = await Promise.all(tiles.map(decodeOne));
  }

  /** Free the pixels now. The garbage collector would let hundreds of pictures pile up. */
  async close() {
    await this.decoding;
    for (const tile of this.tiles) tile.bitmap.close();
  }

  /** The panel and cell at `x` and `y`, in the picture's pixels, or null. */
  spotAt(x, y) {
    for (const map of this.maps) {
      const cell = map.cellAt(x, y);
      if (cell) return { panel: map.panel, cell };
    }
    return null;
  }

  mapOf(spot) {
    return this.maps.find((map) => map.panel === spot.panel && map.shows(spot.cell));
  }
}

class HoverMap {
  constructor(parts, buffers) {
    this.panel = parts.panel;
    this.area = parts.area; // where it lies in the picture
    this.view = parts.view; // which cells lie there
    this.facts = parts.facts;
    this.needsKernel = parts.facts.needsKernel;
    this.buffers = buffers;
    this.arrays = new Map();
  }

  cellAt(x, y) {
    const { area, view } = this;
    const column = Math.floor(((x - area.left) / area.width) * view.width);
    const row = Math.floor(((y - area.top) / area.height) * view.height);
    const cell = [view.left + column, view.top + row];
    return this.shows(cell) ? cell : null;
  }

  shows([x, y]) {
    const { left, top, width, height } = this.view;
    return left <= x && x < left + width && top <= y && y < top + height;
  }

  /** The cells from a start to `cell`. It is empty if the frame tells of no route. */
  routeTo(cell) {
    if (this.facts.stepsBack === null || !this.isReached(cell)) return [];
    const stepsBack = this.array("stepsBack", Int32Array);
    const route = [];
    let node = this.indexOf(cell);
    // A learner's parents may go round in a circle, so the length is bounded.
    while (stepsBack[node] !== NO_ROUTE && route.length < stepsBack.length) {
      route.push(this.cellOfNode(node));
      if (stepsBack[node] === 0) break;
      node -= stepsBack[node];
    }
    return route.reverse();
  }

  /** Whether a route to `cell` is worth looking for. */
  isReached(cell) {
    if (this.isWall(cell)) return false;
    return this.facts.values === null || !Number.isNaN(this.valueAt(cell));
  }

  /** A line about `cell`, which `route` leads to. */
  describe(cell, route) {
    const name = this.nameOf(cell);
    if (this.isWall(cell)) return `${name}: a wall.`;
    const value = this.valueAt(cell);
    if (!Number.isNaN(value)) {
      return `${name}, ${this.facts.valueLabel}: ${Number(value.toPrecision(10))}.`;
    }
    if (route.length > 0) return `${name}, ${this.facts.routeLabel}: ${route.length - 1}.`;
    const isSearched = this.facts.values !== null || this.facts.stepsBack !== null;
    return isSearched ? `${name}: open, not reached.` : `${name}: open.`;
  }

  nameOf([x, y]) {
    const { symbols, labels, regions } = this.facts;
    const tags = new Set();
    const symbol = symbols ? [...symbols[y]][x] : ".";
    if (!".# ".includes(symbol)) tags.add(symbol);
    const index = this.indexOf([x, y]);
    if (labels[index]) tags.add(labels[index]);
    if (index in regions) tags.add(`region ${regions[index]}`);
    const place = `(${x}, ${y})`;
    return tags.size > 0 ? `${place} (${[...tags].join(", ")})` : place;
  }

  isWall(cell) {
    return this.array("walls", Uint8Array)[this.indexOf(cell)] === 1;
  }

  valueAt(cell) {
    if (this.facts.values === null) return NaN;
    return this.array("values", Float64Array)[this.indexOf(cell)];
  }

  indexOf([x, y]) {
    return y * this.facts.columns + x;
  }

  cellOfNode(node) {
    const { columns, rows } = this.facts;
    const cellCount = columns * rows;
    const index = node < cellCount ? node : this.array("revisits", Int32Array)[node - cellCount];
    return [index % columns, Math.floor(index / columns)];
  }

  /** A buffer as numbers. It is copied, since a typed array cannot start at an odd address. */
  array(name, Type) {
    if (!this.arrays.has(name)) {
      const { buffer, byteOffset, byteLength } = this.buffers[this.facts[name]];
      this.arrays.set(name, new Type(buffer.slice(byteOffset, byteOffset + byteLength)));
    }
    return this.arrays.get(name);
  }
}
