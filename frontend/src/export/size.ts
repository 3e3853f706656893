/** A picture's size as typed. A blank field takes the server's default. */
export interface Size {
  width: string;
  height: string;
  dpi: string;
}

const key = "tidings-chart-size";

export function recallSize(): Size {
  const kept = new URLSearchParams(localStorage.getItem(key) ?? "");
  return { width: kept.get("width") ?? "", height: kept.get("height") ?? "", dpi: kept.get("dpi") ?? "" };
}

export function rememberSize(size: Size) {
  localStorage.setItem(key, new URLSearchParams({ ...size }).toString());
}

export function sizeRequest({ width, height, dpi }: Size) {
  const given = (text: string) => (text === "" ? undefined : Number(text));
  return { width: given(width), height: given(height), dpi: given(dpi) };
}
