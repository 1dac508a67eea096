// Shows a colour and a badge before they are saved. The server derives the shades.
const { colour, picture, remove } = document.querySelector(".identity form").elements;
const preview = document.querySelector(".preview");
const [image, canvas] = preview.querySelectorAll(".club-badge");
const savedBadge = image.src;
const swatches = document.querySelector(".swatches");
let sheet;

function showColour() {
  const old = sheet;
  const href = preview.dataset.colours.replace("000000", colour.value.slice(1));
  sheet = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  sheet.onload = sheet.onerror = () => old?.remove(); // only now, so that nothing flickers
  document.head.append(sheet);
  for (const swatch of swatches.children) swatch.setAttribute("aria-pressed", swatch.value === colour.value);
}

// On a canvas, since the content security policy allows no picture from a file's address.
async function showBadge() {
  const [file] = picture.files;
  const bitmap = file && (await createImageBitmap(file).catch(() => null));
  if (file !== picture.files[0]) return;
  image.src = remove?.checked ? preview.dataset.noBadge : savedBadge;
  image.hidden = Boolean(bitmap);
  canvas.hidden = !bitmap;
  if (!bitmap) return;
  const side = canvas.width;
  const scale = side / Math.max(bitmap.width, bitmap.height);
  const [width, height] = [bitmap.width * scale, bitmap.height * scale];
  const pen = canvas.getContext("2d");
  pen.clearRect(0, 0, side, side);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(bitmap, (side - width) / 2, (side - height) / 2, width, height);
}

let waiting;
colour.addEventListener("input", () => {
  clearTimeout(waiting); // a drag across the picker gives dozens a second
  waiting = setTimeout(showColour, 60);
});
swatches.addEventListener("click", ({ target }) => {
  const swatch = target.closest("button");
  if (!swatch) return;
  colour.value = swatch.value;
  colour.dispatchEvent(new Event("input", { bubbles: true }));
});
picture.addEventListener("change", showBadge);
remove?.addEventListener("change", showBadge);
colour.form.addEventListener("input", () => (document.getElementById("unsaved").hidden = false));
swatches.hidden = false;
showColour();
