// A puzzle in the fragment of an address, which a browser never sends to a server.
//
// Every later release must open these links. `web/README.md` describes the format.

import { fieldsOf, isSpec, ofFormat1, type Spec, trimmed } from "./spec.ts";

const VERSION = "2";

/** FNV-1a. A link that was cut short would otherwise open as another puzzle. */
function checkOf(spec: Spec): string {
  const text = fieldsOf(spec).map(([name, value]) => `${name}=${value}\n`);
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text.join(""))) {
    hash = Math.imul(hash ^ byte, 0x01000193);
  }
  return (hash >>> 0).toString(16).padStart(8, "0");
}

export function fragmentOf(spec: Spec): string {
  const query = new URLSearchParams([["v", VERSION], ...fieldsOf(spec), ["check", checkOf(spec)]]);
  // A chat program would take two asterisks for emphasis.
  return `#play?${query.toString().replaceAll("*", "%2A")}`;
}

/** `query` is what follows the `?` of the fragment. */
export function readLink(query: string): { spec: Spec } | { problem: string } {
  const { v: version, check, ...spec } = Object.fromEntries(new URLSearchParams(query));
  if (Number(version) > Number(VERSION)) {
    return {
      problem: "This link was made by a newer version of this page, so it cannot open here.",
    };
  }
  if ((version !== VERSION && version !== "1") || !isSpec(spec) || check !== checkOf(spec)) {
    return { problem: "This link is damaged. Perhaps part of it was lost when it was copied." };
  }
  return { spec: version === "1" ? ofFormat1(spec) : trimmed(spec) };
}
