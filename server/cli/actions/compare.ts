import { compareCaptures } from '../../core/compare/compare.ts';
import { FollowedCapture } from '../../store/followed-capture.ts';
import { formatComparison } from '../report/comparison-text.ts';
import { formatJson } from '../report/json-text.ts';

export async function runCompare(beforeFile: string, afterFile: string, isJson = false): Promise<void> {
  const opened: FollowedCapture[] = [];
  const open = async (file: string): Promise<FollowedCapture> => {
    const followed = await FollowedCapture.open(file);
    opened.push(followed);
    await followed.caughtUp();
    return followed;
  };
  try {
    const [before, after] = [await open(beforeFile), await open(afterFile)];
    const comparison = compareCaptures(before, after);
    const text = isJson
      ? formatJson({ before: before.file, after: after.file, ...comparison })
      : formatComparison(comparison, beforeFile);
    process.stdout.write(`${text}\n`);
    process.exitCode = comparison.findings.new.some(({ severity }) => severity === 'error') ? 1 : 0;
  } finally {
    for (const followed of opened) followed.close();
  }
}
