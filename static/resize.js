// For a page that holds mlsteps figures: gives each <iframe data-mlsteps> the height that suits it.
{
  const frames = () => [...document.querySelectorAll("iframe[data-mlsteps]")];
  addEventListener("message", ({ source, data }) => {
    if (data?.subject !== "lti.frameResize") return;
    const frame = frames().find(({ contentWindow }) => contentWindow === source);
    if (frame) frame.style.height = `${Number(data.height)}px`;
  });
  for (const frame of frames()) frame.contentWindow?.postMessage({ subject: "mlsteps.height" }, "*");
}
