/** Returns the width of a text in letters; a Chinese character takes two. */
export const widthOf = (text: string) => text.replace(/\p{Script=Han}/gu, "..").length;
