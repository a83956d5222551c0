// A lesson, from the server or in a file of its own.
import { boot, part } from "../boot.js";
import { loadMaths, maths } from "../figure/maths.js";
import { Figures } from "../lesson/figures.js";
import { keepPlace } from "../lesson/progress.js";
import { Questions } from "../lesson/questions.js";
import { Slides } from "../lesson/slides.js";
import { themeSwitch } from "../theme-switch.js";

const article = part("article");
// In a file there are no other lessons or pages to go to.
if (boot.runs)
  for (const link of article.querySelectorAll("a"))
    if (!/^(#|[a-z]+:)/i.test(link.getAttribute("href") ?? "")) link.replaceWith(...link.childNodes);

const figures = new Figures(article);
const questions = new Questions(article, part("#score"), boot.id);
const slides = new Slides(article, figures, questions);
part(".actions").append(slides.button, themeSwitch());
if (boot.id) keepPlace(boot.id, article);
// For the browser's console, and for tests.
Object.assign(window, { lesson: { figures, slides } });

const formulas = article.querySelectorAll(".tex");
if (formulas.length) await loadMaths();
for (const formula of formulas)
  formula.replaceChildren(maths(formula.textContent ?? "", formula.classList.contains("display")));
await document.fonts.ready;
// A keyboard must be able to scroll whatever is too wide.
for (const wide of article.querySelectorAll(".tex.display, pre, table"))
  if (wide instanceof HTMLElement && wide.scrollWidth > wide.clientWidth) wide.tabIndex = 0;
slides.resume();
document.body.dataset.ready = "";
