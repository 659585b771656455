import { programName } from '../advice/launch-words.ts';
import { SPEC } from '../advice/spec.ts';
import type { Rule } from '../report/rule.ts';
import { quote, sentences } from '../report/wording.ts';

const SHOWN_PATH_CHARACTERS = 400;
const ABSOLUTE_PATH = 'give its absolute path as `command`: a desktop host has a shorter PATH than your terminal.';

const COMES_WITH: Record<string, string> = {
  npx: 'It comes with Node.js.',
  npm: 'It comes with Node.js.',
  uvx: 'It comes with uv.',
  python: 'Many systems call it `python3`.',
  python3: 'Windows calls it `python` or `py`.',
};

export const commandNotFound: Rule = {
  id: 'command-not-found',
  severity: 'error',
  stage: 'Launch',
  explanation: {
    symptom: 'The host logs `spawn … ENOENT`.',
    cause: 'The command is not on the PATH that the host uses, is misspelt, or has its arguments typed into it.',
    fix: 'Give the absolute path of the program as `command`, and each argument as an item of `args`.',
    spec: SPEC.stdio,
  },
  create: ({ header, lifetime }) => ({
    conclude({ silenceCause }) {
      const at = lifetime.spawnFailure;
      const common = { explainsSilence: true, causedBy: silenceCause };
      if (at?.reason === 'arguments-in-command') {
        const [program, ...args] = header.command.trim().split(/\s+/);
        const entry = `"command": ${JSON.stringify(program)}, "args": ${JSON.stringify([...args, ...header.args])}`;
        const message = `No program on PATH is called ${quote(header.command)}: the command has its arguments typed into it, and no shell splits them.`;
        return [{ ...common, at, message, fix: `Keep the program and its arguments apart: ${quote(entry, 300)}.` }];
      }
      if (at?.reason !== 'command-missing') return [];

      const command = quote(header.command, 200);
      if (/[\\/]/.test(header.command)) {
        const isUnexpanded = /^~|\$|%\w+%/.test(header.command);
        const fix = isUnexpanded
          ? 'No shell expands `~` or variables here. Write the path out in full.'
          : 'Check the path, build the program if it is build output, and make the path absolute.';
        return [
          {
            ...common,
            at,
            message: `There is no file at ${command}, seen from ${quote(header.cwd, 200)}. A command with a slash is not looked up on PATH.`,
            fix,
          },
        ];
      }
      const name = programName(header.command);
      return [
        {
          ...common,
          at,
          message: sentences(
            `${command} was not found on PATH.`,
            header.path ? `The PATH searched: ${quote(header.path, SHOWN_PATH_CHARACTERS)}.` : 'PATH is not set.',
          ),
          fix: at.file
            ? `It is at ${quote(at.file, 200)}, so ${ABSOLUTE_PATH}`
            : sentences(
                Object.hasOwn(COMES_WITH, name) && COMES_WITH[name],
                `Check the spelling, install it, and ${ABSOLUTE_PATH}`,
              ),
        },
      ];
    },
  }),
};
