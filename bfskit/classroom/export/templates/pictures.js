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
