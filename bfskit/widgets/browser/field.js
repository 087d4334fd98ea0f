// A field for text, which is `Field` in controls.py.
//
// Each edit is a message, as Enter is, so neither Enter nor a button can overtake the text.

async function render({ model: script, host, el }) {
  const model = await host.getModel(script.get("owner"));
  const isOneLine = model.get("rows") === 1;
  const field = document.createElement(isOneLine ? "input" : "textarea");
  field.placeholder = model.get("placeholder");
  field.ariaLabel = model.get("label") || model.get("spoken_label");
  field.autocomplete = "off";
  field.spellcheck = false;
  const label = document.createElement("label");
  label.append(model.get("label"), field);
  el.append(label);
  el.classList.add("gridlib-field");

  const unconfirmed = []; // the edits that the kernel has yet to repeat, oldest first
  field.addEventListener("input", () => {
    unconfirmed.push(field.value);
    model.send({ type: "edit", text: field.value });
  });
  field.addEventListener("keydown", (event) => {
    const isPlainEnter = event.key === "Enter" && !event.shiftKey && !event.ctrlKey;
    if (isOneLine && isPlainEnter) model.send({ type: "enter" });
  });

  const showValue = () => {
    // A late repeat of an earlier edit must not undo what has been typed since.
    const repeated = unconfirmed.indexOf(model.get("value"));
    if (repeated >= 0) unconfirmed.splice(0, repeated + 1);
    else field.value = model.get("value");
  };
  const showLooks = () => {
    field.disabled = model.get("disabled");
    if (!isOneLine) field.rows = model.get("rows");
  };
  model.on("change:value", showValue);
  model.on("change:disabled change:rows", showLooks);
  showValue();
  showLooks();
}

export default { render };
