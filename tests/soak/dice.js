import { createHash } from 'node:crypto';

/** Random choices that depend on their labels alone, so that one fault's plan does not depend on how the last one went. */
export class Dice {
  #throws = 0;

  constructor(...labels) {
    this.label = labels.join('/');
  }

  /** From 0 up to, and not including, `limit`. */
  below(limit) {
    return createHash('sha256').update(`${this.label}/${this.#throws++}`).digest().readUInt32BE() % limit;
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  /** Each choice has a whole `weight`. */
  weighted(choices) {
    return this.pick(choices.flatMap((choice) => Array(choice.weight).fill(choice)));
  }
}
