// Measures every glyph of a figure against the pixels under it, on a light page and on a dark one.
// Returns how many it measured, and those whose contrast in the dark falls short.
async function measureContrast(source) {
  const luminance = (colour) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, i) => {
      const part = colour[i] / 255;
      return sum + weight * (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
    }, 0);
  const contrast = (a, b) => Math.max(luminance(a) + 0.05, luminance(b) + 0.05) / Math.min(luminance(a) + 0.05, luminance(b) + 0.05);

  async function measure(scheme, paper) {
    document.body.style.colorScheme = scheme;
    document.body.innerHTML = source;
    const svg = document.querySelector("svg");
    svg.style.maxWidth = "none";
    const frame = svg.getBoundingClientRect();
    const glyphs = [...svg.querySelectorAll("g[pointer-events=none] > use")].map((glyph) => {
      const box = glyph.getBoundingClientRect();
      const { fill, fillOpacity } = getComputedStyle(glyph);
      const [red, green, blue, alpha = 1] = fill.match(/[\d.]+/g).map(Number);
      return { x: box.x + box.width / 2 - frame.x, y: box.y + box.height / 2 - frame.y, ink: [red, green, blue], alpha: alpha * fillOpacity,
               text: glyph.parentNode.previousElementSibling?.textContent };
    });

    // The picture without its text and underlines, or the lines that may cross it.
    const bare = svg.cloneNode(true);
    bare.style.colorScheme = scheme;
    for (const element of bare.querySelectorAll("*")) element.style?.setProperty("stroke", "none");
    const glyphRuns = "[pointer-events=none]:has(use)";
    for (const text of bare.querySelectorAll(`${glyphRuns}, ${glyphRuns} + path[pointer-events=none]`)) text.remove();
    const image = new Image();
    image.src = "data:image/svg+xml," + encodeURIComponent(new XMLSerializer().serializeToString(bare));
    await image.decode();
    const canvas = new OffscreenCanvas(Math.ceil(frame.width), Math.ceil(frame.height)).getContext("2d", { willReadFrequently: true });
    canvas.fillStyle = paper;
    canvas.fillRect(0, 0, frame.width + 1, frame.height + 1);
    canvas.drawImage(image, 0, 0, frame.width, frame.height);
    return glyphs.map(({ x, y, ink, alpha, text }) => {
      const under = canvas.getImageData(x, y, 1, 1).data;
      return { text, contrast: contrast(ink.map((part, i) => part * alpha + under[i] * (1 - alpha)), under) };
    });
  }

  const light = await measure("light", "#FFFFFF");
  const dark = await measure("dark", "#1E2129");
  const faint = dark.filter((glyph, i) => glyph.contrast < Math.min(4.5, light[i].contrast) - 0.05);
  return `${dark.length} glyphs; ${faint.length} faint ${faint.slice(0, 3).map((glyph) => `${glyph.text} ${glyph.contrast.toFixed(1)}`)}`;
}
