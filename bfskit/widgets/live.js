// What cannot wait for the kernel. Every live view brings this, and the first one sets it up.
if (!window.gridlibIsListening) {
  window.gridlibIsListening = true;
  const on = (type, selector, handle) => document.addEventListener(type, event => {
    if (event.target.closest?.(selector)) handle(event, event.target.closest(".gridlib-live"));
  }, true);

  // A view's buttons hand the keyboard to its picture. Otherwise the arrows would move the page.
  on("mousedown", ".gridlib-live button", (event, view) => {
    const keys = view.querySelector(".gridlib-keys input");
    if (keys) event.preventDefault();
    keys?.focus({preventScroll: true});
  });

  // A double click is one move.
  const dropSecond = event => {
    if (event.detail !== 2) return;
    event.stopPropagation();
    event.preventDefault();
  };
  on("mousedown", ".gridlib-cover", dropSecond);
  on("click", ".gridlib-move", dropSecond);

  // Each key would be a message, and Enter could overtake them. So a field that sets
  // `continuous_update=False` sends its text once, just before Enter.
  on("keydown", ".gridlib-live .widget-text input", ({key, target}) => {
    if (key === "Enter") target.dispatchEvent(new Event("change", {bubbles: true}));
  });

  // Play pauses for typing, and a frame that was already on its way must not replace the text.
  const readout = ".gridlib-readout input";
  const value = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
  on("focusin", readout, (_, view) => view.querySelector(".widget-play .fa-pause")?.click());
  on("input", readout, ({target}) => {
    Object.defineProperty(target, "value", {...value, set() {}});
  });
  for (const type of ["change", "focusout"]) on(type, readout, ({target}) => delete target.value);
}
