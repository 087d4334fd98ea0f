const PLAY_SECONDS = 20;

for (const figure of document.querySelectorAll("figure.slider")) {
  const part = (selector) => figure.querySelector(selector);
  const { frames, stops } = JSON.parse(part("script").textContent);
  const [range, play, picture] = [part("input"), part(".play"), part("img")];
  const opening = frames[0];
  const last = frames.length - 1;
  let timer = null;
  frames.sort((a, b) => a.value - b.value);

  const show = (index) => {
    range.value = index;
    const frame = frames[range.valueAsNumber];
    range.setAttribute("aria-valuetext", frame.value);
    part(".value").textContent = frame.value;
    part(".text").textContent = frame.text;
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
    if (range.valueAsNumber === last || stops.includes(frames[range.valueAsNumber].value)) pause();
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
