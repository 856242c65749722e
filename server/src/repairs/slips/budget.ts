/** How many characters the search may still lex or parse. Counting them, not time, keeps the findings the same anywhere. */
export class Budget {
  constructor(private left: number) {}

  /** Returns false and spends nothing if too little is left, so that cheaper work can still be done. */
  spend(characters: number): boolean {
    if (characters > this.left) return false;
    this.left -= characters;
    return true;
  }
}
