// Goes with every live view, and minds its dealings with the notebook around it.

const GONE =
  "The kernel behind this view has gone. Choose Kernel ▸ Restart Kernel and Run All Cells.";
const ENDINGS = ["dead", "restarting", "autorestarting"];
const SETTLING_MS = 500;

/** Put a notice in the view's place once nothing can answer it. */
function watchKernel(model, el, signal) {
  const sayGone = () => {
    el.textContent = GONE;
    el.parentElement?.classList.add("gridlib-gone");
  };
  const onStatus = (_, status) => {
    if (ENDINGS.includes(status)) sayGone();
  };
  const { kernel } = model.widget_manager; // only JupyterLab and Notebook 7 have this
  kernel?.statusChanged?.connect(onStatus);
  kernel?.disposed?.connect(sayGone);
  signal.addEventListener("abort", () => {
    kernel?.statusChanged?.disconnect(onStatus);
    kernel?.disposed?.disconnect(sayGone);
  });
}

/**
 * A notebook takes a plain key as a command, such as Down for the next cell, or D twice to delete
 * this one. Within a view such keys are the view's. Ctrl+S and Shift+Enter stay the notebook's.
 */
function keepPlainKeys(el, signal) {
  const onKey = (event) => {
    if (!el.parentElement?.contains(event.target)) return;
    const hasModifier = event.ctrlKey || event.altKey || event.metaKey;
    const runsTheCell = event.shiftKey && event.key === "Enter";
    const isForNotebook = hasModifier || runsTheCell || event.key === "Escape";
    event.target.toggleAttribute("data-lm-suppress-shortcuts", !isForNotebook);
  };
  // Some versions of JupyterLab take keys at the document, on their way down.
  window.addEventListener("keydown", onKey, { capture: true, signal });
}

/** Run All ends at the foot of the notebook, where an error further up would go unseen. */
function revealOpeningError(el, signal) {
  const timer = setTimeout(() => {
    const view = el.parentElement;
    if (view?.querySelector(".gridlib-error")) view.scrollIntoView({ block: "center" });
  }, SETTLING_MS);
  signal.addEventListener("abort", () => clearTimeout(timer));
}

export default {
  render({ model, el, signal }) {
    el.classList.add("gridlib-companion");
    watchKernel(model, el, signal);
    keepPlainKeys(el, signal);
    revealOpeningError(el, signal);
  },
};
