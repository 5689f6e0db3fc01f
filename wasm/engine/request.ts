export interface RunRequest {
  /** As JSON text, so that a syntax error can name its line. */
  recipe: string;
  /** Names the recipe in messages. */
  place?: string;
  /** The file that the result is for. Its ending picks the format when the recipe does not. */
  saveAs?: string;
  /** Opens the files and resolves the columns, but reads no rows. */
  plansOnly?: boolean;
}
