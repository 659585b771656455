/**
 * A subset of `items` that is enough and from which nothing can be dropped, given that all of them are enough and
 * none is not. It halves the candidates (QuickXplain), so k needed items among n take about 2k·log(n/k) tests.
 */
export async function smallestSubset<Item>(
  items: Item[],
  isEnough: (subset: Item[]) => Promise<boolean>,
): Promise<Item[]> {
  async function needed(candidates: Item[], kept: Item[], hasGrown: boolean): Promise<Item[]> {
    if (hasGrown && (await isEnough(kept))) return [];
    if (candidates.length <= 1) return candidates;
    const first = candidates.slice(0, Math.ceil(candidates.length / 2));
    const ofSecond = await needed(candidates.slice(first.length), [...kept, ...first], true);
    const ofFirst = await needed(first, [...kept, ...ofSecond], ofSecond.length > 0);
    return [...ofFirst, ...ofSecond];
  }
  return needed(items, [], false);
}
