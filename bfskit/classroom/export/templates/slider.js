const PLAY_SECONDS = 20;

for (const figure of document.querySelectorAll("figure.slider")) {
  const part = (selector) => figure.querySelector(selector);
  const { frames, stops, step } = JSON.parse(part("script").textContent);
  const [range, play, picture] = [part("input"), part(".play"), part("img")];
  const opening = frames[0];
  const last = frames.length - 1;
  let timer = null;
  frames.sort((a, b) => a.position - b.position);

  // A long slider has only some of its frames, so a button says how far it really goes.
  const jump = (by) => {
    const [from, to] = [frames[range.valueAsNumber], frames[range.valueAsNumber + by]];
    return ((to ? Math.abs(to.position - from.position) : 1) * step).toLocaleString("en");
  };
  const show = (index) => {
    range.value = index;
    const frame = frames[range.valueAsNumber];
    range.setAttribute("aria-valuetext", frame.value);
    part(".value").textContent = frame.value;
    part(".text").textContent = frame.text;
    part(".back").textContent = step > 0 ? `−${jump(-1)}` : "Back";
    part(".forward").textContent = step > 0 ? `+${jump(1)}` : "Next";
    picture.hidden = !frame.picture;
    picture.src = frame.picture;
  };
  const pause = () => {
    clearInterval(timer);
    timer = null;
    play.textContent = "▶\uFE0E Play";
  };
  const move = (by) => {
    pause();
    show(range.valueAsNumber + by);
  };
  const advance = () => {
    show(range.valueAsNumber === last ? 0 : range.valueAsNumber + 1);
    if (range.valueAsNumber === last || stops.includes(frames[range.valueAsNumber].position)) pause();
  };

  range.oninput = () => move(0);
  part(".back").onclick = () => move(-1);
  part(".forward").onclick = () => move(1);
  play.onclick = () => {
    if (timer) return pause();
    play.textContent = "Pause";
    timer = setInterval(advance, Math.min(500, (PLAY_SECONDS * 1000) / frames.length));
  };
  show(frames.indexOf(opening));
  part(".controls").hidden = false;
}
