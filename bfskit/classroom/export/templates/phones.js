// A line of code wraps within its own block, and a table's row can become a labelled list.
for (const code of document.querySelectorAll(".highlight pre")) {
  const [texts, lines] = [code.textContent.trimEnd().split("\n"), code.innerHTML.split("\n")];
  const hang = (text) => text.length - text.trimStart().length + 2;
  code.innerHTML = texts
    .map((text, n) => `<span class="line" style="--hang: ${hang(text)}ch">${lines[n]}\n</span>`)
    .join("");
}
for (const table of document.querySelectorAll(".text_cell table")) {
  const headers = table.querySelectorAll("thead th");
  for (const cell of table.querySelectorAll("tbody td")) {
    if (headers[cell.cellIndex]) cell.dataset.label = headers[cell.cellIndex].textContent;
  }
}

// A picture is never shrunk so far that its text cannot be read. It scrolls sideways instead.
const LEAST_SCALE = 0.68;
const NEAR_ENOUGH = 1.15; // a picture that nearly fits is better seen whole
const WIDEST = 830; // a wider picture is only a sharper one

for (const picture of document.querySelectorAll("main img")) {
  const [frame, button] = [document.createElement("div"), document.createElement("button")];
  frame.className = "picture";
  picture.replaceWith(frame, button);
  frame.append(picture);

  const measure = () => {
    const readable = Math.round(LEAST_SCALE * Math.min(picture.naturalWidth, WIDEST));
    button.hidden = picture.hidden || readable <= NEAR_ENOUGH * frame.clientWidth;
    frame.style.setProperty("--readable", `${button.hidden ? 0 : readable}px`);
    const isWhole = frame.classList.contains("whole");
    button.textContent = isWhole ? "Enlarge the picture" : "↔\uFE0E Swipe for the rest, or tap here to fit it all";
  };
  button.onclick = () => {
    frame.classList.toggle("whole");
    measure();
  };
  picture.addEventListener("load", measure);
  new ResizeObserver(measure).observe(frame);
  measure();
}
