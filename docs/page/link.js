// What is open on one tab, in the part of the address after `#`, which a browser sends to no server.

/** @import { Desk, Mode } from "./types.js" */
import { MOST_BYTES } from "./source.js";

/** The version of the layout. A link that has been given out has to stay readable. */
const PREFIX = "#1.";
const MOST_LINK_CHARACTERS = 32_000;
const MOST_LINKED_BYTES = 1 << 20;

const toBinary = (/** @type {Uint8Array} */ bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
const fromBinary = (/** @type {string} */ text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

/**
 * Gives nothing where a link would be too long.
 * @param {Mode} mode
 * @param {Desk} desk
 */
export async function toFragment(mode, desk) {
  if (desk.files.reduce((total, file) => total + file.bytes.length, 0) > MOST_LINKED_BYTES) return undefined;
  const files = desk.files.map(({ name, bytes }) => [name, toBinary(bytes)]);
  const json = new Blob([JSON.stringify({ ...desk, files, mode })]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const code = btoa(toBinary(new Uint8Array(packed)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  return code.length <= MOST_LINK_CHARACTERS ? PREFIX + code : undefined;
}

/**
 * Throws if the link is damaged.
 * @param {string} fragment
 * @returns {Promise<{ mode: Mode, desk: Desk }>}
 */
export async function fromFragment(fragment) {
  const code = fragment.slice(PREFIX.length);
  if (!fragment.startsWith(PREFIX) || code.length > MOST_LINK_CHARACTERS) throw new Error("not a link to a puzzle");
  // Deflate packs at most about a thousandfold, so the length of the link bounds this too.
  const packed = new Blob([fromBinary(atob(code.replaceAll("-", "+").replaceAll("_", "/")))]);
  const json = await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).text();
  if (json.length > MOST_BYTES) throw new Error("the puzzle is too large");
  const { mode = "solve", files, current, index, options, carried = [] } = JSON.parse(json);
  const isText = (/** @type {unknown} */ value) => typeof value === "string";
  const isPlace = (/** @type {number} */ value) => value === value >>> 0;
  const hasItsFiles =
    mode === "solve" ? current < files.length : mode === "compare" ? files.length === 2 : mode === "generate";
  const texts = [...files.flat(), ...Object.values(options), ...carried];
  if (!hasItsFiles || !texts.every(isText) || ![current, index].every(isPlace)) throw new Error("it is malformed");
  const inputOf = (/** @type {string[]} */ [name, binary]) => ({ name, bytes: fromBinary(binary) });
  return { mode, desk: { files: files.map(inputOf), current, index, options, carried: [...carried] } };
}
