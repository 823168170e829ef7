// The images of a case, side by side. The wheel zooms, dragging pans, and dragging with the right button windows.

import { request } from "./api.js";
import { button, clamp, fill, h } from "./dom.js";

const MAX_IMAGES = 9;
const RANGES = { brightness: [0.3, 3], contrast: [0.3, 4] };

class Picture {
  #place = { zoom: 1, x: 0, y: 0 };
  #image = h("img.base", { alt: "An image of the examination", draggable: false });
  #marks = h("div.marks");
  #frame = h("div.frame", {}, this.#image, this.#marks);
  #caption = h("p.caption");
  element = h("div.picture", {}, this.#frame, this.#caption);
  /** What the server has to draw on it, once that has arrived; or else the `problem`. */
  overlays = null;
  problem = "";

  constructor(path, name) {
    Object.assign(this, { path, name });
    this.element.onwheel = (event) => {
      event.preventDefault();
      const { left, top, width, height } = this.element.getBoundingClientRect();
      this.zoom(Math.exp(-event.deltaY / 500), event.clientX - left - width / 2, event.clientY - top - height / 2);
    };
    this.element.onpointermove = ({ buttons, movementX, movementY }) => {
      if (buttons === 1) this.place({ x: this.#place.x + movementX, y: this.#place.y + movementY });
    };
    this.#load().catch((error) => fill(this.element, h("p.problem", {}, `No image: ${error.message}`)));
  }

  async #load() {
    const url = URL.createObjectURL(await request("GET", this.path));
    this.#image.src = url;
    await this.#image.decode();
    URL.revokeObjectURL(url);
    this.#frame.style.setProperty("--ratio", this.#image.naturalWidth / this.#image.naturalHeight);
    this.#frame.classList.add("loaded");
  }

  /** Positions are shares of the image's width and height. */
  mark({ tint, peak, box } = {}, caption = "") {
    const placed = (kind, edges) => {
      const element = h(`div.${kind}`);
      for (const [edge, share] of Object.entries(edges)) element.style[edge] = `${100 * share}%`;
      return element;
    };
    fill(
      this.#marks,
      tint && h("img.tint", { src: tint, alt: "", draggable: false }),
      peak && placed("peak", { left: peak[0], top: peak[1] }),
      box && placed("box", { left: box[0], top: box[1], right: 1 - box[2], bottom: 1 - box[3] }),
    );
    fill(this.#caption, [this.name, this.problem || caption].filter(Boolean).join(" · "));
  }

  /** The point that lies (`atX`, `atY`) from the centre stays where it is. */
  zoom(factor, atX = 0, atY = 0) {
    const { zoom, x, y } = this.#place;
    const next = clamp(zoom * factor, 1, 12);
    const scale = next / zoom;
    this.place(next === 1 ? { zoom: 1, x: 0, y: 0 } : { zoom: next, x: atX + (x - atX) * scale, y: atY + (y - atY) * scale });
  }

  place(changes) {
    const { zoom, x, y } = Object.assign(this.#place, changes);
    this.#frame.style.transform = `translate(${x}px, ${y}px) scale(${zoom})`;
  }
}

export const imagePath = (view, { number }) => `views/${view.id}/images/${number}`;

let turn = Promise.resolve();

/**
 * One at a time, and only if still `isWanted()`. The model answers no faster, and while it loads, these
 * requests would take all of the browser's connections, so that no case could be opened or saved.
 */
export function askOverlays(path, isWanted) {
  const asked = turn.then(() => (isWanted() ? request("GET", `${path}/overlays`) : null));
  turn = asked.catch(() => {});
  return asked;
}

let latest;

export class Viewer {
  #sliders = Object.entries(RANGES).map(([name, [min, max]]) =>
    h("input", { type: "range", name, min, max, step: "any", value: 1, oninput: () => this.#window() }),
  );
  #overlay = this.#toggle("Overlay", "o", true);
  #invert = this.#toggle("Invert", "i", false);

  /** `onload` is called whenever an image's overlays have arrived. With `ratesFirst`, the first is named as such. */
  constructor(view, images, onload, { ratesFirst = false } = {}) {
    latest = this;
    this.pictures = images.slice(0, MAX_IMAGES).map((image, at) => {
      const role = ratesFirst && images.length > 1 && (at ? "other view" : "the image to rate");
      const picture = new Picture(imagePath(view, image), [image.view, role].filter(Boolean).join(", "));
      askOverlays(picture.path, () => this === latest)
        .then((overlays) => (picture.overlays = overlays), (error) => (picture.problem = error.message))
        .then(onload);
      return picture;
    });
    const zoom = (factor) => () => this.pictures.forEach((picture) => picture.zoom(factor));
    const grid = h("div.pictures", { oncontextmenu: (event) => event.preventDefault() }, this.pictures.map(({ element }) => element));
    grid.style.setProperty("--across", Math.ceil(Math.sqrt(this.pictures.length)));
    grid.onpointermove = ({ buttons, movementX, movementY }) => {
      if (buttons !== 2) return;
      this.#sliders[0].valueAsNumber -= movementY / 300;
      this.#sliders[1].valueAsNumber += movementX / 200;
      this.#window();
    };
    const tools = h(
      "div.tools",
      {},
      this.#overlay,
      this.#invert,
      button("Zoom in", zoom(1.25), { keys: "+ =", style: "option", repeats: true }),
      button("Out", zoom(0.8), { keys: "-", style: "option", repeats: true, "aria-label": "Zoom out" }),
      button("Reset", () => this.#reset(), { keys: "r", style: "option" }),
      this.#sliders.map((slider) => h("label", {}, slider.name, slider)),
      images.length > MAX_IMAGES && h("span.faint", {}, `${MAX_IMAGES} of ${images.length} images`),
    );
    this.element = h("div.viewer", {}, h("div.stage", {}, grid), tools);
  }

  /** Show the map of one concept on each image that has it. */
  showMap(concept, name, hasMaps) {
    for (const picture of this.pictures) {
      const map = picture.overlays?.maps?.[concept];
      const caption = !picture.overlays ? "Drawing maps…" : map?.tint ? `Map: ${name}` : "No map for a negative call";
      picture.mark(map, hasMaps && concept ? caption : "");
    }
  }

  #toggle(text, keys, isOn) {
    const flip = () => {
      element.ariaPressed = element.ariaPressed !== "true";
      this.#window();
    };
    const element = button(text, flip, { keys, style: "option", "aria-pressed": isOn, repeats: true });
    return element;
  }

  #reset() {
    for (const slider of this.#sliders) slider.value = 1;
    for (const picture of this.pictures) picture.zoom(0);
    this.#invert.ariaPressed = false;
    this.#window();
  }

  #window() {
    const filters = this.#sliders.map(({ name, value }) => `${name}(${value})`);
    this.element.style.setProperty("--window", `invert(${Number(this.#invert.ariaPressed === "true")}) ${filters.join(" ")}`);
    this.element.classList.toggle("bare", this.#overlay.ariaPressed !== "true");
  }
}
