const ESCAPE = /\\(?:u[\da-fA-F]{4}(?:\\u[dD][c-fC-F][\da-fA-F]{2})?|.)/g;
const READABLE = /^[^\p{C}\p{Z}\p{ASCII}]+$/u;

/** In JSON text, `\u5929` reads better as 天. An escape of what is invisible, or has a meaning in JSON, stays. */
export function unescapeLetters(json: string): string {
  return json.replaceAll(ESCAPE, (escape) => {
    const letters = escape.length > 2 ? (JSON.parse(`"${escape}"`) as string) : '';
    return READABLE.test(letters) ? letters : escape;
  });
}
