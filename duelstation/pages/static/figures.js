// The show's figures: a duellist who faces right, and a boss's skull.

import { drawing } from "./dom.js";

const DUELLIST = [
  "M12 9 19 11 21 2 25 0 30 2 35 0 38 2 40 11 49 8 46 13 38 15 21 15 14 13Z",
  "M23 14 36 14 38 20 36 21 35 26 24 26Z",
  "M24 24 35 25 40 30 39 52 42 72 30 70 9 75 17 52 17 31Z",
  "M35 28 41 30 46 42 53 36 56 39 46 49 42 48ZM52 27 59 28 58 38 51 37Z",
  "M30 66 39 66 42 94 49 97 49 100 35 100ZM18 68 28 68 22 94 28 97 28 100 14 100Z",
];
const SKULL = [
  `M60 24 76 22 92 26 104 22 111 13 112 0 119 12 117 26 106 37 92 40 84 39 86 52 77 65 73 88 68 100
  60 96 52 100 47 88 43 65 34 52 36 39 28 40 14 37 3 26 1 12 8 0 9 13 16 22 28 26 44 22Z
  M66 55 72 59 79 55 81 44ZM54 55 39 44 41 55 48 59ZM62 78 63 92 67 88ZM58 78 53 88 57 92Z`,
];

export const duellist = () => drawing("figure", 60, DUELLIST);
export const skull = () => drawing("figure skull", 120, SKULL);
