// Bytes as hexadecimal text.

/** 128 random bits in hex. Unlike `crypto.randomUUID`, this also works over plain http. */
export function randomHex() {
  return toHex(crypto.getRandomValues(new Uint8Array(16)));
}

export function toHex(bytes) {
  return Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function fromHex(hex) {
  return Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
}
