// Files dropped on the page, and files or cells pasted into it.

/** @param {(file: Blob) => void} bring */
export function acceptFiles(bring) {
  acceptDrops(bring);
  acceptPastes(bring);
}

/** @param {(file: Blob) => void} bring */
function acceptDrops(bring) {
  const { classList } = document.body;
  /** @param {DragEvent} event */
  const hasFile = (event) => event.dataTransfer?.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    classList.add("dropping");
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    classList.remove("dropping");
    if (!hasFile(event)) return;
    event.preventDefault();
    bring(/** @type {DataTransfer} */ (event.dataTransfer).files[0]);
  });
}

/** @param {(file: Blob) => void} bring */
function acceptPastes(bring) {
  document.addEventListener("paste", (event) => {
    const { target, clipboardData } = event;
    if (!(target instanceof Element) || !clipboardData) return;
    const typing = target.closest("input[type=text], textarea, [contenteditable], dialog");
    if (typing && !target.closest(".point-table, .importer")) return;
    // A spreadsheet also offers a picture of the cells, so the text comes first.
    const text = clipboardData.getData("text/plain");
    const file = /[\t\r\n]/.test(text.trim()) ? new Blob([text]) : clipboardData.files[0];
    if (!file) return;
    event.preventDefault();
    bring(file);
  });
}
