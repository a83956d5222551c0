// The Share dialog's tab for an author of lessons.
import { addTab } from "../share/tabs.js";

export function install() {
  addTab({
    order: 30,
    title: "Lesson",
    open: async (sharing) => (await import("../lesson/block-tab.js")).blockTab(sharing),
  });
}
