/** Waits that double with each failure in a row, up to a longest one. */
export class BackOff {
  failures = 0;

  /** @param {{first: number, longest: number}} waits In milliseconds. */
  constructor({ first, longest }) {
    this.first = first;
    this.longest = longest;
  }

  /** Counts a failure. @returns {number} The milliseconds to wait before the next try. */
  next() {
    return Math.min(this.first * 2 ** this.failures++, this.longest);
  }

  reset() {
    this.failures = 0;
  }
}
