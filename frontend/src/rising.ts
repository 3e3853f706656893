export type Rising = "red" | "green";

/**
 * The colour of a gain; CSS has it as --rising and --falling. Read it at the time of use:
 * it changes with the settings, and when a first import gives the workspace its market.
 */
export let rising: Rising = "red";

export function setRising(color: Rising) {
  rising = color;
  document.documentElement.dataset.rising = color;
}
