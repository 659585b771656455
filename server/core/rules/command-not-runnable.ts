import { SPEC } from '../advice/spec.ts';
import type { Timed } from '../lifetime.ts';
import type { Rule, Wording } from '../report/rule.ts';
import { quote } from '../report/wording.ts';
import { joinCommand } from '../text/command-line.ts';

const USE_INTERPRETER = 'make its interpreter the `command`, with the file in `args`';

function describe({ reason, code, interpreter = '' }: Timed<'spawn-failed'>, path: string): Wording | undefined {
  const file = quote(path, 200);
  switch (reason) {
    case 'directory':
      return {
        message: `${file} is a folder, not a program.`,
        fix: `Name the program in it. For a script, ${USE_INTERPRETER}.`,
      };
    case 'not-executable':
      return {
        message: `${file} is not executable: it lacks the permission to run.`,
        fix: `Run ${quote(joinCommand(['chmod', '+x', path]), 220)}, or ${USE_INTERPRETER}.`,
      };
    case 'crlf-shebang':
      return {
        message: `${file} has Windows (CRLF) line endings, so its shebang names an interpreter that ends in a carriage return.`,
        fix: 'Save it with LF line endings, and keep them with `eol=lf` in `.gitattributes`.',
      };
    case 'interpreter-missing':
      return {
        message: `The shebang of ${file} names the interpreter ${quote(interpreter, 200)}, which does not exist.`,
        fix: 'Correct its first line. If it belongs to a virtual environment that was moved, create that again.',
      };
    case 'unknown':
      return {
        message: `The system refused to run ${file} (${quote(code)}).`,
        fix: `Check that it was built for this system. A script needs a shebang, or else ${USE_INTERPRETER}.`,
      };
    default:
      return undefined;
  }
}

export const commandNotRunnable: Rule = {
  id: 'command-not-runnable',
  severity: 'error',
  stage: 'Launch',
  explanation: {
    symptom: 'The host logs `EACCES`, `ENOEXEC`, or `ENOENT` for a file that exists.',
    cause: 'The file lacks the permission to run, is a folder, or has a shebang that is wrong or ends in CRLF.',
    fix: `Run \`chmod +x\` on it and correct its first line, or ${USE_INTERPRETER}.`,
    spec: SPEC.stdio,
  },
  create: ({ header, lifetime }) => ({
    conclude({ silenceCause }) {
      const at = lifetime.spawnFailure;
      const wording = at && describe(at, at.file ?? header.command);
      return at && wording ? [{ at, ...wording, explainsSilence: true, causedBy: silenceCause }] : [];
    },
  }),
};
