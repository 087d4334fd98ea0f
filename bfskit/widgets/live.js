// What cannot wait for the kernel. Every live view brings this, and the first one sets it up.
if (!window.gridlibIsListening) {
  window.gridlibIsListening = true;
  const on = (type, selector, handle) => window.addEventListener(type, event => {
    if (event.target.closest?.(selector)) handle(event, event.target.closest(".gridlib-live"));
  }, true);

  // A click on a picture or its buttons gives the keyboard to the picture, or else to its slider.
  // Otherwise arrows would move the page.
  on("mousedown", ".gridlib-live :is(button, .gridlib-frame)", (event, view) => {
    const field = view.querySelector(".gridlib-keys input, :scope > * > .widget-slider [role=slider]");
    if (field) event.preventDefault();
    field?.focus({preventScroll: true});
  });

  // Older hosts take an arrow for a move to the next cell before the slider sees it.
  on("keydown", ".gridlib-live [role=slider]", ({key, target}) => {
    target.toggleAttribute("data-lm-suppress-shortcuts", key.startsWith("Arrow"));
  });

  // The kernel hears a key as a click on the unseen button that is named for it.
  on("keydown", ".gridlib-keys input", (event, view) => {
    const isKey = button => button.title.toLowerCase() === event.key.toLowerCase();
    const button = [...view.querySelectorAll(".gridlib-keys button")].find(isKey);
    if (!button || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    button.click();
  });

  // A double click is one move.
  const dropSecond = event => event.detail === 2 && event.stopPropagation();
  on("mousedown", ".gridlib-frame", dropSecond);
  on("click", ".gridlib-moves", dropSecond);

  // Each key would be a message, and Enter could overtake them. So a field that sets
  // `continuous_update=False` sends its text once, just before Enter.
  on("keydown", ".gridlib-live .widget-text input", ({key, target}) => {
    if (key === "Enter") target.dispatchEvent(new Event("change", {bubbles: true}));
  });

  // Play pauses for typing, but a frame may already be on its way. It must not undo a selection,
  // or the typed digits would join the old ones, nor replace what has been typed.
  const readout = ".gridlib-readout input";
  const value = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
  const onFrame = (field, set) => Object.defineProperty(field, "value", {...value, set});
  on("focusin", readout, ({target}, view) => {
    view.querySelector(".widget-play .fa-pause")?.click();
    onFrame(target, text => {
      const isSelected = target.selectionEnd > target.selectionStart;
      value.set.call(target, text);
      if (isSelected) target.select();
    });
  });
  on("input", readout, ({target}) => onFrame(target, () => {}));
  for (const type of ["change", "focusout"]) on(type, readout, ({target}) => delete target.value);
}

// A view that opens with an error comes into the window, once. Run All ends below it, and stays
// there when the outputs above shrink.
this.arrival ??= setTimeout(() => {
  const view = this.closest(".gridlib-live");
  if (view?.querySelector(".gridlib-error")) view.scrollIntoView({block: "center"});
}, 500);
