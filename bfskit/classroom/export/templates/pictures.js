// A picture is never shrunk so far that its text cannot be read. It scrolls sideways instead.
const LEAST_SCALE = 0.68;
const WIDEST = 830; // a wider picture is only a sharper one

for (const picture of document.querySelectorAll("main img")) {
  const [frame, button] = [document.createElement("div"), document.createElement("button")];
  frame.className = "picture";
  picture.replaceWith(frame, button);
  frame.append(picture);

  const measure = () => {
    const readable = Math.round(LEAST_SCALE * Math.min(picture.naturalWidth, WIDEST));
    frame.style.setProperty("--readable", `${readable}px`);
    button.hidden = picture.hidden || readable <= frame.clientWidth;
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
