import { address } from "../boot.js";

const schema = await (await fetch(address("openapi.json"))).json();
// The validator is on another site, and "Try it out" must go to wherever we are mounted.
Reflect.get(
  window,
  "SwaggerUIBundle",
)({
  spec: { ...schema, servers: [{ url: address("").href.replace(/\/$/, "") }] },
  dom_id: "#api",
  validatorUrl: null,
  // Swagger UI's headings skip a level, and its title lies outside every landmark.
  onComplete: () =>
    setTimeout(() => {
      for (const heading of document.querySelectorAll(".opblock-tag, .models h4")) heading.ariaLevel = "2";
      document.querySelector(".information-container")?.setAttribute("role", "banner");
    }),
});
