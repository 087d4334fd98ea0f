// A button that sends a file to the kernel, which is `Upload` in upload.py.

const MIB = 2 ** 20;

async function send(model, file) {
  const { name } = file;
  // Jupyter would close the kernel's socket on a message that is too large, without a word.
  if (file.size > model.get("most_bytes")) {
    model.send({ type: "too large", name });
    return;
  }
  try {
    model.send({ type: "file", name }, undefined, [await file.arrayBuffer()]);
  } catch {
    model.send({ type: "unreadable", name }); // as when it was moved after it was chosen
  }
}

function render({ model, el }) {
  const chooser = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files;
    if (file) await send(model, file);
    chooser.value = ""; // or choosing the same file again, once it is mended, would do nothing
  });

  const button = document.createElement("button");
  button.className = "jupyter-button";
  button.textContent = "Upload a file";
  button.addEventListener("click", () => chooser.click());

  const limit = document.createElement("small");
  limit.textContent = `up to ${model.get("most_bytes") / MIB} MiB`;
  el.append(chooser, button, limit);
  el.classList.add("gridlib-upload");
}

export default { render };
