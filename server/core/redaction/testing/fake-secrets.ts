/** Seeded letters and digits. Secrets are put together at run time, so that no scanner finds one in the source. */
export function noise(length: number, seed = 1): string {
  const alphabets = ['abcdefghijkmnpqrstuvwz', 'ABCDEFGHJKLMNPQRSTUVWZ', '0123456789'];
  let state = seed;
  return Array.from({ length }, (_, index) => {
    state = (Math.imul(state, 1_103_515_245) + 12_345) >>> 0;
    const alphabet = alphabets[index % alphabets.length] ?? '';
    return alphabet[(state >>> 16) % alphabet.length];
  }).join('');
}

export function shapedSecrets(seed = 1): Record<string, string> {
  return {
    anthropic: ['sk', 'ant', 'api03', noise(93, seed) + 'AA'].join('-'),
    openai: ['sk', 'proj', noise(48, seed + 1)].join('-'),
    github: ['ghp', noise(36, seed + 2)].join('_'),
    slack: ['xoxb', '1234567890', noise(24, seed + 3)].join('-'),
    stripe: ['sk', 'live', noise(24, seed + 4)].join('_'),
    aws: ['AK', 'IA', noise(16, seed + 5).toUpperCase()].join(''),
    google: ['AI', 'za', noise(35, seed + 6)].join(''),
    jwt: [`eyJ${noise(17, seed + 7)}`, `eyJ${noise(30, seed + 8)}`, noise(43, seed + 9)].join('.'),
  };
}

export function privateKey(lines: readonly string[], newline = '\n'): string {
  const fence = (word: string) => [`-----${word}`, 'RSA PRIVATE', 'KEY-----'].join(' ');
  return [fence('BEGIN'), ...lines, fence('END')].join(newline);
}
