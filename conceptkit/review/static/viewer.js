// The image: zoom with the wheel, pan by dragging, window by dragging with the right button.

import { request } from "./api.js";
import { clamp, fill, h } from "./dom.js";

const PLAIN = { zoom: 1, x: 0, y: 0, brightness: 1, contrast: 1, invert: 0 };

export class Viewer {
  #look = { ...PLAIN };
  #image = h("img.base", { alt: "The examination's image", draggable: false });
  #marks = h("div.marks");
  #frame = h("div.frame", {}, this.#image, this.#marks);
  #caption = h("p.caption");
  element = h("div.viewer", {}, this.#frame, this.#caption);

  keys = [
    { keys: ["o"], help: "overlay", run: () => (this.#marks.hidden = !this.#marks.hidden) },
    { keys: ["+", "=", "-"], shown: ["+", "−"], help: "zoom", repeats: true, run: (key) => this.#zoom(key === "-" ? 0.8 : 1.25) },
    { keys: ["i"], help: "invert", run: () => this.#set({ invert: 1 - this.#look.invert }) },
    { keys: ["r"], help: "reset image", run: () => this.#set(PLAIN) },
  ];

  constructor(path) {
    this.element.title = "Wheel: zoom. Drag: pan. Right button: brightness and contrast.";
    this.element.oncontextmenu = (event) => event.preventDefault();
    this.element.onpointermove = (event) => this.#drag(event);
    this.element.onwheel = (event) => {
      event.preventDefault();
      this.#zoom(Math.exp(-event.deltaY / 500));
    };
    this.#load(path).catch((error) => fill(this.element, h("p.problem", {}, `No image: ${error.message}`)));
  }

  async #load(path) {
    const url = URL.createObjectURL(await request("GET", `${path}/image`));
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
    fill(this.#caption, caption);
  }

  #zoom(factor) {
    const { zoom, x, y } = this.#look;
    const scale = clamp(zoom * factor, 1, 12) / zoom;
    this.#set({ zoom: zoom * scale, x: x * scale, y: y * scale });
  }

  #drag({ buttons, movementX, movementY }) {
    const { x, y, brightness, contrast } = this.#look;
    if (buttons === 1) this.#set({ x: x + movementX, y: y + movementY });
    if (buttons === 2) {
      this.#set({
        contrast: clamp(contrast + movementX / 200, 0.3, 4),
        brightness: clamp(brightness - movementY / 300, 0.3, 3),
      });
    }
  }

  #set(changes) {
    const { zoom, x, y, brightness, contrast, invert } = Object.assign(this.#look, changes);
    this.#frame.style.transform = `translate(${x}px, ${y}px) scale(${zoom})`;
    this.#image.style.filter = `brightness(${brightness}) contrast(${contrast}) invert(${invert})`;
  }
}
