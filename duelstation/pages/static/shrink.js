// A phone's picture is made small here, which spares the Wi-Fi and the station.

/** A canvas with the picture upright, and no longer than `side`. Null if it is no picture. */
export async function shrunk(file, side) {
  const image = new Image();
  image.src = await new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result || "");
    reader.readAsDataURL(file);
  });
  try {
    await image.decode();
  } catch {
    return null;
  }
  const scale = Math.min(1, side / Math.max(image.width, image.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(image.width * scale);
  canvas.height = Math.ceil(image.height * scale);
  const pen = canvas.getContext("2d");
  pen.fillStyle = "white"; // as the station does with a clear background
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}
