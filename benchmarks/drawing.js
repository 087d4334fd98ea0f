// The timers that drawing.py runs in the page. `box` is a live view, or an `interact`.

/** Call `listener` whenever a picture in `box` has been drawn, or an image has loaded. */
function onEachPicture(box, listener) {
  const observer = new MutationObserver(listener);
  observer.observe(box, { subtree: true, attributeFilter: ["data-position"] });
  box.addEventListener("load", listener, true);
  return () => {
    observer.disconnect();
    box.removeEventListener("load", listener, true);
  };
}

/** The milliseconds from `action` until the next picture. */
function timeToPicture(box, action) {
  return new Promise((resolve) => {
    const began = performance.now();
    const stop = onEachPicture(box, () => {
      resolve(performance.now() - began);
      stop();
    });
    action();
  });
}

function step(box) {
  const press = new KeyboardEvent("keydown", { key: "ArrowRight" });
  return timeToPicture(box, () => box.querySelector("[role=slider]").dispatchEvent(press));
}

/** Put the handle `share` of the way along, as a click on the track does. */
function jump(box, share) {
  const slider = box.querySelector(".noUi-target").noUiSlider;
  const position = Math.round(share * slider.options.range.max);
  if (position === slider.get()) return 0;
  return timeToPicture(box, () => slider.set(position));
}

/** Play until the slider ends or the time is up. The wait for the first frame counts. */
async function play(box, mostMs) {
  const button = box.querySelector(".gridlib-play");
  const isPlaying = () => button.textContent === "Pause";
  let frames = 0;
  const stop = onEachPicture(box, () => frames++);
  const began = performance.now();
  button.click();
  while (isPlaying() && performance.now() - began < mostMs) {
    await new Promise(requestAnimationFrame);
  }
  const seconds = (performance.now() - began) / 1000;
  stop();
  if (isPlaying()) button.click();
  await new Promise((resolve) => setTimeout(resolve, 500));
  return { frames, perSecond: frames / seconds };
}

/** Begin after a wait, and keep the result for whoever comes back for it. */
function playLater(box, [waitMs, mostMs]) {
  const wait = new Promise((resolve) => setTimeout(resolve, waitMs));
  window.timing.played = wait.then(() => play(box, mostMs));
}

/** The longest that any move of a sweep over the map took to be described, drawn and laid out. */
function hover(box) {
  const picture = box.querySelector(".gridlib-picture");
  const { left, top, width, height } = picture.getBoundingClientRect();
  const lines = new Set();
  let longest = 0;
  for (let across = 0.2; across < 0.6; across += 0.01) {
    const place = { clientX: left + across * width, clientY: top + 0.25 * height };
    const began = performance.now();
    picture.dispatchEvent(new PointerEvent("pointermove", place));
    lines.add(box.querySelector(".gridlib-pointed").innerText);
    longest = Math.max(longest, performance.now() - began);
  }
  if (lines.size < 10) throw new Error("The sweep did not cross the map.");
  return longest;
}

window.timing = { step, jump, play, playLater, hover };
