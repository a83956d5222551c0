// The tools for editing points, in a figure whose author allows it.
/** @import { Embedded } from "./embedded.js" */

/** @param {Embedded} embedded */
export async function allowEditing(embedded) {
  if (embedded.options.controls !== "all" || embedded.session.algorithm.input !== "points") return;
  const [{ Editor }, { toolbar }] = await Promise.all([
    import("../inputs/editor.js"),
    import("../inputs/toolbar.js"),
  ]);
  const editor = new Editor(embedded.figure);
  embedded.figure.comparison?.allowEditing();
  editor.watchers.add(() => embedded.render());
  embedded.add(() => toolbar(editor));
}
