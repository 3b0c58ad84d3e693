// All the cryptography, which is the noble libraries' work. Only a GM's tab loads this file.
import { xchacha20poly1305 } from "../../vendor/noble/ciphers/chacha.js";
import { managedNonce } from "../../vendor/noble/ciphers/utils.js";
import { x25519 } from "../../vendor/noble/curves/ed25519.js";
import { hkdf } from "../../vendor/noble/hashes/hkdf.js";
import { sha256 } from "../../vendor/noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "../../vendor/noble/hashes/utils.js";
import { fromBase64, toBase64 } from "./bytes.mjs";

const cipher = managedNonce(xchacha20poly1305);

/** @param {Uint8Array} secret @param {string} purpose @param {number} length */
const derive = (secret, purpose, length) =>
  hkdf(sha256, secret, undefined, utf8ToBytes(`fight-or-flight ${purpose}`), length);

/** It shows accidental damage, and is no proof against a forger. @param {string} text */
export const checksum = (text) => bytesToHex(sha256(utf8ToBytes(text))).slice(0, 16);

export class Key {
  #bytes;

  /** @param {Uint8Array} secret */
  constructor(secret) {
    this.#bytes = derive(secret, "key", 32);
    /** It may be public. All that the key seals starts with it. */
    this.name = bytesToHex(derive(secret, "name", 6));
  }

  /** @param {string} code */
  static fromCode = (code) => new Key(utf8ToBytes(code));

  /** @param {Uint8Array} bytes */
  seal(bytes) {
    return `${this.name}.${toBase64(cipher(this.#bytes).encrypt(bytes))}`;
  }

  /** It throws if the text is damaged, or is another key's. @param {string} sealed */
  open(sealed) {
    return cipher(this.#bytes).decrypt(fromBase64(sealed.slice(this.name.length + 1)));
  }
}

/** One tab's half of an X25519 exchange. Whoever hears both public halves still cannot work out the key. */
export class KeyPair {
  #pair = x25519.keygen();
  publicHalf = toBase64(this.#pair.publicKey);

  /** @param {string} publicHalf The other tab's. */
  keyWith(publicHalf) {
    return new Key(x25519.getSharedSecret(this.#pair.secretKey, fromBase64(publicHalf)));
  }
}
