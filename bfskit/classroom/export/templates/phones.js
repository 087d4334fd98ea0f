// Makes code, tables and pictures readable on a narrow screen.

// A picture is never shrunk so far that its text cannot be read. It scrolls sideways instead.
const LEAST_SCALE = 0.68;
const NEAR_ENOUGH = 1.15; // a picture that nearly fits is better seen whole
const WIDEST = 830; // a wider picture is only a sharper one
const OFFER_TO_FIT = "↔\uFE0E Swipe for the rest, or tap here to fit it all";

/** A long line then wraps under its own indentation. */
function wrapLines(code) {
  const texts = code.textContent.trimEnd().split("\n");
  const markups = code.innerHTML.split("\n");
  const lines = texts.map((text, index) => {
    const indentation = text.length - text.trimStart().length;
    return `<span class="line" style="--hang: ${indentation + 2}ch">${markups[index]}\n</span>`;
  });
  code.innerHTML = lines.join("");
}

/** A row can then be shown as a labelled list. */
function labelCells(table) {
  const headers = table.querySelectorAll("thead th");
  for (const cell of table.querySelectorAll("tbody td")) {
    const header = headers[cell.cellIndex];
    if (header) cell.dataset.label = header.textContent;
  }
}

/** `picture` is an image, or a slider's canvas with what lies over it. */
function letScroll(picture) {
  const frame = Object.assign(document.createElement("div"), { className: "picture" });
  const button = document.createElement("button");
  picture.replaceWith(frame, button);
  frame.append(picture);

  const measure = () => {
    const fullWidth = picture.naturalWidth ?? picture.querySelector("canvas").width;
    const readable = Math.round(LEAST_SCALE * Math.min(fullWidth, WIDEST));
    button.hidden = readable <= NEAR_ENOUGH * frame.clientWidth;
    frame.style.setProperty("--readable", `${button.hidden ? 0 : readable}px`);
    button.textContent = frame.classList.contains("whole") ? "Enlarge the picture" : OFFER_TO_FIT;
  };
  button.addEventListener("click", () => {
    frame.classList.toggle("whole");
    measure();
  });
  // Measuring changes sizes, so it waits until the observer has finished.
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(frame);
  measure();
}

document.querySelectorAll(".highlight pre").forEach(wrapLines);
document.querySelectorAll(".text_cell table").forEach(labelCells);
document.querySelectorAll("main img, .gridlib-picture").forEach(letScroll);
