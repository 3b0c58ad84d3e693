// A key as text. It is both the name of the key's folder and the recovery code.

// Crockford's base 32, in which no two characters look alike. 32 of them are 160 bits.
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
const LENGTH = 32;

export const newCode = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(LENGTH)), (byte) => ALPHABET[byte % 32]).join("");

/** @param {unknown} text @returns {text is string} */
export const isCode = (text) =>
  typeof text === "string" && text.length === LENGTH && [...text].every((each) => ALPHABET.includes(each));

/** In groups of four, for a person to copy. @param {string} code */
export const shownCode = (code) => code.toUpperCase().replace(/.{4}(?!$)/g, "$&-");

/** However it was typed or pasted. @param {string} text */
export const typedCode = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^a-z0-9]/g, "")
    .replace(/o/g, "0")
    .replace(/[il]/g, "1");
